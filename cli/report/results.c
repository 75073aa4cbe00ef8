#include "report/results.h"

#include "base/array.h"
#include "base/hash.h"
#include "base/json.h"
#include "base/quantity.h"
#include "base/text.h"
#include "puzzle/read/words.h"

#include <math.h>
#include <stdlib.h>

/* Paths are left out once they come to this many moves, so that the page still opens. */
enum { MAX_LETTERS = 20000000 };

/* ---- Adding ---- */

static bool begin(Results *results, const json_t *record)
{
    results->about =
        json_pack("{s:s, s:o, s:I, s:[], s:[]}", "experiment", member_text(record, "experiment"),
                  "title", json_printable(member_text(record, "title")), "total",
                  member_integer(record, "total"), "versions", "machines");
    results->runs = json_array();
    results->boards = json_array();
    results->numbers = json_object();
    return results->about && results->runs && results->boards && results->numbers;
}

static bool add_once(json_t *list, json_t *value)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_equal(json_array_get(list, i), value))
            return true;
    return !json_is_string(value) || json_array_append(list, value) == 0;
}

/* The place in the list of what these members of the record identify. It is the list's length if
 * that is new. SIZE_MAX without memory. */
static size_t place_of(Results *results, const json_t *list, const json_t *record,
                       const char *const *members)
{
    char key[17];
    uint64_t hash = 0;
    for (; *members; members++)
        hash = hash_text(hash_text(hash, *members), member_text(record, *members));
    hash_format(hash, key);
    if (!json_object_get(results->numbers, key) &&
        !member_set(results->numbers, key, json_integer((json_int_t)json_array_size(list))))
        return SIZE_MAX;
    return (size_t)member_integer(results->numbers, key);
}

static bool add_board(Results *results, const json_t *record, Place place, Error *error)
{
    Board start, goal;
    Arena arena = {0};
    bool valid =
        board_parse(member_text(record, "board"), (Size){0, 0}, place, &arena, &start, error) &&
        board_parse(member_text(record, "goal"), start.size, place, &arena, &goal, error);
    char *texts[] = {valid ? board_text(start) : NULL, valid ? board_text(goal) : NULL};
    valid = valid && (json_array_append_new(results->boards,
                                            json_pack("{s:o, s:s, s:s}", "name",
                                                      json_printable(member_text(record, "name")),
                                                      "board", texts[0], "goal", texts[1])) == 0 ||
                      fail_memory(error));
    free(texts[0]);
    free(texts[1]);
    arena_free(&arena);
    return valid;
}

static bool add_run(Results *results, const json_t *record)
{
    return json_array_append_new(results->runs,
                                 json_pack("{s:o, s:O, s:O}", "label",
                                           json_printable(member_text(record, "run")), "settings",
                                           json_object_get(record, "settings"), "plugins",
                                           json_object_get(record, "plugins"))) == 0;
}

static bool keep_text(Results *results, const char *text, const char **kept)
{
    return !text || (*kept = arena_text(&results->arena, text, strlen(text)));
}

static bool add_row(Results *results, const json_t *record, size_t run, size_t board)
{
    if (!array_reserve(results->rows, results->capacity, results->count + 1))
        return false;
    const json_t *bound = json_object_get(record, "lower_bound");
    const char *moves = member_text(record, "moves");
    size_t letters = moves ? strlen(moves) : 0;
    bool keeps_moves = results->letters + letters <= MAX_LETTERS;
    results->letters += keeps_moves ? letters : 0;
    Row *row = &results->rows[results->count];
    *row = (Row){(size_t)member_integer(record, "index"), results->count++,
                 figures_of(record, run, board), .optimal = member_flag(record, "optimal"),
                 .lower_bound = json_is_number(bound) ? json_number_value(bound) : NAN};
    return keep_text(results, member_text(record, "status"), &row->status) &&
           keep_text(results, member_text(record, "message"), &row->message) &&
           keep_text(results, keeps_moves ? moves : NULL, &row->moves);
}

bool results_add(Results *results, const json_t *record, Place place, Error *error)
{
    if (!results->about && !begin(results, record))
        return fail_memory(error);
    if (strcmp(member_text(record, "experiment"), member_text(results->about, "experiment")) != 0 ||
        member_integer(record, "total") != member_integer(results->about, "total"))
        return fail_at(error, place,
                       "this record is of another experiment than those before it; a report is of "
                       "one experiment");
    size_t run = place_of(results, results->runs, record, (const char *[]){"run", NULL});
    size_t board =
        place_of(results, results->boards, record, (const char *[]){"name", "board", "goal", NULL});
    if (board == json_array_size(results->boards) && !add_board(results, record, place, error))
        return false;
    return (run != SIZE_MAX && board != SIZE_MAX &&
            (run < json_array_size(results->runs) || add_run(results, record)) &&
            add_once(json_object_get(results->about, "versions"),
                     json_object_get(record, "version")) &&
            add_once(json_object_get(results->about, "machines"),
                     json_object_get(record, "machine")) &&
            add_row(results, record, run, board)) ||
           fail_memory(error);
}

