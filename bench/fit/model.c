#include "model.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int x, y;
} Point;

enum { SHARES = 5, POINTS = MOST_TABLED_CELLS, SPAN = 2 * MOST_TABLED_SIDE - 1 };
enum { OFFSETS = SPAN * SPAN };

/* The kinds of parameter, most of them by half. A byte's offset here is its index in a Model. */
typedef struct {
    char none;                           /* for the shares that a weight does not use */
    char own[2][POINTS][POINTS][POINTS]; /* by the place, and the two items */
    char moved[2][OFFSETS][OFFSETS];     /* by how far each item is from its place */
    char apart[2][OFFSETS];              /* by how far one is from the other */
    char apart_at[2][POINTS][OFFSETS];   /* by that and the place */
    char items[2][POINTS][POINTS];       /* by the items, wherever they are */
    char beside_blank[OFFSETS];          /* by how far the blank's neighbour is from home */
    char blank_at[2][POINTS];            /* by the blank's side of the pair, and the place */
    char single[POINTS][POINTS];         /* by the cell and the tile */
    char distance[OFFSETS];              /* by how far that tile is from home */
} Parameters;
#define PARAMETER(member) ((int)offsetof(Parameters, member))

/* A weight, and its twin on the transposed board. */
typedef struct {
    int entries[2];
    float first; /* its value before any learning */
    int parameters[SHARES];
} Weight;

struct Model {
    int side, steps;
    Weight *weights;
    size_t count;
    float values[sizeof(Parameters)], slopes[sizeof(Parameters)], mean_squares[sizeof(Parameters)];
};

/* RMSProp. The floor keeps the steps of a parameter that is seldom seen small. */
enum { REMEMBERED_STEPS = 50 };
#define FLOOR 3.0F

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (!memory) {
        fputs("psolve-learn-guide: out of memory\n", stderr);
        exit(2);
    }
    return memory;
}

Model *model_new(void)
{
    return allocate(1, sizeof(Model));
}

void model_free(Model *model)
{
    free(model->weights);
    free(model);
}

static int point(Point at)
{
    return at.y * MOST_TABLED_SIDE + at.x;
}

static int offset(int x, int y)
{
    return (y + SPAN / 2) * SPAN + x + SPAN / 2;
}

static int least(int one, int other)
{
    return one < other ? one : other;
}

static Point point_of(int side, int cell)
{
    return (Point){cell % side, cell / side};
}

static int transposed(int side, int cell)
{
    return cell % side * side + cell / side;
}

static Weight single_weight(int side, int cell, int tile)
{
    Point at = point_of(side, cell), home = point_of(side, tile);
    int x = abs(at.x - home.x), y = abs(at.y - home.y);
    Weight weight = {{single_entry(side * side, cell, tile),
                      single_entry(side * side, transposed(side, cell), transposed(side, tile))},
                     0.2F * (float)(x * x + y * y + x * y)};
    weight.parameters[0] =
        least(PARAMETER(single[point(at)][point(home)]),
              PARAMETER(single[point((Point){at.y, at.x})][point((Point){home.y, home.x})]));
    weight.parameters[1] = PARAMETER(distance[least(offset(x, y), offset(y, x))]);
    return weight;
}

/* For two items that are that far from their places, whichever way the pair is reflected. */
static int moved(int half, Point first, Point second)
{
    int found = INT32_MAX;
    for (int up = -1; up <= 1; up += 2) {
        found = least(
            found,
            PARAMETER(moved[half][offset(first.x, up * first.y)][offset(second.x, up * second.y)]));
        found = least(
            found,
            PARAMETER(
                moved[half][offset(-second.x, up * second.y)][offset(-first.x, up * first.y)]));
    }
    return found;
}

static Weight pair_weight(int side, int half, int place, int first, int second)
{
    Point at = point_of(side, place), a = point_of(side, first), b = point_of(side, second);
    Point from_a = {a.x - at.x, a.y - at.y}, from_b = {b.x - at.x - 1, b.y - at.y};
    int along = b.x - a.x, across = b.y - a.y;
    Weight weight = {{pair_entry(side * side, half, ALONG_ROW, place, first, second),
                      pair_entry(side * side, half, ALONG_COLUMN, transposed(side, place),
                                 transposed(side, first), transposed(side, second))}};
    int *shares = weight.parameters;
    shares[0] = PARAMETER(own[half][point(at)][point(a)][point(b)]);
    shares[1] = PARAMETER(items[half][point(a)][point(b)]);
    if (half == TILES && (first == 0 || second == 0)) {
        shares[2] = PARAMETER(blank_at[first == 0][point(at)]);
        shares[3] = PARAMETER(beside_blank[first == 0 ? offset(-from_b.x, abs(from_b.y))
                                                      : offset(from_a.x, abs(from_a.y))]);
        weight.first = 0.2F;
    } else {
        shares[2] = moved(half, from_a, from_b);
        shares[3] = PARAMETER(apart[half][offset(along, abs(across))]);
        shares[4] = PARAMETER(apart_at[half][point(at)][offset(along, across)]);
        weight.first = 0.2F * sqrtf((float)(abs(along - 1) + abs(across))) +
                       0.6F * (float)(along < 0 && across == 0);
    }
    return weight;
}

