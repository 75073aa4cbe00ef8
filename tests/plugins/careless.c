/* Tiles out of place, with claims that are false in a chosen way. */
#include <psolve/block.h>
#include <psolve/heuristic.h>
#include <string.h>

enum { SCRATCH, BLOCK, GOAL, SQUARE, FAR };

static const psolve_option options[] = {
    {"slip", PSOLVE_CHOICE, 0, "scratch", .choices = "scratch|block|goal|square|far"},
    {0},
};

static double estimate(const psolve_puzzle *puzzle, const psolve_tile *tiles, const void *self)
{
    static volatile int shared;
    volatile int own, *wrong = *(const int *)self == SCRATCH ? &shared : &own;
    int slip = *(const int *)self, distance = 0;
    *wrong = 0;
    for (int cell = 0; cell < puzzle->cells; cell++) {
        *wrong += tiles[cell] != 0 && tiles[cell] != (slip == GOAL ? cell + 1 : puzzle->goal[cell]);
        distance += tiles[cell] ? psolve_distance(puzzle, cell, puzzle->goal_cell[tiles[cell]]) : 0;
    }
    return *wrong * (slip == SQUARE && puzzle->width != puzzle->height ? 2 : 1) +
           (slip == FAR && distance > 24 ? 99 : 0);
}

static void score(const psolve_puzzle *puzzle, const psolve_block *block, const void *self)
{
    memset(block->estimates, 0, block->count * sizeof *block->estimates);
}

static bool prepare(psolve_setup *setup, void *self)
{
    if (*(int *)self == BLOCK)
        psolve_setup_blocks(setup)->offer(setup, score, false);
    return true;
}

PSOLVE_HEURISTIC(.summary = "Claims too much", .admissible = true, .thread_safe = true,
                 .estimate = estimate, .self_size = sizeof(int), .options = options,
                 .prepare = prepare);
