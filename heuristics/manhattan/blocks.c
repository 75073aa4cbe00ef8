/* The Manhattan distance of packed boards, in portable C. */
#include "manhattan.h"

#include <string.h>

/* Up to 16 cells: one lookup for every two. */
static void score_narrow(const psolve_puzzle *puzzle, const psolve_block *block, const void *self)
{
    const Manhattan *manhattan = self;
    for (size_t i = 0; i < block->count; i++) {
        uint64_t board = block->words[0][i];
        int sum = 0;
        for (int byte = 0; byte < 8; byte++)
            sum += manhattan->pair_cost[byte][(uint8_t)(board >> 8 * byte)];
        block->estimates[i] = sum;
    }
}

/* Up to 25 cells: the parent's sum is carried, and only the tile that moved is looked up. */
static void score_wide(const psolve_puzzle *puzzle, const psolve_block *block, const void *self)
{
    const Manhattan *manhattan = self;
    for (size_t i = 0; i < block->count; i++) {
        psolve_packed board = psolve_block_board(puzzle, block, i);
        int sum = 0;
        if (block->parent_blanks) {
            int from = block->blanks[i], to = block->parent_blanks[i];
            int tile = psolve_packed_tile(puzzle, board, to);
            sum = (int)block->carried[i] + manhattan->cost[to][tile] - manhattan->cost[from][tile];
        } else {
            for (int cell = 0; cell < puzzle->cells; cell++)
                sum += manhattan->cost[cell][psolve_packed_tile(puzzle, board, cell)];
        }
        block->estimates[i] = sum;
        if (block->carried)
            block->carried[i] = (uint64_t)sum;
    }
}

static void fill_narrow_tables(const psolve_puzzle *puzzle, Manhattan *manhattan)
{
    for (int cell = 0; cell < 16; cell += 2)
        for (int pair = 0; pair < 256; pair++)
            manhattan->pair_cost[cell / 2][pair] =
                (uint8_t)(manhattan->cost[cell][pair & 15] + manhattan->cost[cell + 1][pair >> 4]);

    for (int cell = 0; cell < 16; cell++)
        memcpy(manhattan->half_cost[cell % 2][cell / 2], manhattan->cost[cell], 16);

    for (int i = 0; i < 16; i++) {
        /* Cells past the board read as blanks. Placed at the blank's home, they add nothing. */
        int cell = i < puzzle->cells ? i : puzzle->goal_cell[0];
        manhattan->rows[i % 2] |= (uint64_t)puzzle->row[cell] << 8 * (i / 2);
        manhattan->columns[i % 2] |= (uint64_t)puzzle->column[cell] << 8 * (i / 2);
        manhattan->blank_cost[i] = (uint8_t)psolve_distance(puzzle, cell, puzzle->goal_cell[0]);
    }
    for (int tile = 0; tile < puzzle->cells; tile++) {
        manhattan->home_row[tile] = puzzle->row[puzzle->goal_cell[tile]];
        manhattan->home_column[tile] = puzzle->column[puzzle->goal_cell[tile]];
    }
}

void manhattan_offer_blocks(psolve_setup *setup, Manhattan *manhattan)
{
    const psolve_puzzle *puzzle = setup->puzzle;
    const psolve_blocks *blocks = psolve_setup_blocks(setup);
    if (!blocks)
        return;

    for (int cell = 0; cell < puzzle->cells; cell++)
        for (int tile = 1; tile < puzzle->cells; tile++)
            manhattan->cost[cell][tile] =
                (uint8_t)psolve_distance(puzzle, cell, puzzle->goal_cell[tile]);
    if (puzzle->cells > 16) {
        blocks->offer(setup, score_wide, true);
        return;
    }

    fill_narrow_tables(puzzle, manhattan);
    psolve_scorer *scorer = score_narrow;
#ifdef __x86_64__
    if (blocks->isa >= PSOLVE_AVX2)
        scorer = blocks->isa >= PSOLVE_AVX512 ? manhattan_score_avx512 : manhattan_score_avx2;
#endif
    blocks->offer(setup, scorer, false);
}
