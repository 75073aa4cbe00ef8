/* The flags that say where results go, and in what form. */
#ifndef CLI_OUTPUT_OPTIONS_H
#define CLI_OUTPUT_OPTIONS_H

#include "output/sheet.h"
#include "puzzle/read/answer.h"
#include "support/flags.h"

typedef struct {
    const char *path; /* NULL for standard output */
    const char *tree_path;
    const char *by; /* the keys of a summary, unless it is the plain one */
    Format format;
    Notation notation;
    bool force, resume, summarise, common, steps, trace;
} OutputOptions;

/* The format, the notation and the summary, for results that go to `path`, which may be NULL. */
bool output_options_read_format(OutputOptions *options, const Arguments *arguments,
                                const char *path, Error *error);

/* All the flags of a run. */
bool output_options_read(OutputOptions *options, const Arguments *arguments, Error *error);

#endif
