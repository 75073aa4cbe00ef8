#include "output/wrap.h"

#include "base/text.h"

#include <string.h>
#include <utf8proc.h>

static void wrap(FILE *stream, const char *text, int column, int indent, int later_indent,
                 int width)
{
    const char *end = text + strlen(text);
    do {
        if (column < indent)
            column += fprintf(stream, "%*s", indent - column, "");
        const char *fits = text, *space = NULL;
        for (const char *next = text; next < end; fits = next) {
            space = *next == ' ' ? next : space;
            column += utf8proc_charwidth(text_next(&next, end));
            if (column > width && fits > text)
                break;
        }
        const char *cut = fits < end && space && space > text ? space : fits;
        fprintf(stream, "%.*s\n", (int)(cut - text), text);
        text = cut + (*cut == ' ');
        column = 0;
        indent = later_indent;
    } while (text < end);
}

void print_wrapped(FILE *stream, const char *text, int column, int indent, int width)
{
    wrap(stream, text, column, indent, indent, width);
}

void print_hanging(FILE *stream, const char *text, int indent, int width)
{
    wrap(stream, text, 0, indent, indent + 4, width);
}