/* ---- Settling ---- */

static int by_index(const void *first, const void *second)
{
    const Row *a = first, *b = second;
    return a->index != b->index ? (a->index < b->index ? -1 : 1) : a->arrival < b->arrival ? -1 : 1;
}

/* Numbers the runs, or else the boards, in the order in which the rows first have them. */
static bool renumber(Results *results, bool runs)
{
    json_t **list = runs ? &results->runs : &results->boards, *ordered = json_array();
    size_t *numbers =
        arena_allocate(&results->arena, json_array_size(*list) * sizeof *numbers); /* plus 1 */
    bool made = ordered && numbers;
    for (Row *row = results->rows; made && row < results->rows + results->count; row++) {
        size_t *number = runs ? &row->figures.run : &row->figures.board;
        if (!numbers[*number]) {
            made = json_array_append(ordered, json_array_get(*list, *number)) == 0;
            numbers[*number] = json_array_size(ordered);
        }
        *number = numbers[*number] - 1;
    }
    json_decref(*list);
    *list = ordered;
    return made;
}

bool results_settle(Results *results)
{
    qsort(results->rows, results->count, sizeof(Row), by_index);
    size_t kept = 0;
    for (size_t i = 0; i < results->count; i++)
        if (i + 1 == results->count || results->rows[i + 1].index != results->rows[i].index)
            results->rows[kept++] = results->rows[i];
    results->count = kept;

    bool made = renumber(results, true) && renumber(results, false);
    Summary summary = {json_array_size(results->runs), json_array_size(results->boards)};
    for (const Row *row = results->rows; made && row < results->rows + kept; row++)
        made = summary_add(&summary, &row->figures, results_run_label(results, row->figures.run));
    results->summary = made ? summary_rows(&summary, false) : NULL;
    summary_close(&summary);
    return results->summary != NULL;
}

/* ---- Gaps ---- */

static int against_index(const void *index, const void *row)
{
    size_t a = *(const size_t *)index, b = ((const Row *)row)->index;
    return (a > b) - (a < b);
}

static bool has_index(const Results *results, size_t index)
{
    return bsearch(&index, results->rows, results->count, sizeof(Row), against_index) != NULL;
}

/* Whether the rows are whole shards, of that many. */
static bool are_shards(const Results *results, size_t total, size_t parts)
{
    for (const Row *row = results->rows; row < results->rows + results->count; row++)
        if ((row->index >= parts && !has_index(results, row->index - parts)) ||
            (row->index + parts < total && !has_index(results, row->index + parts)))
            return false;
    return true;
}

StringBuilder results_gaps(const Results *results)
{
    enum { MOST_NAMED = 12, MOST_SHARDS = 10000 };
    size_t total = (size_t)member_integer(results->about, "total"), next = 0, parts = 2;
    StringBuilder gaps = {0};
    if (results->count == total)
        return gaps;
    string_append(&gaps, "%s of %s records %s missing: index",
                  format_count(total - results->count).text, format_count(total).text,
                  total - results->count == 1 ? "is" : "are");
    for (size_t i = 0, named = 0; i <= results->count && named <= MOST_NAMED; i++) {
        size_t end = i < results->count ? results->rows[i].index : total;
        if (next < end && named++ < MOST_NAMED)
            string_append(&gaps, next + 1 < end ? "%s %zu-%zu" : "%s %zu", named > 1 ? "," : "",
                          next, end - 1);
        else if (next < end)
            string_append(&gaps, " and more");
        next = end + 1;
    }

    while (parts <= total / 2 && parts < MOST_SHARDS && !are_shards(results, total, parts))
        parts++;
    for (size_t part = 0, named = 0; parts <= total / 2 && parts < MOST_SHARDS && part < parts;
         part++)
        if (!has_index(results, part) && named++ <= MOST_NAMED)
            string_append(&gaps,
                          named > MOST_NAMED ? " and more"
                          : named > 1        ? ", %zu/%zu"
                                             : "; that is --shard %zu/%zu",
                          part + 1, parts);
    return gaps;
}

const char *results_run_label(const Results *results, size_t run)
{
    return member_text(json_array_get(results->runs, run), "label");
}

void results_close(Results *results)
{
    json_t *parts[] = {results->about, results->runs, results->boards, results->numbers,
                       results->summary};
    for (size_t i = 0; i < sizeof parts / sizeof(json_t *); i++)
        json_decref(parts[i]);
    free(results->rows);
    arena_free(&results->arena);
}
