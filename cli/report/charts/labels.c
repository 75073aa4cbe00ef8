#include "report/charts/labels.h"

#include <math.h>

enum { GAP = 6, RING = 15, RINGS = 10 };

void layout_reserve(Layout *layout, Box box)
{
    if (layout->count < MOST_BOXES)
        layout->taken[layout->count++] = box;
}

static double shared_area(Box a, Box b)
{
    double width = fmin(a.x + a.width / 2, b.x + b.width / 2) -
                   fmax(a.x - a.width / 2, b.x - b.width / 2),
           height = fmin(a.y + a.height / 2, b.y + b.height / 2) -
                    fmax(a.y - a.height / 2, b.y - b.height / 2);
    return fmax(width, 0) * fmax(height, 0);
}

/* The area of the box that is outside the frame or already taken. */
static double crowding(const Layout *layout, Box box)
{
    double area = box.width * box.height - shared_area(box, layout->frame);
    for (size_t i = 0; i < layout->count; i++)
        area += shared_area(box, layout->taken[i]);
    return round(area);
}

bool layout_place(Layout *layout, Box *label)
{
    static const int directions[8][2] = {{1, 1},  {0, 1},  {1, 0},  {-1, -1},
                                         {0, -1}, {-1, 0}, {1, -1}, {-1, 1}};
    Box point = *label;
    double least = INFINITY;
    bool is_far = false;
    for (int trial = 0; trial < 8 * RINGS && least > 0; trial++) {
        const int *direction = directions[trial % 8];
        int distance = GAP + RING * (trial / 8);
        Box box = {point.x + direction[0] * (distance + point.width / 2),
                   point.y + direction[1] * (distance + point.height / 2), point.width,
                   point.height};
        double area = crowding(layout, box);
        if (area < least) {
            least = area;
            *label = box;
            is_far = distance > GAP;
        }
    }
    layout_reserve(layout, *label);
    return is_far;
}
