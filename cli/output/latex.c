#include "output/latex.h"

#include "base/string_builder.h"
#include "base/text.h"

#include <string.h>

/* A tabular cannot break, so one has no more lines than fit on a page. */
enum { MOST_LINES = 42 };
enum { MOST_NOTE_BESIDE = 16, MOST_NOTE = 240, NOTE_LINE = 40, LETTERS_UNBROKEN = 12 };

/* ---- Text ---- */

/* Whether pdfLaTeX sets it with no package. */
static bool is_plain(int32_t character, const char *bytes, int length)
{
    if (character < 0xA0)
        return character >= 0 && character < 0x80;
    StringBuilder text = string_format("%.*s", length, bytes);
    return character < 0x180 ? !strstr("«»ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲųſ", text.text)
                             : strstr("–—‘’“”…", text.text) != NULL;
}

static void print_ascii(FILE *stream, char character, char next)
{
    static const char specials[] = "\\^~<>|\"`";
    static const char *const commands[] = {
        "textbackslash{}", "textasciicircum{}", "textasciitilde{}", "textless{}",
        "textgreater{}",   "textbar{}",         "texttt{\\char34}", "textasciigrave{}"};
    const char *special = strchr(specials, character);
    if (special)
        fprintf(stream, "\\%s", commands[special - specials]);
    else if (strchr("{}$&#_%", character))
        fprintf(stream, "\\%c", character);
    else if (character == next && strchr("-',", next)) /* half of a ligature */
        fprintf(stream, "%c\\kern0pt", character);
    else
        putc(character < ' ' || character == 0x7F ? ' ' : character, stream);
}

/* Prints the characters from `text` on that are not plain, and returns their end. */
static const char *print_unicode(FILE *stream, const char *text, const char *end)
{
    StringBuilder codes = {0};
    const char *next = text;
    for (const char *after = text; next < end; next = after) {
        int32_t character = text_next(&after, end);
        if (is_plain(character, next, (int)(after - next)))
            break;
        string_append(&codes, " U+%04X", character < 0 ? 0xFFFD : (unsigned)character);
    }
    fprintf(stream, "\\psolveunicode{%.*s}{%s}", (int)(next - text), text, codes.text + 1);
    return next;
}

/* Returns what is left of a note that is too long. A note's long words may break. */
static const char *print_text(FILE *stream, const char *text, bool is_note)
{
    const char *end = text + strlen(text), *start = text + strspn(text, " ");
    fputs(*start == '[' || *start == '*' ? "{}" : "", stream); /* or \\ would take it for its own */
    for (size_t count = 0, word = 0; text < end && (!is_note || count < MOST_NOTE); count++) {
        const char *first = text;
        int32_t character = text_next(&text, end);
        word = character == ' ' ? 0 : word + 1;
        if (!is_plain(character, first, (int)(text - first)))
            text = print_unicode(stream, first, end);
        else if (character < 0x80)
            print_ascii(stream, *first, *text);
        else
            fwrite(first, 1, (size_t)(text - first), stream);
        if (is_note && word > LETTERS_UNBROKEN && word % LETTERS_UNBROKEN == 0)
            fputs("\\allowbreak{}", stream);
    }
    return text;
}

void print_latex_legend(FILE *stream, const char *text)
{
    fputs("{\\smallskip\\noindent\\footnotesize ", stream);
    print_text(stream, text, false);
    fputs("\\par}\n", stream);
}

/* ---- Tables ---- */

/* A row that is one cell across the table. Returns about how many lines it takes. */
static int print_across(FILE *stream, int count, const char *text, bool is_note)
{
    fprintf(stream, "\\multicolumn{%d}{%s ", count,
            is_note ? "p{.8\\linewidth}}{\\raggedright\\footnotesize" : "l}{\\itshape");
    const char *rest = print_text(stream, text, is_note);
    if (*rest)
        fprintf(stream, "\\dots{} (%s more characters)", format_count(strlen(rest)).text);
    fputs("} \\\\\n", stream);
    return 1 + (int)(rest - text) / NOTE_LINE;
}

/* Prints the headings if `row` is NULL. Returns about how many lines it takes. */
static int print_row(FILE *stream, const Column *first, int count, const json_t *row)
{
    const char *below = NULL;
    for (const Column *column = first; column < first + count; column++) {
        Quantity scratch;
        const char *text = row ? cell_text(row, column, &scratch) : column->heading;
        fputs(column > first ? " & " : "", stream);
        if (column->kind == COLUMN_NOTE && text_width(text) > MOST_NOTE_BESIDE)
            below = text;
        else if (text == scratch.text && text_ends_with(text, " us"))
            fprintf(stream, "%.*s $\\mu$s", (int)strlen(text) - 3, text);
        else
            print_text(stream, text, false);
    }
    fputs(" \\\\\n", stream);
    return 1 + (below ? print_across(stream, count, below, true) : 0);
}

/* Prints rows from `next` on, and returns the first that it had no room for. */
static size_t print_tabular(FILE *stream, const Column *columns, const json_t *rows, size_t next)
{
    const Column *first = columns + (columns->kind == COLUMN_SECTION);
    const json_t *last_section = NULL;
    int count = 0;
    fputs("\n{\\small\\setlength{\\tabcolsep}{4pt}\\noindent\n"
          "\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%\n"
          "\\begin{tabular}{",
          stream);
    for (; first[count].key; count++)
        putc(column_is_text(&first[count]) ? 'l' : 'r', stream);
    fputs("}\n\\toprule\n", stream);
    for (int lines = print_row(stream, first, count, NULL);
         next < json_array_size(rows) && lines < MOST_LINES; next++) {
        const json_t *row = json_array_get(rows, next),
                     *section = first > columns ? json_object_get(row, columns->key) : NULL;
        bool is_new = json_is_string(section) && !json_equal(section, last_section);
        fputs(lines == 1 || is_new ? "\\midrule\n" : "", stream);
        lines += is_new ? 1 + print_across(stream, count, json_string_value(section), false) : 0;
        lines += print_row(stream, first, count, row);
        last_section = section;
    }
    fputs("\\bottomrule\n\\end{tabular}}\\par}\n", stream);
    return next;
}

void print_latex_tables(FILE *stream, const Column *columns, const json_t *rows)
{
    fputs("% Needs \\usepackage{booktabs,graphicx}.\n"
          "% pdfLaTeX sets a character that it lacks as its code.\n"
          "\\providecommand{\\psolveunicode}[2]{\\ifdefined\\Umathchar#1\\else[#2]\\fi}\n",
          stream);
    for (size_t next = 0; next < json_array_size(rows);)
        next = print_tabular(stream, columns, rows, next);
}
