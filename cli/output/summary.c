#include "output/summary.h"

#include "base/json.h"
#include "base/names.h"
#include "output/scale.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { STATUS_COUNT = STATUS_OTHER + 1 };

typedef struct {
    int32_t shortest;
    json_int_t statuses[STATUS_COUNT];
    double sums[MEAN_COUNT], counts[MEAN_COUNT];
} LengthTotals;

/* One run's, in order of length. */
typedef struct RunTotals {
    const char *label;
    LengthTotals *items;
    size_t count;
} RunTotals;

static bool add_to_group(Summary *summary, const Figures *record, int32_t shortest)
{
    RunTotals *groups = &summary->runs[record->run];
    size_t place = 0;
    while (place < groups->count && groups->items[place].shortest < shortest)
        place++;
    if (place == groups->count || groups->items[place].shortest != shortest) {
        LengthTotals *items =
            arena_extend(&summary->arena, groups->items, groups->count, sizeof *items);
        if (!items)
            return false;
        memmove(items + place + 1, items + place, (groups->count++ - place) * sizeof *items);
        items[place] = (LengthTotals){.shortest = shortest};
        groups->items = items;
    }
    LengthTotals *group = &groups->items[place];
    group->statuses[record->status]++;
    /* The figures of a search that was stopped say more of its limit than of its board. */
    for (int i = 0; i < MEAN_COUNT && record->status <= STATUS_NOT_FOUND; i++) {
        group->sums[i] += isnan(record->values[i]) ? 0 : record->values[i];
        group->counts[i] += !isnan(record->values[i]);
    }
    return true;
}

Figures figures_of(const json_t *record, size_t run, size_t board)
{
    int status = choice_index(STATUS_NAMES, member_text(record, "status"));
    const json_t *given = json_object_get(record, "shortest");
    Figures figures = {run, board, status < 0 ? STATUS_OTHER : status, SHORTEST_UNKNOWN};
    if (status == STATUS_UNSOLVABLE)
        figures.shortest = SHORTEST_NONE;
    else if (json_is_integer(given) && json_integer_value(given) >= 0)
        figures.shortest = (int32_t)fmin(json_number_value(given), SHORTEST_UNKNOWN);
    for (int i = 0; i < MEAN_COUNT; i++) {
        const json_t *value = json_object_get(record, choice_name(MEAN_NAMES, i).text);
        figures.values[i] = json_is_number(value) ? json_number_value(value) : NAN;
    }
    return figures;
}

bool summary_add(Summary *summary, const Figures *figures, const char *run_label)
{
    Arena *arena = &summary->arena;
    if (!summary->runs &&
        !(summary->runs = arena_allocate(arena, summary->run_count * sizeof(RunTotals))))
        return false;
    summary->has_costs |= islessgreater(figures->values[MEAN_COST], figures->values[MEAN_LENGTH]);
    RunTotals *groups = &summary->runs[figures->run];
    if (!groups->label && !(groups->label = arena_format(arena, "%s", run_label)))
        return false;
    if (summary->run_count == 1)
        return add_to_group(summary, figures, figures->shortest);

    if (!summary->shortest &&
        !(summary->shortest = arena_allocate(arena, summary->board_count * sizeof(uint32_t))))
        return false;
    uint32_t *known = &summary->shortest[figures->board];
    if (figures->shortest != SHORTEST_UNKNOWN && *known == 0)
        *known = (uint32_t)figures->shortest + 1;
    if (*known)
        return add_to_group(summary, figures, (int32_t)(*known - 1));
    Figures *pending =
        arena_extend(arena, summary->pending, summary->pending_count, sizeof *pending);
    if (pending) {
        summary->pending = pending;
        pending[summary->pending_count++] = *figures;
    }
    return pending != NULL;
}

