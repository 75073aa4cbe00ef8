#include "output/output.h"

#include "base/json.h"
#include "base/quantity.h"
#include "base/text.h"
#include "output/preamble.h"
#include "output/trace/picture.h"
#include "output/trace/trace.h"
#include "output/wrap.h"
#include "support/console.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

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

static Format format_of_file(const char *path)
{
    if (text_ends_with(path, ".jsonl") || text_ends_with(path, ".ndjson") ||
        text_ends_with(path, ".json"))
        return FORMAT_JSONL;
    if (text_ends_with(path, ".md") || text_ends_with(path, ".markdown"))
        return FORMAT_MARKDOWN;
    return text_ends_with(path, ".csv") ? FORMAT_CSV : FORMAT_TABLE;
}

/* A plain table under such a name would be a broken file. */
static bool check_ending(const char *path, Error *error)
{
    const char *dot = strrchr(path, '.');
    return !dot || choice_index("html|htm|pdf|svg|png|xlsx|xls|docx", dot + 1) < 0 ||
           fail(error,
                "--output cannot write a %s file; use .csv for a spreadsheet, --report for a page, "
                "or --plot for a picture",
                dot);
}

bool output_read_flags(Output *output, const Arguments *arguments, Error *error)
{
    const char *path = argument(arguments, "--output");
    output->path = path && strcmp(path, "-") != 0 && strcmp(path, "/dev/stdout") != 0 ? path : NULL;
    output->tree_path = argument(arguments, "--tree");
    output->force = argument(arguments, "--force") != NULL;
    output->resume = argument(arguments, "--resume") != NULL;
    output->summarise = argument(arguments, "--summary") != NULL;
    output->steps = argument(arguments, "--steps") != NULL;
    output->trace = argument(arguments, "--trace") != NULL;
    int format = output->path ? (int)format_of_file(path) : FORMAT_TABLE, notation = NOTATION_BLANK;
    if (output->path && !argument(arguments, "--format") && !check_ending(path, error))
        return false;
    if (!argument_choice(arguments, "--format", FORMAT_NAMES, &format, error) ||
        !argument_choice(arguments, "--notation", NOTATION_NAMES, &notation, error))
        return false;
    output->format = (Format)format;
    output->notation = (Notation)notation;
    if (output->path && text_ends_with(path, ".jsonl") && format != FORMAT_JSONL)
        return fail(error, "a .jsonl file always holds records, so it cannot have --format %s",
                    choice_name(FORMAT_NAMES, format).text);
    if (output->resume && (!output->path || format != FORMAT_JSONL))
        return fail(error, "--resume goes on from stored records, so it needs --output FILE.jsonl");
    if (output->resume && output->force)
        return fail(error, "--resume keeps the results and --force overwrites them; give only one");
    output->standard = console_take_standard_output(error);
    return output->standard != NULL;
}

/* A file of JSON Lines gets the records even with --summary, which is then shown as a table. */
static bool summary_is_apart(const Output *output)
{
    return output->summarise && output->path && output->format == FORMAT_JSONL;
}

static bool has_details(const Output *output)
{
    return output->steps || output->trace;
}

bool output_open(Output *output, const Plan *plan, const Selection *selection,
                 ReservedPaths *reserved, Error *error)
{
    output->plan = plan;
    output->selection = selection;
    output->summary = (Summary){plan->run_count, plan->boards.count};
    if ((output->path && !destination_reserve(reserved, output->path, error)) ||
        (output->tree_path && !picture_check(output->tree_path, plan, reserved, error)))
        return false;
    if (!(output->waiting = json_object()) || !(output->last_rows = json_array()))
        return fail_memory(error);
    output->stream = output->path ? destination_open(output->path,
                                                     output->resume  ? IF_EXISTING_KEEP
                                                     : output->force ? IF_EXISTING_OVERWRITE
                                                                     : IF_EXISTING_REFUSE,
                                                     error)
                                  : output->standard;
    if (!output->stream)
        return false;
    output->sheet = (Sheet){.stream = output->stream,
                            .format = output->format,
                            .columns = plan->boards.count == 1 ? one_board : many_boards};
    if (plan->goal_is_assumed)
        console_note_default_goal();
    return !format_is_for_people(output->format) ||
           print_preamble(output->stream, output->format, plan, !output->summarise) ||
           fail_memory(error);
}

static json_t *notated_moves(const Output *output, const json_t *record)
{
    const char *moves = member_text(record, "moves");
    if (!moves || output->notation == NOTATION_BLANK)
        return json_incref(json_object_get(record, "moves"));
    Case board;
    plan_board_of(output->plan, (size_t)member_integer(record, "index"), &board);
    char *text = moves_notate(moves, board.start, output->notation);
    json_t *string = text ? json_string(text) : NULL;
    free(text);
    return string;
}

