/* Files of boards, as people write them. docs/boards.md lists the forms. */
#ifndef PUZZLE_READ_READER_H
#define PUZZLE_READ_READER_H

#include "puzzle/goal.h"

enum { MAX_BOARD_FILE_BYTES = 64 << 20, MAX_BOARD_FILE_LINES = 4000000 };

/* A board with what its source says about it. */
typedef struct {
    Board board;
    const char *name; /* or NULL */
    const Goal *goal; /* its own, or NULL */
    int shortest;     /* or -1 */
    Place place;
} Entry;

typedef struct {
    Arena *arena; /* holds all that entries point to */
    Size size;    /* given by the user, or {0, 0} */
    bool (*take)(const Entry *entry, void *context, Error *error);
    void *context;
} Reader;

/* Reads clean text that starts at `place`: a table if it has a header with a `board` column, else
 * plain boards. Fails if there are none. */
bool read_boards(const Reader *reader, const char *text, Place place, Error *error);

bool read_plain_boards(const Reader *reader, const char *text, Place place, Error *error);

#endif
