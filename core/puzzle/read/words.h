/* One board from text, in two steps: the text is cut into words and rows, whatever its punctuation,
 * and the words are then read as tiles. */
#ifndef PUZZLE_READ_WORDS_H
#define PUZZLE_READ_WORDS_H

#include "base/arena.h"
#include "puzzle/board.h"

typedef struct {
    char text[20]; /* in lower-case ASCII, with `?` for other letters; cut short if it is longer */
    int length;    /* in characters */
    int letters, digits;
    bool starts_row;
    const char *source; /* as it was typed */
    int source_bytes;
    Place place;
} Word;

/* Starts as {0}. */
typedef struct {
    Word *items;
    size_t capacity;
    int count;
    bool row_ended;     /* the next word starts a row */
    bool slashed;       /* a row was ended on purpose, so even one row is a shape */
    bool has_lone_dash; /* which may have been meant as the blank */
} Words;

/* Adds the words of `text`, which starts at `place`. */
bool words_scan(Words *words, const char *text, size_t bytes, Place place, Error *error);
void words_clear(Words *words);
void words_free(Words *words);

/* The word's value as a decimal number, or -1. */
int word_number(const Word *word);

/* Whether the words read as language, and not as a board with a slip in it. */
bool words_are_prose(const Words *words);

/* Whether the words leave the board's shape open. */
bool words_are_flat(const Words *words);

/* As the size of words_to_board: flat words may have any count, and are taken as one row. */
#define SIZE_ANY ((Size){-1, -1})

/* `size` is the shape of flat words, and one that rows must agree with; {0, 0} if none was given.
 * `place` is for errors about the board as a whole. With no arena, the tiles are only checked. */
bool words_to_board(const Words *words, Size size, Place place, Arena *arena, Board *board,
                    Error *error);

/* Both steps. */
bool board_parse(const char *text, Size size, Place place, Arena *arena, Board *board,
                 Error *error);

#endif
