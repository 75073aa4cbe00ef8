/* Making boards that can reach a goal. A seed gives the same boards on every machine. */
#ifndef PUZZLE_GENERATE_H
#define PUZZLE_GENERATE_H

#include "base/random.h"
#include "puzzle/board.h"

/* Each board that can reach the goal is equally likely. */
void generate_uniform(Board goal, Random *random, psolve_tile *tiles);

/* Makes that many moves from the goal, and undoes the last one only at a dead end. */
void generate_walk(Board goal, int64_t moves, Random *random, psolve_tile *tiles);

#endif
