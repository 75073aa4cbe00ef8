#include "config/written.h"

#include "config/values.h"

#include <string.h>

/* A list is tiles or rows, and a row is tiles or text. */
static bool scan_value(Words *words, const Value *value, int depth, Error *error)
{
    if (value->type == SCALAR) {
        bool is_blank = words->blank == BLANK_NULL ? value_is_none(value)
                                                   : words->blank == BLANK_EMPTY_FIELD &&
                                                         !value->text[strspn(value->text, " ")];
        return is_blank && depth > 0 ? words_add_blank(words, value->place, error)
                                     : words_scan(words, value->verbatim, strlen(value->verbatim),
                                                  value->verbatim_place, error);
    }
    if (value->type == MAP || depth == 2)
        return fail_at(
            error, value->place,
            "a board is text, a list of tiles or a list of rows; `board` and `goal` never "
            "sweep, and several boards go under `boards`");
    for (size_t i = 0; i < value->count; i++) {
        const Value *item = value->items[i];
        bool is_row = item->type != SCALAR ||
                      (depth == 0 && strpbrk(item->text + strspn(item->text, " "), " ,\t"));
        words->row_ended |= is_row;
        words->has_rows |= is_row;
        if (!scan_value(words, item, depth + 1, error))
            return false;
        words->row_ended |= is_row;
    }
    return true;
}

static bool scan_as_typed(Words *words, const void *value, Place place, Error *error)
{
    (void)place;
    return scan_value(words, value, 0, error);
}

static bool scan_as_one_line(Words *words, const void *text, Place place, Error *error)
{
    words->folded = true;
    return words_scan(words, text, strlen(text), place, error);
}

/* Whether text of several lines may be meant as YAML reads it, and not with its lines as rows: it
 * has escapes, or a shape from elsewhere, or a first line as long as those that YAML libraries
 * fold. */
static bool may_be_folded(const Value *value, Size expected)
{
    enum { FOLDED_COLUMNS = 72 };
    if (value->type != SCALAR || !strchr(value->verbatim, '\n'))
        return false;
    WrittenBoard typed;
    Error ignored;
    if (expected.width > 0) /* unless the rows only have width and height the other way round */
        return !board_read(scan_as_typed, value, (Size){expected.height, expected.width},
                           value->place, NULL, &typed, &ignored);
    const char *line = value->verbatim + (*value->verbatim == '\n'); /* as after `>` */
    size_t column = line > value->verbatim ? 1 : (size_t)value->verbatim_place.column;
    return strpbrk(value->verbatim, "/\\") || column + strcspn(line, "\n") > FOLDED_COLUMNS;
}

bool written_board(const Value *value, Size size, Size expected, Arena *arena,
                   WrittenBoard *written, Error *error)
{
    if (board_read(scan_as_typed, value, size, value->place, arena, written, error))
        return true;
    if (error->out_of_memory)
        return false;
    if (may_be_folded(value, expected)) {
        Error reason;
        Place place = {value->place.file, value->place.line};
        bool has_shape = expected.width > 0 || strchr(value->text, '/');
        if (board_read_text(value->text, size, place, arena, written, &reason) ||
            (has_shape && !reason.out_of_memory &&
             board_read(scan_as_one_line, value->text, size, place, arena, written, &reason)))
            return true;
        if (reason.out_of_memory || strstr(error->text, "ragged") || strchr(value->verbatim, '\\'))
            *error = reason;
        return false;
    }

    Board first;
    Error ignored;
    if (value->type == LIST && value->count > 1 && value->items[0]->type == SCALAR &&
        board_parse(value->items[0]->text, (Size){0, 0}, value->place, NULL, &first, &ignored))
        return fail_at(error, value->place,
                       "`board` and `goal` never sweep; several boards go under `boards`");
    return false;
}

bool written_boards_read(const Reader *reader, const Value *value, Error *error)
{
    bool is_folded =
        may_be_folded(value, reader->size) &&
        !are_plain_boards(value->verbatim, reader->size, value->verbatim_place, error) &&
        are_plain_boards(value->text, reader->size, value->verbatim_place, error);
    return read_plain_boards(reader, is_folded ? value->text : value->verbatim,
                             value->verbatim_place, error);
}
