#include "results/audit.h"

#include "base/json.h"

#include <stdlib.h>
#include <string.h>

enum { BEST, CLAIM, MAX_REPORTED = 10 };

static void report(Audit *audit, const json_t *record, const StringBuilder *message)
{
    if (++audit->false_claims <= MAX_REPORTED)
        remark(audit->remarks, "error", (Place){0}, "%s: %s", member_text(record, "name"),
               message->text);
    else if (audit->false_claims == MAX_REPORTED + 1)
        remark(audit->remarks, "error", (Place){0}, "there are more false claims, not shown");
}

static void name_claimant(const Run *run, StringBuilder *message)
{
    if (run->heuristic.plugin)
        string_append(message, "heuristic '%s' is not admissible, or ",
                      run->heuristic.plugin->name);
    string_append(message, "strategy '%s' is not optimal", run->strategy.plugin->name);
}

static void check_against_input(Audit *audit, const json_t *record, const Run *run)
{
    const json_t *shortest = json_object_get(record, "shortest"),
                 *length = json_object_get(record, "length");
    json_int_t stated = json_integer_value(shortest), found = json_integer_value(length);
    StringBuilder message;
    if (!json_is_integer(shortest))
        return;
    if (strcmp(member_text(record, "status"), "unsolvable") == 0) {
        message = string_format(
            "the input's `shortest` of %lld is false for this goal: it is unsolvable", stated);
    } else if (json_is_integer(length) && found < stated) {
        message = string_format("the input's `shortest` of %lld is false: '%s' solved it in %lld",
                                stated, run->label, found);
    } else if (member_flag(record, "optimal") && found > stated) {
        message = string_format(
            "'%s' calls %lld moves optimal, but the input's `shortest` is %lld; if that is right, ",
            run->label, found, stated);
        name_claimant(run, &message);
    } else if (member_integer(record, "lower_bound") > stated) {
        message = string_format(
            "'%s' proves a lower bound of %lld, but the input's `shortest` is %lld; if that "
            "is right, ",
            run->label, member_integer(record, "lower_bound"), stated);
        name_claimant(run, &message);
    } else {
        return;
    }
    report(audit, record, &message);
}

static void refute(Audit *audit, const json_t *record, KnownLength claim, KnownLength best)
{
    const Run *runs = audit->plan->runs;
    StringBuilder message = string_format(
        claim.is_optimal ? "'%s' calls %u moves optimal, but '%s' found %u; so "
                         : "'%s' proves a lower bound of %u, but '%s' found %u; so ",
        runs[claim.run].label, claim.length - 1, runs[best.run].label, best.length - 1);
    name_claimant(&runs[claim.run], &message);
    report(audit, record, &message);
}

bool audit_record(Audit *audit, const json_t *record, Error *error)
{
    const Plan *plan = audit->plan;
    size_t job = (size_t)member_integer(record, "index"), boards = plan->boards.count;
    check_against_input(audit, record, plan_run_of(plan, job));
    if (plan->run_count == 1)
        return true;
    if (!audit->boards && !(audit->boards = calloc(boards, sizeof *audit->boards)))
        return fail_memory(error);

    KnownLength *known = audit->boards[job % boards];
    KnownLength found = {(uint32_t)member_integer(record, "length") + 1, (uint32_t)(job / boards),
                         member_flag(record, "optimal")},
                claim = found;
    if (!found.is_optimal)
        claim.length = (uint32_t)member_integer(record, "lower_bound") + 1;
    if (json_is_integer(json_object_get(record, "length")) &&
        (!known[BEST].length || found.length < known[BEST].length))
        known[BEST] = found;

    uint32_t best = known[BEST].length ? known[BEST].length : UINT32_MAX;
    if (known[CLAIM].length > best) {
        refute(audit, record, known[CLAIM], known[BEST]);
        known[CLAIM].length = 0;
    }
    if (claim.length > best)
        refute(audit, record, claim, known[BEST]);
    else if (claim.length > known[CLAIM].length)
        known[CLAIM] = claim;
    return true;
}

void audit_close(Audit *audit)
{
    free(audit->boards);
}
