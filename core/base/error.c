#include "base/error.h"

#include "base/text.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void begin(Error *error, Place place)
{
    *error = (Error){0};
    if (!place.file)
        return;
    error_append(error, "%s:", place.file);
    if (place.line)
        error_append(error, "%d:", place.line);
    if (place.line && place.column)
        error_append(error, "%d:", place.column);
    error_append(error, " ");
}

void error_set(Error *error, Place place, const char *format, ...)
{
    begin(error, place);
    va_list arguments;
    va_start(arguments, format);
    string_append_list(error->text, format, arguments);
    va_end(arguments);
    error->out_of_memory = text_ends_with(error->text, strerror(ENOMEM)); /* from a system call */
}

void error_append(Error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    string_append_list(error->text, format, arguments);
    va_end(arguments);
}

void remark(Remarks remarks, const char *level, Place place, const char *format, ...)
{
    if (!remarks.take)
        return;
    Error message;
    begin(&message, place);
    va_list arguments;
    va_start(arguments, format);
    string_append_list(message.text, format, arguments);
    va_end(arguments);
    remarks.take(level, message.text, remarks.context);
}
