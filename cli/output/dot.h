/* A search tree in Graphviz's language. */
#ifndef CLI_OUTPUT_DOT_H
#define CLI_OUTPUT_DOT_H

#include "output/story.h"

#include <stdio.h>

/* False without memory. */
bool write_dot(FILE *stream, const Story *story, const json_t *record);

#endif
