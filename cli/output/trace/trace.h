/* --trace: a search's history as text. */
#ifndef CLI_OUTPUT_TRACE_TRACE_H
#define CLI_OUTPUT_TRACE_TRACE_H

#include "config/boards.h"

#include <jansson.h>
#include <stdio.h>

/* `history` may be NULL. False without memory. */
bool print_trace(FILE *stream, const json_t *record, const json_t *history, const Case *board);

#endif
