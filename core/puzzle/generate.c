#include "puzzle/generate.h"

#include "puzzle/parity.h"

#include <string.h>

static void swap(psolve_tile *tiles, int a, int b)
{
    psolve_tile tile = tiles[a];
    tiles[a] = tiles[b];
    tiles[b] = tile;
}

void generate_uniform(Board goal, Random *random, psolve_tile *tiles)
{
    int cells = size_cells(goal.size);
    memcpy(tiles, goal.tiles, size_bytes(goal.size));
    if (goal.size.width == 1 || goal.size.height == 1) { /* only the blank's place can differ */
        int target = (int)random_below(random, (uint64_t)cells);
        for (int blank = psolve_blank(tiles); blank != target; blank += blank < target ? 1 : -1)
            swap(tiles, blank, blank + (blank < target ? 1 : -1));
        return;
    }
    for (int cell = cells - 1; cell > 0; cell--)
        swap(tiles, cell, (int)random_below(random, (uint64_t)cell + 1));
    /* Swapping two tiles pairs each board that cannot reach the goal with one that can. */
    if (!can_reach((Board){goal.size, tiles}, goal)) {
        int first = psolve_blank(tiles) < 2 ? 2 : 0;
        swap(tiles, first, first + 1);
    }
}

void generate_walk(Board goal, int64_t moves, Random *random, psolve_tile *tiles)
{
    int width = goal.size.width, cells = size_cells(goal.size);
    memcpy(tiles, goal.tiles, size_bytes(goal.size));
    for (int blank = psolve_blank(tiles), previous = -1; moves > 0; moves--) {
        int around[] = {blank % width > 0 ? blank - 1 : -1, blank - width,
                        blank + width < cells ? blank + width : -1,
                        (blank + 1) % width > 0 ? blank + 1 : -1};
        int targets[4] = {previous};
        uint64_t count = 0;
        for (int move = 0; move < 4; move++)
            if (around[move] >= 0 && around[move] != previous)
                targets[count++] = around[move];
        previous = blank;
        blank = targets[count > 0 ? random_below(random, count) : 0];
        swap(tiles, previous, blank);
    }
}
