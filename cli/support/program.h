/* Other programs, run without a shell. */
#ifndef CLI_SUPPORT_PROGRAM_H
#define CLI_SUPPORT_PROGRAM_H

#include "base/error.h"

#include <stdio.h>

typedef struct {
    const char *name, *package;
} Program;

extern const Program graphviz;

/* Fails, naming the package, unless the program is on the PATH. */
bool program_check(Program program, Error *error);

/* A temporary file, for a program's input or output. NULL on failure. */
FILE *program_new_file(Error *error);

/* Runs it with up to six arguments, which end with NULL, on the whole of `input`. */
bool program_run(Program program, const char *const *arguments, FILE *input, FILE *output,
                 Error *error);

#endif
