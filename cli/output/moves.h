/* A solution for people: in another notation, or board by board. `moves` are the blank's letters,
 * and are legal from `start`. */
#ifndef CLI_OUTPUT_MOVES_H
#define CLI_OUTPUT_MOVES_H

#include "puzzle/read/answer.h"

#include <stdio.h>

/* The caller frees it; NULL without memory. */
char *moves_notate(const char *moves, Board start, Notation notation);

/* A sentence that says how to read them. */
const char *notation_legend(Notation notation);

/* False without memory. */
bool moves_print_steps(FILE *stream, const char *moves, Board start, Notation notation);

#endif
