/* Gives the instruction set that the host offers as its estimate. */
#include <psolve/block.h>
#include <psolve/heuristic.h>

static double estimate(const psolve_puzzle *puzzle, const psolve_tile *tiles, const void *self)
{
    return *(const psolve_isa *)self;
}

static bool prepare(psolve_setup *setup, void *self)
{
    *(psolve_isa *)self = psolve_setup_blocks(setup)->isa;
    return true;
}

PSOLVE_HEURISTIC(.estimate = estimate, .self_size = sizeof(psolve_isa), .prepare = prepare);
