/* Reading users' files as clean UTF-8 text. */
#ifndef BASE_TEXT_FILE_H
#define BASE_TEXT_FILE_H

#include "base/error.h"

#include <stddef.h>

/* Reads a file of at most `limit` bytes, or standard input if `path` is "-", and passes it through
 * text_clean. The caller frees the result; NULL on failure. */
char *text_read_file(const char *path, size_t limit, Error *error);

/* Checks that `length` bytes are UTF-8 text, then drops a byte-order mark, turns every line ending
 * into "\n" and adds a terminator, in place. */
bool text_clean(char *text, size_t length, const char *file, Error *error);

#endif
