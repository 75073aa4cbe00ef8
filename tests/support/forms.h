/* Random boards, written in a random one of the forms that files have. The tests and the fuzzer
 * both read them back. */
#ifndef TESTS_FORMS_H
#define TESTS_FORMS_H

#include "base/random.h"
#include "puzzle/board.h"

enum { MAX_SAMPLE_BOARDS = 4, MAX_SAMPLE_CELLS = 36 };

typedef struct {
    Size size;
    int count;
    bool has_goals, gives_size;
    psolve_tile tiles[MAX_SAMPLE_BOARDS][2][MAX_SAMPLE_CELLS]; /* each start and its goal */
    bool is_in_doubt; /* the text does not say enough, so it may be refused */
    char text[1 << 14];
    size_t length;
} Sample;

/* With `spoil`, one tile is written in place of another. */
void sample_make(Sample *sample, Random *random, bool spoil);

typedef enum { READ_BACK, REFUSED, MISREAD } Verdict;

Verdict sample_read(const Sample *sample, Error *error);

#endif
