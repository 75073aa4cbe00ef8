/* Solving one outer row or column of a rectangle that is at least three cells deep behind it. */
#ifndef ROWS_LINE_H
#define ROWS_LINE_H

#include "mover.h"

typedef struct {
    int first, length;
    int along, inward; /* the steps from one cell to the next */
} Line;

/* Brings its tiles home and fixes them. The blank's home must not be in it. */
void solve_line(Mover *mover, Line line);

#endif
