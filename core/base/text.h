/* Users' text, in UTF-8: what is needed to compare it and to show it again. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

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

bool text_is_letter(int32_t character); /* of any script */

/* The columns that it takes on a terminal. */
int text_width(const char *text);

bool text_ends_with(const char *text, const char *suffix); /* in either letter case */

#endif
