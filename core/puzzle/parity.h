/* Whether one board can reach another, without a search. */
#ifndef PUZZLE_PARITY_H
#define PUZZLE_PARITY_H

#include "puzzle/board.h"

/* The boards have the same size. Takes time in proportion to the cells. */
bool can_reach(Board board, Board goal);

/* For a board that cannot reach its goal: says why, and which named goal it could reach. */
void explain_unreachable(Board board, Board goal, Error *reason);

#endif
