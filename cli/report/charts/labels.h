/* Where to put the labels of a chart's points, so that none covers another, a mark or an edge. */
#ifndef CLI_REPORT_CHARTS_LABELS_H
#define CLI_REPORT_CHARTS_LABELS_H

#include <stdbool.h>
#include <stddef.h>

/* In pixels, by its centre. */
typedef struct {
    double x, y, width, height;
} Box;

enum { MOST_BOXES = 512 };

/* Starts as {.frame = ...}. */
typedef struct {
    Box frame, taken[MOST_BOXES];
    size_t count;
} Layout;

/* Keeps labels off a mark. */
void layout_reserve(Layout *layout, Box box);

/* Moves a label from its point to the nearest free place, or to the least crowded. True if that is
 * so far that it needs a line to its point. */
bool layout_place(Layout *layout, Box *label);

#endif
