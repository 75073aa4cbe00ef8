#include "base/string_builder.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

void string_append_list(char text[STRING_BYTES], const char *format, va_list arguments)
{
    size_t used = strlen(text);
    vsnprintf(text + used, STRING_BYTES - used, format, arguments);
    text_make_printable(text);
}

StringBuilder string_format(const char *format, ...)
{
    StringBuilder string = {0};
    va_list arguments;
    va_start(arguments, format);
    string_append_list(string.text, format, arguments);
    va_end(arguments);
    return string;
}

void string_append(StringBuilder *string, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    string_append_list(string->text, format, arguments);
    va_end(arguments);
}
