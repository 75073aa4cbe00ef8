/* A puzzle is a goal with the tables of its geometry. */
#ifndef PUZZLE_PUZZLE_H
#define PUZZLE_PUZZLE_H

#include "puzzle/board.h"

/* Indexed by psolve_move. */
#define MOVE_LETTERS "LUDR"

/* One block, which the caller frees; NULL without memory. */
psolve_puzzle *puzzle_new(Board goal);

static inline Board puzzle_board(const psolve_puzzle *puzzle, const psolve_tile *tiles)
{
    return (Board){{puzzle->width, puzzle->height}, tiles};
}

/* Makes the moves on `tiles`, up to the first that is not legal, and returns how many it made. */
size_t puzzle_replay(const psolve_puzzle *puzzle, psolve_tile *tiles, const psolve_move *moves,
                     size_t length);

/* PSOLVE_NO_MOVE unless it is one of MOVE_LETTERS, in either case. */
psolve_move move_from_letter(char letter);

#endif