static json_t *row_of(const LengthTotals *group, const char *run, bool for_people)
{
    json_int_t total = 0, stopped = 0, solved = group->statuses[STATUS_SOLVED];
    StringBuilder note = {0};
    for (int status = 0; status < STATUS_COUNT; status++) {
        json_int_t count = group->statuses[status];
        total += count;
        stopped += status > STATUS_NOT_FOUND ? count : 0;
        if (count > 0 && status >= STATUS_NOT_FOUND)
            string_append(&note, "%s%lld %s%s", note.text[0] ? ", " : "", count,
                          choice_name(STATUS_NAMES "|other", status).text,
                          status > STATUS_NOT_FOUND ? " (not in the means)" : "");
    }
    json_t *shortest = group->shortest < SHORTEST_UNKNOWN ? json_integer(group->shortest)
                       : for_people
                           ? json_string(group->shortest == SHORTEST_UNKNOWN ? "unknown" : "none")
                           : json_null();
    json_t *row = json_pack(
        "{s:s, s:o, s:I, s:o, s:I, s:I, s:I}", "run", run, "shortest", shortest, "total", total,
        "solved", for_people ? json_sprintf("%lld/%lld", solved, total) : json_integer(solved),
        "unsolvable", group->statuses[STATUS_UNSOLVABLE], "not_found",
        group->statuses[STATUS_NOT_FOUND], "stopped", stopped);
    bool made = !for_people || member_set(row, "note", json_string(note.text));
    for (int i = 0; i < MEAN_COUNT; i++)
        made =
            made && member_set(row, choice_name(MEAN_NAMES, i).text,
                               group->counts[i] > 0 ? json_real(group->sums[i] / group->counts[i])
                                                    : json_null());
    if (!made)
        json_decref(row);
    return made ? row : NULL;
}

/* NULL without memory. */
static json_t *summary_rows(Summary *summary, bool for_people)
{
    json_t *rows = json_array();
    bool made = rows != NULL;
    for (; made && summary->pending_count > 0; summary->pending++, summary->pending_count--) {
        uint32_t known = summary->shortest[summary->pending->board];
        made = add_to_group(summary, summary->pending,
                            known ? (int32_t)(known - 1) : SHORTEST_UNKNOWN);
    }
    for (size_t run = 0; summary->runs && run < summary->run_count; run++) {
        const RunTotals *groups = &summary->runs[run];
        for (size_t i = 0; made && i < groups->count; i++)
            made = json_array_append_new(rows,
                                         row_of(&groups->items[i], groups->label, for_people)) == 0;
    }
    if (!made)
        json_decref(rows);
    return made ? rows : NULL;
}

/* Turns the column's numbers into texts of one unit, which its heading then names. */
static bool put_in_one_unit(Column *column, json_t *rows, Arena *arena)
{
    Scale scale = {column->kind};
    for (size_t i = 0; i < json_array_size(rows); i++)
        scale_take(&scale,
                   json_number_value(json_object_get(json_array_get(rows, i), column->key)));
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i), *value = json_object_get(row, column->key);
        if (json_is_number(value) &&
            !member_set(row, column->key,
                        json_string(scale_text(&scale, json_number_value(value)).text)))
            return false;
    }
    column->kind = COLUMN_FIGURE;
    column->heading = arena_format(arena, "%s", scale_heading(&scale, column->heading).text);
    return column->heading != NULL;
}

bool summary_print(Summary *summary, FILE *stream, Format format)
{
    Column columns[] = {
        {"run", "run", COLUMN_SECTION},
        {"shortest", "shortest", COLUMN_COUNT},
        {"solved", "solved", COLUMN_FIGURE},
        {"length", "length", COLUMN_MEAN},
        {"cost", "cost", COLUMN_REAL},
        {"expanded", "expanded", COLUMN_MEAN},
        {"generated", "generated", COLUMN_MEAN},
        {"max_open", "max open", COLUMN_MEAN},
        {"seconds", "time", COLUMN_SECONDS},
        {"branching", "b*", COLUMN_RATIO},
        {"note", "", COLUMN_NOTE},
        {0},
    };
    if (!summary->has_costs)
        memmove(&columns[4], &columns[5], sizeof columns - 5 * sizeof *columns);
    json_t *rows = summary_rows(summary, format_is_for_people(format));
    bool printed = true;
    for (Column *column = columns; printed && column->key; column++)
        if (format_is_for_people(format) && column->kind >= COLUMN_MEAN && !column_is_text(column))
            printed = put_in_one_unit(column, rows, &summary->arena);
    printed = printed && sheet_print((Sheet){stream, format, columns}, rows,
                                     "Figures are means. b* is the effective branching factor.");
    json_decref(rows);
    return printed;
}

void summary_close(Summary *summary)
{
    arena_free(&summary->arena);
}
