/* Other programs, run without a shell. */
#ifndef CLI_PROGRAM_H
#define CLI_PROGRAM_H

#include "base/error.h"

#include <stdio.h>

typedef struct {
    const char *name, *package;
} Program;

/* Fails, naming the package, unless the program is on the PATH. */
bool program_check(Program program, Error *error);

/* Runs it with up to six arguments, which end with NULL, from the start of `input` into a file. */
bool program_run(Program program, const char *const *arguments, FILE *input, const char *output,
                 Error *error);

#endif
