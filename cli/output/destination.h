/* Files that psolve writes. None may be an input, and results are not overwritten unasked. */
#ifndef CLI_OUTPUT_DESTINATION_H
#define CLI_OUTPUT_DESTINATION_H

#include "experiment/plan.h"

#include <stdio.h>

bool destination_check(const char *path, const Plan *plan, Error *error);

/* Opens a file for results, and locks it until it is closed. NULL on failure. */
FILE *destination_open(const char *path, const Plan *plan, bool force, Error *error);

#endif
