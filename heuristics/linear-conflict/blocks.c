/* Linear conflict on packed boards. The parent's estimate is carried. A move changes one tile's
 * distance, and the penalty of at most one line: the tile's home line, if it leaves or enters it.
 */
#include "conflict.h"

static int from_scratch(const psolve_puzzle *puzzle, const Tables *tables, psolve_packed board)
{
    int rows[MAX_LINE] = {0}, columns[MAX_LINE] = {0}, sum = 0;
    for (int cell = 0; cell < puzzle->cells; cell++) {
        int tile = psolve_packed_tile(puzzle, board, cell);
        sum += tables->distance[cell][tile];
        rows[puzzle->row[cell]] += tables->row_key[cell][tile];
        columns[puzzle->column[cell]] += tables->column_key[cell][tile];
    }
    for (int line = 0; line < MAX_LINE; line++)
        sum += tables->penalty[rows[line]] + tables->penalty[columns[line]];
    return sum;
}

/* What changes when the tile that is now in the cell `to` has come from the cell `from`. */
static int change(const psolve_puzzle *puzzle, const Tables *tables, psolve_packed board, int from,
                  int to)
{
    int tile = psolve_packed_tile(puzzle, board, to);
    int difference = tables->distance[to][tile] - tables->distance[from][tile];
    bool vertical = puzzle->row[from] != puzzle->row[to];
    const uint16_t(*keys)[32] = vertical ? tables->row_key : tables->column_key;
    int entering = keys[to][tile], leaving = keys[from][tile];
    if (!entering && !leaving)
        return difference;

    int cell = entering ? to : from, stride = vertical ? 1 : puzzle->width, key = 0;
    cell = vertical ? cell - puzzle->column[cell] : puzzle->column[cell];
    for (int left = vertical ? puzzle->width : puzzle->height; left > 0; left--, cell += stride)
        key += keys[cell][psolve_packed_tile(puzzle, board, cell)];
    return difference + tables->penalty[key] - tables->penalty[key - entering + leaving];
}

static void score(const psolve_puzzle *puzzle, const psolve_block *block, const void *self)
{
    for (size_t i = 0; i < block->count; i++) {
        psolve_packed board = psolve_block_board(puzzle, block, i);
        int sum = block->parent_blanks
                      ? (int)block->carried[i] +
                            change(puzzle, self, board, block->blanks[i], block->parent_blanks[i])
                      : from_scratch(puzzle, self, board);
        block->estimates[i] = sum;
        if (block->carried)
            block->carried[i] = (uint64_t)sum;
    }
}

void conflict_offer_blocks(psolve_setup *setup, Tables *tables)
{
    static const int powers[MAX_LINE + 1] = {1, 6, 36, 216, 1296, LINE_KEYS};
    const psolve_puzzle *puzzle = setup->puzzle;
    const psolve_blocks *blocks = psolve_setup_blocks(setup);
    int longest = puzzle->width > puzzle->height ? puzzle->width : puzzle->height;
    if (!blocks || longest > MAX_LINE)
        return;

    for (int cell = 0; cell < puzzle->cells; cell++) {
        for (int tile = 1; tile < puzzle->cells; tile++) {
            int home = puzzle->goal_cell[tile], row = puzzle->row[cell],
                column = puzzle->column[cell];
            tables->distance[cell][tile] = (uint8_t)psolve_distance(puzzle, cell, home);
            if (puzzle->row[home] == row)
                tables->row_key[cell][tile] =
                    (uint16_t)((puzzle->column[home] + 1) * powers[column]);
            if (puzzle->column[home] == column)
                tables->column_key[cell][tile] = (uint16_t)((puzzle->row[home] + 1) * powers[row]);
        }
    }
    for (int key = 0; key < powers[longest]; key++) {
        uint8_t homes[MAX_LINE];
        int count = 0;
        for (int digits = key; digits > 0; digits /= 6)
            if (digits % 6 != 0)
                homes[count++] = (uint8_t)(digits % 6);
        tables->penalty[key] = (uint8_t)line_penalty(homes, count);
    }
    blocks->offer(setup, score, true);
}
