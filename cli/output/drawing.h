/* Boards drawn as grids of text. */
#ifndef CLI_OUTPUT_DRAWING_H
#define CLI_OUTPUT_DRAWING_H

#include "puzzle/board.h"

#include <stdio.h>

/* The columns that one grid takes. */
int drawing_width(Size size);

/* One row of a grid, with `_` for the blank and no line break. */
void draw_row(FILE *stream, Board board, int row);

/* Boards of one size side by side under their captions, on as many lines as they need. */
void draw_boards(FILE *stream, int indent, const Board *boards, const char *const *captions,
                 int count);

/* The same with a line of notes beneath them, or without for NULL. */
void draw_boards_with_notes(FILE *stream, int indent, const Board *boards,
                            const char *const *captions, const char *const *notes, int count);

/* How many of them draw_boards puts on a line, with captions of up to `caption_width`. */
int boards_per_line(FILE *stream, Size size, int caption_width);

#endif
