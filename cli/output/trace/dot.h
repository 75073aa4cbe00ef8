/* A search tree in Graphviz's language. */
#ifndef CLI_OUTPUT_TRACE_DOT_H
#define CLI_OUTPUT_TRACE_DOT_H

#include "output/trace/trace_boards.h"

#include <stdio.h>

/* False without memory. */
bool write_dot(FILE *stream, const TraceBoards *boards, const json_t *record);

/* About how high each level of the tree is drawn. */
int dot_level_pixels(Size size);

#endif
