/* The flags that say where results go, and in what form. */
#ifndef CLI_OUTPUT_OPTIONS_H
#define CLI_OUTPUT_OPTIONS_H

#include "output/sheet.h"
#include "puzzle/read/answer.h"
#include "support/flags.h"

typedef struct {
    const char *path; /* NULL for standard output */
    const char *tree_path;
    Format format;
    Notation notation;
    bool force, resume, summarise, steps, trace;
} OutputOptions;

bool output_options_read(OutputOptions *options, const Arguments *arguments, Error *error);

#endif
