#include "output/rows.h"

#include "base/json.h"
#include "base/quantity.h"
#include "base/text.h"
#include "output/wrap.h"
#include "support/console.h"

#include <stdlib.h>

/* With one board, a row is a run. With several, a run is a section and a row is a board. */
#define RESULT_COLUMNS                                                                    \
    {"status", "status", COLUMN_TEXT}, {"length", "length", COLUMN_FIGURE},               \
        {"expanded", "expanded", COLUMN_COUNT}, {"generated", "generated", COLUMN_COUNT}, \
        {"seconds", "time", COLUMN_SECONDS}, {"note", "moves", COLUMN_NOTE},              \
    {                                                                                     \
        0                                                                                 \
    }
static const Column one_board[] = {{"run", "run", COLUMN_TEXT}, RESULT_COLUMNS};
static const Column many_boards[] = {
    {"run", "run", COLUMN_SECTION}, {"name", "board", COLUMN_TEXT}, RESULT_COLUMNS};

const Column *rows_columns(const Rows *rows)
{
    return rows->plan->boards.count == 1 ? one_board : many_boards;
}

json_t *rows_notated_moves(const Rows *rows, const json_t *record)
{
    const char *moves = member_text(record, "moves");
    if (!moves || rows->notation == NOTATION_BLANK)
        return json_incref(json_object_get(record, "moves"));
    Case board;
    plan_board_of(rows->plan, (size_t)member_integer(record, "index"), &board);
    char *text = moves_notate(moves, board.start, rows->notation);
    json_t *string = text ? json_string(text) : NULL;
    free(text);
    return string;
}

json_t *rows_for_people(Rows *rows, const json_t *record)
{
    bool solved = member_text(record, "moves") != NULL, optimal = member_flag(record, "optimal");
    rows->any_moves |= member_integer(record, "length") > 0;
    rows->any_optimal |= optimal;
    json_int_t bound = member_integer(record, "lower_bound");
    const char *message = member_text(record, "message");
    bool at_limit = text_ends_with(member_text(record, "status"), "_limit");
    json_t *note = solved                  ? rows_notated_moves(rows, record)
                   : at_limit && bound > 0 ? json_sprintf("%s; it needs at least %lld move%s",
                                                          message, bound, bound == 1 ? "" : "s")
                                           : json_string(message);
    json_t *length = json_sprintf(
        "%s%c", solved ? format_count((uint64_t)member_integer(record, "length")).text : "-",
        optimal ? '*' : ' ');
    if (note && solved && !optimal && rows->shows_bounds) {
        json_t *moves = note;
        note = json_sprintf("(not proved shortest; the shortest is at least %s) %s",
                            format_count(bound > 0 ? (uint64_t)bound : 1).text,
                            json_string_value(moves));
        json_decref(moves);
    }
    return json_pack("{s:O, s:O, s:O, s:o, s:O, s:O, s:O, s:o}", "run",
                     json_object_get(record, "run"), "name", json_object_get(record, "name"),
                     "status", json_object_get(record, "status"), "length", length, "expanded",
                     json_object_get(record, "expanded"), "generated",
                     json_object_get(record, "generated"), "seconds",
                     json_object_get(record, "seconds"), "note", note);
}

void rows_print_legend(const Rows *rows, FILE *stream, Format format)
{
    StringBuilder legend = {0};
    if (rows->any_optimal)
        string_append(&legend, "%s* proved shortest. ", format == FORMAT_MARKDOWN ? "\\" : "");
    if (rows->any_moves)
        string_append(&legend, "%s", notation_legend(rows->notation));
    if (legend.text[0]) {
        putc('\n', stream);
        print_wrapped(stream, legend.text, 0, 0, console_width(stream));
    }
}
