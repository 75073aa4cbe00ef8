/* Users' text: UTF-8 files, and what is needed to show it again. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

/* Reads a file of at most `limit` bytes, or standard input if `path` is "-", and passes it through
 * text_clean. The caller frees the result; NULL on failure. */
char *text_read_file(const char *path, size_t limit, Error *error);

/* Checks that `length` bytes are UTF-8 text, then drops a byte-order mark, turns every line ending
 * into "\n" and adds a terminator, in place. */
bool text_clean(char *text, size_t length, const char *file, Error *error);

/* Replaces control characters with spaces, and bytes that are not UTF-8 with `?`. */
void text_make_printable(char *text);

/* Clean text with full-width letters, digits and punctuation as their plain forms (NFKC). The
 * caller frees it; NULL without memory. */
char *text_normalise(const char *text);

/* The same without allocating, for a name or a number. False if it does not fit in `size`, which is
 * at most 256, or is not UTF-8. */
bool text_normalise_short(const char *text, char *plain, size_t size);

/* Reads the character at *text, which is before `end`, and steps past it. A bad byte gives -1. */
int32_t text_next(const char **text, const char *end);

/* The columns that it takes on a terminal. */
int text_width(const char *text);

bool text_ends_with(const char *text, const char *suffix); /* in either letter case */

#endif