static json_t *row_for_people(Output *output, const json_t *record)
{
    bool solved = member_text(record, "moves") != NULL, optimal = member_flag(record, "optimal");
    output->any_moves |= member_integer(record, "length") > 0;
    output->any_optimal |= optimal;
    json_int_t bound = member_integer(record, "lower_bound");
    const char *message = member_text(record, "message");
    bool at_limit = text_ends_with(member_text(record, "status"), "_limit");
    json_t *note = solved                  ? notated_moves(output, record)
                   : at_limit && bound > 0 ? json_sprintf("%s; it needs at least %lld move%s",
                                                          message, bound, bound == 1 ? "" : "s")
                                           : json_string(message);
    json_t *length = json_sprintf(
        "%s%c", solved ? format_count((uint64_t)member_integer(record, "length")).text : "-",
        optimal ? '*' : ' ');
    if (note && solved && !optimal && output->shows_bounds) {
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

static bool print_details(const Output *output, const json_t *record, const json_t *history)
{
    FILE *stream = format_is_for_people(output->format) ? output->stream : stderr;
    const char *moves = output->steps ? member_text(record, "moves") : NULL;
    bool fenced = output->format == FORMAT_MARKDOWN;
    if (!moves && !output->trace)
        return true;
    Case board;
    plan_board_of(output->plan, (size_t)member_integer(record, "index"), &board);
    fprintf(stream, "%s== %s", fenced ? "```text\n" : "", member_text(record, "run"));
    fprintf(stream, output->plan->boards.count > 1 ? ", %s\n\n" : "%.0s\n\n", board.name);
    bool printed = (!output->trace || print_trace(stream, record, history, &board)) &&
                   (!moves || moves_print_steps(stream, moves, board.start, output->notation));
    fputs(fenced ? "```\n\n" : "", stream);
    return printed;
}

/* Shows a record whose turn it is. `entry` is the record and its history. */
static bool show(Output *output, const json_t *entry)
{
    json_t *record = json_array_get(entry, 0);
    if (has_details(output) && !print_details(output, record, json_array_get(entry, 1)))
        return false;
    if (output->summarise || output->format == FORMAT_JSONL)
        return true;
    if (output->format == FORMAT_CSV)
        return sheet_add(&output->sheet, record);
    json_t *row = row_for_people(output, record);
    bool added = has_details(output) ? json_array_append(output->last_rows, row) == 0
                                     : sheet_add(&output->sheet, row);
    json_decref(row);
    return added;
}

static Quantity key_of(size_t index)
{
    Quantity key;
    snprintf(key.text, sizeof key.text, "%zu", index);
    return key;
}

/* Shows the waiting records whose turn has come; `to_the_end` skips those that never came. */
static bool show_waiting(Output *output, bool to_the_end)
{
    for (; json_object_size(output->waiting) > 0; output->next++) {
        if (!selection_has(output->selection, output->next))
            continue;
        Quantity key = key_of(output->next);
        const json_t *entry = json_object_get(output->waiting, key.text);
        if (!entry && (!to_the_end || output->next >= plan_job_count(output->plan)))
            break;
        if (entry && !show(output, entry))
            return false;
        json_object_del(output->waiting, key.text);
    }
    return true;
}

static bool check_stream(const Output *output, Error *error)
{
    return console_check_stream(output->stream, output->path ? output->path : "standard output",
                                error);
}

static bool summarise(Output *output, const json_t *record)
{
    size_t index = (size_t)member_integer(record, "index"), boards = output->plan->boards.count;
    Figures figures = figures_of(record, index / boards, index % boards);
    return summary_add(&output->summary, &figures, member_text(record, "run"));
}

bool output_add_earlier(Output *output, const json_t *record)
{
    return !output->summarise || summarise(output, record);
}

bool output_can_resume(const Output *output)
{
    struct stat status;
    return output->path && output->format == FORMAT_JSONL &&
           fstat(fileno(output->stream), &status) == 0 && S_ISREG(status.st_mode);
}

bool output_add(Output *output, json_t *record, json_t *history, Error *error)
{
    size_t index = (size_t)member_integer(record, "index");
    bool keeps_records =
        output->format == FORMAT_JSONL && (!output->summarise || summary_is_apart(output));
    console_clear_progress();
    bool added =
        (output->notation == NOTATION_BLANK || format_is_for_people(output->format) ||
         member_set(record, "notated_moves", notated_moves(output, record))) &&
        (!keeps_records || sheet_add(&output->sheet, record)) &&
        (!output->summarise || summarise(output, record)) &&
        member_set(output->waiting, key_of(index).text, json_pack("[O, O?]", record, history)) &&
        show_waiting(output, false);
    if (!added)
        return fail_memory(error);
    return check_stream(output, error) &&
           (!output->tree_path ||
            picture_write(output->tree_path, output->plan, record, history, error));
}

void output_catch_up(Output *output)
{
    if (json_array_size(output->sheet.held) == 0)
        return;
    console_clear_progress();
    sheet_flush(&output->sheet);
    fflush(output->stream);
}

static void print_legend(const Output *output)
{
    StringBuilder legend = {0};
    if (output->any_optimal)
        string_append(&legend, "%s* proved shortest. ",
                      output->format == FORMAT_MARKDOWN ? "\\" : "");
    if (output->any_moves)
        string_append(&legend, "%s", notation_legend(output->notation));
    if (legend.text[0]) {
        putc('\n', output->stream);
        print_wrapped(output->stream, legend.text, 0, 0, console_width(output->stream));
    }
}

bool output_finish(Output *output, Error *error)
{
    bool finished = show_waiting(output, true);
    for (size_t i = 0; finished && i < json_array_size(output->last_rows); i++)
        finished = sheet_add(&output->sheet, json_array_get(output->last_rows, i));
    sheet_flush(&output->sheet);
    print_legend(output);
    if (finished && summary_is_apart(output))
        finished = print_preamble(output->standard, FORMAT_TABLE, output->plan, false) &&
                   summary_print(&output->summary, output->standard, FORMAT_TABLE);
    else if (finished && output->summarise)
        finished = summary_print(&output->summary, output->stream, output->format);
    return (finished || fail_memory(error)) && check_stream(output, error) &&
           console_check_stream(output->standard, "standard output", error);
}

void output_close(Output *output)
{
    if (output->stream && output->stream != output->standard)
        fclose(output->stream);
    if (output->standard)
        fclose(output->standard);
    sheet_close(&output->sheet);
    summary_close(&output->summary);
    json_decref(output->waiting);
    json_decref(output->last_rows);
}
