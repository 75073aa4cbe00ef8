#include "results/merge.h"

#include "base/json.h"
#include "base/names.h"
#include "results/record.h"

#include <float.h>
#include <math.h>

#define OF_THE_LATER \
    "schema|version|title|run|strategy_label|heuristic_label|plugins|settings|stopped_by"

static int status_in(const json_t *record, const char *key)
{
    const char *name = member_text(record, key);
    return name ? choice_index(STATUS_NAMES, name) : -1;
}

static double number_or(const json_t *object, const char *key, double otherwise)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : otherwise;
}

double record_rank(const json_t *record)
{
    switch (status_in(record, "status")) {
    case STATUS_SOLVED:
        return record_cost(record);
    case STATUS_UNSOLVABLE:
        return DBL_MAX / 2;
    case STATUS_NOT_FOUND:
        return DBL_MAX;
    default:
        return INFINITY;
    }
}

bool bound_proves(double bound, double rank)
{
    return rank < INFINITY && fabs(bound - rank) <= 1e-9 * rank;
}

int record_stop(const json_t *record)
{
    const json_t *settings = json_object_get(record, "settings");
    int status = status_in(record, "status");
    if (status == STATUS_TIME_LIMIT || status == STATUS_NODE_LIMIT ||
        status == STATUS_MEMORY_LIMIT || status == STATUS_INTERRUPTED)
        return status;
    if (status != STATUS_SOLVED || member_flag(record, "optimal"))
        return -1;
    if (json_object_get(record, "stopped_by"))
        return status_in(record, "stopped_by");
    if (member_number(record, "generated") >= number_or(settings, "node_limit", INFINITY))
        return STATUS_NODE_LIMIT;
    bool was_late = member_number(record, "seconds") >= number_or(settings, "time_limit", INFINITY);
    return was_late ? STATUS_TIME_LIMIT : -1;
}

/* A field that the earlier record's release did not have is left empty. */
static bool take_answer(json_t *merged, const json_t *earlier, json_t *later)
{
    const char *key;
    json_t *value;
    json_object_foreach (later, key, value) {
        json_t *own = json_object_get(earlier, key);
        if (choice_index(OF_THE_LATER, key) < 0 &&
            !member_set(merged, key,
                        own                     ? json_incref(own)
                        : json_is_object(value) ? json_object()
                        : json_is_array(value)  ? json_array()
                                                : json_null()))
            return false;
    }
    if (!json_object_get(earlier, "notated_moves"))
        json_object_del(merged, "notated_moves");
    json_t *cost = json_object_get(earlier, json_object_get(earlier, "cost") ? "cost" : "length");
    return !cost || member_set(merged, "cost", json_incref(cost));
}

static bool note_proof(json_t *merged)
{
    /* `shortest` counts moves, so a proof about other costs says nothing of it. */
    const json_t *move_cost = json_object_get(json_object_get(merged, "settings"), "move_cost");
    bool counts_moves = !move_cost || (json_is_string(move_cost) &&
                                       names_match(json_string_value(move_cost), "unit"));
    bool gives_shortest = counts_moves && json_is_null(json_object_get(merged, "shortest"));
    return member_set(merged, "optimal", json_true()) &&
           member_set(merged, "stopped_by", json_null()) &&
           (!gives_shortest ||
            member_set(merged, "shortest", json_integer(member_integer(merged, "length"))));
}

json_t *record_merge(const json_t *earlier, json_t *later)
{
    bool is_better = record_rank(earlier) < record_rank(later);
    const json_t *best = is_better ? earlier : later, *other = is_better ? later : earlier;
    double rank = record_rank(best), bound = number_or(other, "lower_bound", NAN);
    /* A bound above a solution is false, and a board with no solution has no bound. */
    bool takes_bound = bound > number_or(best, "lower_bound", -1) &&
                       (bound < rank || bound_proves(bound, rank)) &&
                       status_in(best, "status") != STATUS_UNSOLVABLE;
    if (!is_better && !takes_bound)
        return json_incref(later);

    /* A later search that went wrong has left the earlier one as it was stopped. */
    int stop =
        record_stop(record_stop(later) < 0 && record_rank(later) == INFINITY ? earlier : later);
    json_t *merged = json_copy(later);
    bool made = merged && json_object_size(merged) == json_object_size(later) &&
                (!is_better || take_answer(merged, earlier, later)) &&
                (!takes_bound || member_set(merged, "lower_bound",
                                            json_incref(json_object_get(other, "lower_bound"))));
    if (made && (member_flag(merged, "optimal") ||
                 bound_proves(number_or(merged, "lower_bound", NAN), rank)))
        made = note_proof(merged);
    else if (made && stop >= 0 && status_in(merged, "status") == STATUS_SOLVED)
        made = member_set(merged, "stopped_by", json_string(choice_name(STATUS_NAMES, stop).text));
    if (made)
        return merged;
    json_decref(merged);
    return NULL;
}
