/* The cost of taking each tile home, for many boards at once and as a limited block form. */
#include <psolve/block.h>
#include <psolve/costs.h>
#include <psolve/heuristic.h>

static void estimate_many(const psolve_puzzle *puzzle, const psolve_tile *boards, size_t count,
                          double *estimates, const void *self)
{
    for (size_t i = 0; i < count; i++, boards += puzzle->cells) {
        estimates[i] = 0;
        for (int cell = 0; cell < puzzle->cells; cell++)
            estimates[i] += boards[cell] ? psolve_cost_home(puzzle, boards[cell], cell) : 0;
    }
}

static void score(const psolve_puzzle *puzzle, const psolve_block *block, const void *self)
{
    for (size_t i = 0; i < block->count; i++) {
        psolve_tile tiles[25];
        double estimate;
        for (int cell = 0; cell < puzzle->cells; cell++)
            tiles[cell] = psolve_packed_tile(puzzle, psolve_block_board(puzzle, block, i), cell);
        estimate_many(puzzle, tiles, 1, &estimate, self);
        block->estimates[i] = (int32_t)estimate;
    }
}

/* A board's second word is its estimate, and a child's is 1 more or less than its parent's. */
static void score_limited(const psolve_puzzle *puzzle, const psolve_block *block,
                          psolve_limits limits, const void *self)
{
    score(puzzle, block, self);
    for (size_t i = 0; block->carried && i < block->count; i++) {
        uint64_t *carried = &block->carried[limits.stride + i], own = (uint64_t)block->estimates[i];
        if (block->parent_blanks && *carried != own + 1 && *carried + 1 != own)
            block->estimates[i] = 1000;
        *carried = own;
    }
}

static bool prepare(psolve_setup *setup, void *self)
{
    const psolve_blocks *blocks = psolve_setup_blocks(setup);
    if (blocks) {
        blocks->offer(setup, score, false);
        blocks->offer_limited(setup, score_limited, 2);
    }
    return true;
}

static const psolve_alias aliases[] = {{"sample-alias"}, {0}};

PSOLVE_HEURISTIC(.admissible = true, .consistent = true, .thread_safe = true, .prepare = prepare,
                 .knows_costs = true, .aliases = aliases, .estimate_many = estimate_many);
