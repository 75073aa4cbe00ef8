#include "output/summary.h"

#include "base/json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The members of a record that are averaged. */
#define MEANS "length|expanded|generated|max_open|seconds|branching"
enum { MEAN_COUNT = 6, STATUS_COUNT = STATUS_INTERRUPTED + 1 };

/* Groups that have no length, which sort last. */
enum { UNKNOWN = INT32_MAX - 1, UNSOLVABLE = INT32_MAX };

typedef struct Pending {
    size_t job;
    Status status;
    double values[MEAN_COUNT]; /* NAN where the record has null */
} Pending;

typedef struct {
    int32_t shortest;
    json_int_t statuses[STATUS_COUNT];
    double sums[MEAN_COUNT], counts[MEAN_COUNT];
} Group;

/* One run's, in order of length. */
typedef struct Groups {
    Group *items;
    size_t count;
} Groups;

static bool add_to_group(Summary *summary, const Pending *record, int32_t shortest)
{
    Groups *groups = &summary->runs[record->job / summary->plan->boards.count];
    size_t place = 0;
    while (place < groups->count && groups->items[place].shortest < shortest)
        place++;
    if (place == groups->count || groups->items[place].shortest != shortest) {
        Group *items = arena_extend(&summary->arena, groups->items, groups->count, sizeof *items);
        if (!items)
            return false;
        memmove(items + place + 1, items + place, (groups->count++ - place) * sizeof *items);
        items[place] = (Group){.shortest = shortest};
        groups->items = items;
    }
    Group *group = &groups->items[place];
    group->statuses[record->status]++;
    /* The figures of a search that was stopped say more of its limit than of its board. */
    for (int i = 0; i < MEAN_COUNT && record->status <= STATUS_NOT_FOUND; i++) {
        group->sums[i] += isnan(record->values[i]) ? 0 : record->values[i];
        group->counts[i] += !isnan(record->values[i]);
    }
    return true;
}

bool summary_add(Summary *summary, const json_t *record)
{
    const Plan *plan = summary->plan;
    Arena *arena = &summary->arena;
    if (!summary->runs &&
        !(summary->runs = arena_allocate(arena, plan->run_count * sizeof(Groups))))
        return false;
    Pending entry = {.job = (size_t)member_integer(record, "index"),
                     .status = (Status)choice_index(STATUS_NAMES, member_text(record, "status"))};
    for (int i = 0; i < MEAN_COUNT; i++) {
        const json_t *value = json_object_get(record, choice_name(MEANS, i).text);
        entry.values[i] = json_is_number(value) ? json_number_value(value) : NAN;
    }
    const json_t *given = json_object_get(record, "shortest");
    int32_t shortest = entry.status == STATUS_UNSOLVABLE ? UNSOLVABLE
                       : json_is_integer(given) ? (int32_t)fmin(json_number_value(given), UNKNOWN)
                                                : UNKNOWN;
    if (plan->run_count == 1)
        return add_to_group(summary, &entry, shortest);

    if (!summary->shortest &&
        !(summary->shortest = arena_allocate(arena, plan->boards.count * sizeof(uint32_t))))
        return false;
    uint32_t *known = &summary->shortest[entry.job % plan->boards.count];
    if (shortest != UNKNOWN && *known == 0)
        *known = (uint32_t)shortest + 1;
    if (*known)
        return add_to_group(summary, &entry, (int32_t)(*known - 1));
    summary->pending = arena_extend(arena, summary->pending, summary->pending_count, sizeof entry);
    if (summary->pending)
        summary->pending[summary->pending_count++] = entry;
    return summary->pending != NULL;
}

static json_t *row_of(const Group *group, const char *run, bool for_people)
{
    json_int_t total = 0, stopped = 0, solved = group->statuses[STATUS_SOLVED];
    Error note = {0};
    for (int status = 0; status < STATUS_COUNT; status++) {
        json_int_t count = group->statuses[status];
        total += count;
        stopped += status > STATUS_NOT_FOUND ? count : 0;
        if (count > 0 && status >= STATUS_NOT_FOUND)
            error_append(&note, "%s%lld %s%s", note.text[0] ? ", " : "", count,
                         choice_name(STATUS_NAMES, status).text,
                         status > STATUS_NOT_FOUND ? " (not in the means)" : "");
    }
    json_t *shortest = group->shortest < UNKNOWN ? json_integer(group->shortest)
                       : for_people ? json_string(group->shortest == UNKNOWN ? "unknown" : "none")
                                    : json_null();
    json_t *row = json_pack(
        "{s:s, s:o, s:I, s:o, s:I, s:I, s:I}", "run", run, "shortest", shortest, "total", total,
        "solved", for_people ? json_sprintf("%lld/%lld", solved, total) : json_integer(solved),
        "unsolvable", group->statuses[STATUS_UNSOLVABLE], "not_found",
        group->statuses[STATUS_NOT_FOUND], "stopped", stopped);
    bool made = !for_people || member_set(row, "note", json_string(note.text));
    for (int i = 0; i < MEAN_COUNT; i++)
        made =
            made && member_set(row, choice_name(MEANS, i).text,
                               group->counts[i] > 0 ? json_real(group->sums[i] / group->counts[i])
                                                    : json_null());
    if (!made)
        json_decref(row);
    return made ? row : NULL;
}

bool summary_print(Summary *summary, FILE *stream, Format format)
{
    static const Column columns[] = {
        {"run", "run", COLUMN_SECTION},
        {"shortest", "shortest", COLUMN_COUNT},
        {"solved", "solved", COLUMN_FIGURE},
        {"length", "length", COLUMN_MEAN},
        {"expanded", "expanded", COLUMN_MEAN},
        {"generated", "generated", COLUMN_MEAN},
        {"max_open", "max open", COLUMN_MEAN},
        {"seconds", "time", COLUMN_SECONDS},
        {"branching", "b*", COLUMN_RATIO},
        {"note", "", COLUMN_NOTE},
        {0},
    };
    const Plan *plan = summary->plan;
    bool printed = true;
    for (size_t i = 0; printed && i < summary->pending_count; i++) {
        uint32_t known = summary->shortest[summary->pending[i].job % plan->boards.count];
        printed =
            add_to_group(summary, &summary->pending[i], known ? (int32_t)(known - 1) : UNKNOWN);
    }
    Sheet sheet = {.stream = stream, .format = format, .columns = columns};
    for (size_t run = 0; summary->runs && run < plan->run_count; run++) {
        for (size_t i = 0; printed && i < summary->runs[run].count; i++) {
            json_t *row = row_of(&summary->runs[run].items[i], plan->runs[run].label,
                                 format_is_for_people(format));
            printed = sheet_add(&sheet, row);
            json_decref(row);
        }
    }
    sheet_flush(&sheet);
    sheet_close(&sheet);
    if (format_is_for_people(format))
        fputs("\nFigures are means. b* is the effective branching factor.\n", stream);
    return printed;
}

void summary_close(Summary *summary)
{
    arena_free(&summary->arena);
}
