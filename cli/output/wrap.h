/* Text that is broken to fit a terminal. */
#ifndef CLI_OUTPUT_WRAP_H
#define CLI_OUTPUT_WRAP_H

#include <stdio.h>

/* Prints from `column`, where the line has got to, and ends the line. Every line starts at `indent`
 * or later. Breaks fall on spaces where they can. */
void print_wrapped(FILE *stream, const char *text, int column, int indent, int width);

/* The same from the start of a line, with the later lines indented further than the first. */
void print_hanging(FILE *stream, const char *text, int indent, int width);

#endif