void model_set_side(Model *model, int side)
{
    int cells = side * side;
    free(model->weights);
    Weight *next = model->weights = allocate(weight_count(cells), sizeof(Weight));
    for (int place = 0; place < cells; place++) {
        for (int first = 0; first < cells; first++) {
            if (first > 0)
                *next++ = single_weight(side, place, first);
            for (int second = 0; second < cells && place % side < side - 1; second++)
                for (int half = TILES; half <= CELLS; half++)
                    if (first != second && (half == TILES || place > 0))
                        *next++ = pair_weight(side, half, place, first, second);
        }
    }
    model->side = side;
    model->steps = 0;
    model->count = (size_t)(next - model->weights);
}

void model_step(Model *model, const float *slopes, float rate)
{
    for (const Weight *weight = model->weights; weight < model->weights + model->count; weight++) {
        float slope = slopes[weight->entries[0]] + slopes[weight->entries[1]];
        for (int i = 0; i < SHARES && slope != 0; i++)
            model->slopes[weight->parameters[i]] += slope;
    }
    model->slopes[PARAMETER(none)] = 0;
    float share = 1 / (float)least(++model->steps, REMEMBERED_STEPS);
    for (size_t i = 0; i < sizeof(Parameters); i++) {
        float slope = model->slopes[i];
        /* The last term keeps it from ever being so small that arithmetic is slow. */
        model->mean_squares[i] =
            model->mean_squares[i] + share * (slope * slope - model->mean_squares[i]) + 1e-9F;
        model->values[i] -= rate * slope / (sqrtf(model->mean_squares[i]) + FLOOR);
        model->slopes[i] = 0;
    }
}

/* Moves the weights of a pair of cells with the blank in it into those of single tiles. No board's
 * score changes, and a move then changes half as many. */
static void fold_blank(int cells, int axis, int place, int next, int16_t *weights)
{
    int16_t *pairs = weights + pair_entry(cells, TILES, axis, place, 0, 0);
    for (int first = 1; first < cells; first++)
        for (int second = 1; second < cells; second++)
            pairs[first * cells + second] -= (int16_t)(pairs[first * cells] + pairs[second]);
    for (int tile = 1; tile < cells; tile++) {
        weights[single_entry(cells, place, tile)] += pairs[tile * cells];
        weights[single_entry(cells, next, tile)] += pairs[tile];
        pairs[tile * cells] = pairs[tile] = pairs[tile * cells + tile] = 0;
    }
}

/* Shifts each tile's weights by as much in every cell, until the goal scores 0. */
static void level(int side, int16_t *weights)
{
    Tables tables = tables_of(side, weights, 0);
    for (int tile = tables.cells - 1, rest = tables.goal_score; tile > 0; tile--) {
        int16_t shift = (int16_t)(rest / tile);
        for (int cell = 0; cell < tables.cells; cell++)
            weights[single_entry(tables.cells, cell, tile)] -= shift;
        rest -= shift;
    }
}

void model_write(const Model *model, int16_t *weights)
{
    int side = model->side, cells = side * side;
    memset(weights, 0, weight_count(cells) * sizeof *weights);
    for (const Weight *weight = model->weights; weight < model->weights + model->count; weight++) {
        float value = weight->first;
        for (int i = 0; i < SHARES; i++)
            value += model->values[weight->parameters[i]];
        weights[weight->entries[0]] = weights[weight->entries[1]] =
            (int16_t)lrintf(value * TABLE_UNIT);
    }
    for (int place = 0; place < cells; place++) {
        if (place % side < side - 1)
            fold_blank(cells, ALONG_ROW, place, place + 1, weights);
        if (place + side < cells)
            fold_blank(cells, ALONG_COLUMN, place, place + side, weights);
    }
    level(side, weights);
}
