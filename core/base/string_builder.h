/* One line of printable text, put together piece by piece. What does not fit is cut off. */
#ifndef BASE_STRING_BUILDER_H
#define BASE_STRING_BUILDER_H

#include <stdarg.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

enum { STRING_BYTES = 1024 };

/* Starts as {0}. */
typedef struct {
    char text[STRING_BYTES];
} StringBuilder;

PRINTF_LIKE(1) StringBuilder string_format(const char *format, ...);
PRINTF_LIKE(2) void string_append(StringBuilder *string, const char *format, ...);

__attribute__((format(printf, 2, 0))) void
string_append_list(char text[STRING_BYTES], const char *format, va_list arguments);

#endif
