/* Files that psolve writes. None may be an input or another output, and results are not overwritten
 * unasked. */
#ifndef CLI_OUTPUT_DESTINATION_H
#define CLI_OUTPUT_DESTINATION_H

#include "config/plan.h"

#include <stdio.h>

/* The files that a command reads, and then those that it writes. Starts as {0}. */
typedef struct {
    Arena arena;
    const char **paths;
    size_t count, input_count;
} ReservedPaths;

bool destination_note_input(ReservedPaths *reserved, const char *path, Error *error);
bool destination_note_inputs(ReservedPaths *reserved, const Plan *plan, Error *error);

/* Adds an output. Fails if it is taken, or could not be written. */
bool destination_reserve(ReservedPaths *reserved, const char *path, Error *error);

typedef enum { IF_EXISTING_REFUSE, IF_EXISTING_OVERWRITE, IF_EXISTING_KEEP } IfExisting;

/* Opens a file for results, and locks it until it is closed. One that is kept can be read too. NULL
 * on failure. */
FILE *destination_open(const char *path, IfExisting if_existing, Error *error);

/* Closes a temporary file, after copying it to `path` if it is `complete`. So a picture that cannot
 * be made leaves the old one as it was. Fails, with the error as it is, if it is not complete. */
bool destination_finish(FILE *draft, bool complete, const char *path, Error *error);

#endif
