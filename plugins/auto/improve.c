/* Short solutions to boards that may be too hard for a proof. */
#include "auto.h"

#include <stdio.h>

/* Beams shorten a board that is up to about 7x7 or is near its goal. On others they lose their way,
 * and are of use only in the corner that `rows` leaves. */
static void solve_large(Progress *progress)
{
    double cells = progress->search->puzzle->cells;
    for (int width = 100; width <= 10000; width *= 10) {
        double effort = width * cells * progress->bound;
        int before = progress->shortest;
        char run[128];
        snprintf(run, sizeof run, "{strategy: {name: beam, width: %d}, heuristic: linear-conflict}",
                 width);
        if (effort < 2e8)
            attempt(progress, run, 8e8 / cells);
        if (progress->shortest == before && effort > 3e6)
            break;
    }
    if (cells > 36 && cells <= 1024 && progress->shortest > 2 * progress->bound)
        attempt(progress,
                "{strategy: {name: rows, corner: 6, finish: "
                "'{strategy: {name: beam, width: 5000}, heuristic: linear-conflict}'}}",
                UNLIMITED);
}

void improve(Progress *progress)
{
    if (progress->search->puzzle->cells <= 25)
        attempt(progress, "{strategy: {name: beam, width: 10000}, heuristic: linear-conflict}",
                UNLIMITED);
    prove_if_near(progress);
    if (progress->search->puzzle->cells > 25)
        solve_large(progress);
}
