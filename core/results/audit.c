#include "results/audit.h"

#include "base/json.h"
#include "results/record.h"

#include <math.h>
#include <string.h>

enum { MAX_REPORTED = 10 };

/* A solution or a lower bound. */
typedef struct {
    double cost;
    uint32_t run;
    bool exists, is_optimal;
} Statement;

typedef struct Known {
    Statement best, claim; /* the cheapest solution, and the greatest lower bound */
} Known;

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
    bool claims_length = run->settings.move_cost.kind == COST_UNIT;
    StringBuilder message;
    if (!json_is_integer(shortest))
        return;
    if (strcmp(member_text(record, "status"), "unsolvable") == 0) {
        message = string_format(
            "the input's `shortest` of %lld is false for this goal: it is unsolvable", stated);
    } else if (json_is_integer(length) && found < stated) {
        message = string_format("the input's `shortest` of %lld is false: '%s' solved it in %lld",
                                stated, run->label, found);
    } else if (claims_length && member_flag(record, "optimal") && found > stated) {
        message = string_format(
            "'%s' calls %lld moves optimal, but the input's `shortest` is %lld; if that is right, ",
            run->label, found, stated);
        name_claimant(run, &message);
    } else if (claims_length && member_integer(record, "lower_bound") > stated) {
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

static void refute(Audit *audit, const json_t *record, Statement claim, Statement best)
{
    const Run *runs = audit->plan->runs;
    bool has_costs = runs[claim.run].settings.move_cost.kind != COST_UNIT;
    StringBuilder message = string_format(!claim.is_optimal ? "'%s' proves a lower bound of %.12g"
                                          : has_costs       ? "'%s' calls a cost of %.12g optimal"
                                                            : "'%s' calls %.12g moves optimal",
                                          runs[claim.run].label, claim.cost);
    string_append(&message, ", but '%s' found %.12g; so ", runs[best.run].label, best.cost);
    name_claimant(&runs[claim.run], &message);
    report(audit, record, &message);
}

/* NULL without memory. */
static Known *known_under_cost_of(Audit *audit, size_t run)
{
    const Plan *plan = audit->plan;
    if (!audit->known &&
        !(audit->known = arena_allocate(&audit->arena, plan->run_count * sizeof(Known *))))
        return NULL;
    for (size_t other = 0; !audit->known[run] && other < plan->run_count; other++)
        if (cost_equal(&plan->runs[run].settings.move_cost, &plan->runs[other].settings.move_cost))
            audit->known[run] = audit->known[other];
    if (!audit->known[run])
        audit->known[run] = arena_allocate(&audit->arena, plan->boards.count * sizeof(Known));
    return audit->known[run];
}

/* Records round their costs. */
static bool contradicts(Statement best, Statement claim)
{
    return best.exists && psolve_is_less(best.cost + 1e-8, claim.cost);
}

bool audit_record(Audit *audit, const json_t *record, Error *error)
{
    const Plan *plan = audit->plan;
    size_t job = (size_t)member_integer(record, "index"), boards = plan->boards.count;
    check_against_input(audit, record, plan_run_of(plan, job));
    if (plan->run_count == 1)
        return true;
    Known *known = known_under_cost_of(audit, job / boards);
    if (!known)
        return fail_memory(error);
    known += job % boards;

    Statement found = {record_cost(record), (uint32_t)(job / boards), isfinite(record_cost(record)),
                       member_flag(record, "optimal")},
              claim = found;
    if (!found.is_optimal)
        claim.cost = member_number(record, "lower_bound");
    if (found.exists && (!known->best.exists || found.cost < known->best.cost))
        known->best = found;
    if (contradicts(known->best, known->claim)) {
        refute(audit, record, known->claim, known->best);
        known->claim.cost = 0;
    }
    if (contradicts(known->best, claim))
        refute(audit, record, claim, known->best);
    else if (claim.cost > known->claim.cost)
        known->claim = claim;
    return true;
}

void audit_close(Audit *audit)
{
    arena_free(&audit->arena);
}
