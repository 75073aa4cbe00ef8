/* Standard error: messages, and a progress line that keeps out of their way. */
#ifndef CLI_SUPPORT_CONSOLE_H
#define CLI_SUPPORT_CONSOLE_H

#include "base/error.h"

#include <stdio.h>

enum { EXIT_ANSWERED = 0, EXIT_UNANSWERED = 1, EXIT_BAD_INPUT = 2, EXIT_INTERRUPTED = 130 };

/* Prints "psolve: level: text". */
extern const Remarks console_remarks;

/* Prints the error and returns the exit status: that for bad input, unless memory ran out. */
int console_refuse(const Error *error);

void console_note_default_goal(void);

/* Shown only on a terminal. Clear it before anything else is printed. */
PRINTF_LIKE(1) void console_progress(const char *format, ...);
void console_clear_progress(void);

/* Returns a stream to standard output, and points `stdout` at standard error, so that a plugin that
 * runs in this process cannot print among the results. NULL on failure. */
FILE *console_take_standard_output(Error *error);

/* The columns of the terminal that `stream` writes to, or 80. */
int console_width(FILE *stream);

/* Flushes the stream, and fails if anything written to it was lost. */
bool console_check_stream(FILE *stream, const char *name, Error *error);

/* The exit status for a command that has written all its results to standard output. */
int console_finish(int status);

#endif
