#include "results/record.h"

#include "base/json.h"
#include "base/machine.h"
#include "config/namesakes.h"
#include "puzzle/puzzle.h"
#include "search/verify.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The b for which 1 + b + ... + b^length is `generated`. `length` is at least 1. */
static double effective_branching(double generated, double length)
{
    if (generated <= length + 1)
        return 1;
    /* Newton's method on the logarithm of the sum, as a function of x = log b. That is convex, so
     * from a start above the root it falls steadily onto it. */
    double x = log(generated) / length, terms = length + 1;
    for (int round = 0; round < 100; round++) {
        double excess = length * x + log(expm1(-terms * x) / expm1(-x)) - log(generated);
        double step = excess / (length + terms / expm1(terms * x) - 1 / expm1(x));
        if (!(step > 1e-13 && step < x))
            break;
        x -= step;
    }
    return exp(x);
}

static bool describe_run(Recorder *recorder, const Run *run)
{
    if (recorder->run == run)
        return true;
    recorder_close(recorder);
    if (!recorder->machine[0])
        machine_describe(recorder->machine, sizeof recorder->machine);
    recorder->settings = run_settings_to_json(run, IN_FULL);
    recorder->plugins = json_object();
    if (!recorder->settings || !choice_add_hashes(&run->strategy, recorder->plugins) ||
        !choice_add_hashes(&run->heuristic, recorder->plugins) ||
        !choice_add_hashes(&recorder->plan->rules, recorder->plugins))
        return false;
    recorder->run = run;
    return true;
}

/* Takes over the text. */
static json_t *take_text(char *text)
{
    json_t *string = text ? json_string_nocheck(text) : NULL;
    free(text);
    return string;
}

static json_t *moves_to_json(const Outcome *outcome)
{
    if (outcome->names)
        return json_printable(outcome->names);
    char *letters = calloc(outcome->length + 1, 1);
    for (size_t i = 0; letters && i < outcome->length; i++)
        letters[i] = MOVE_LETTERS[outcome->moves[i]];
    return take_text(letters);
}

static json_t *count_if(bool known, uint64_t count)
{
    return known ? json_integer((json_int_t)count) : json_null();
}

static json_t *rounded(double number, double units)
{
    return json_real(round(number * units) / units);
}

/* Sums of the same costs in another order differ in their last digits, which are dropped. */
static json_t *cost_to_json(double cost)
{
    return isfinite(cost) ? json_plain_number(fabs(cost) < 1e6 ? round(cost * 1e9) / 1e9 : cost)
                          : json_null();
}

static bool add_label(json_t *record, const char *key, const Choice *choice)
{
    size_t length = namesakes_label_length(choice);
    return length == 0 || member_set(record, key, json_stringn(choice->label, length));
}

static json_t *goal_to_json(const Plan *plan, const Case *board)
{
    if (!plan->rules.plugin)
        return take_text(board_text(board->goal));
    return board->goals.count ? take_text(goals_text(board->goals, board->goal.size)) : json_null();
}

static bool add_identity(json_t *record, const Recorder *recorder, size_t job)
{
    const Plan *plan = recorder->plan;
    const Run *run = recorder->run;
    const Case *board = &recorder->board;
    const Plugin *heuristic = run->heuristic.plugin;
    Size size = board->start.size;
    return member_set(record, "schema", json_integer(RECORD_SCHEMA)) &&
           member_set(record, "version", json_string(PSOLVE_VERSION)) &&
           member_set(record, "machine", json_printable(recorder->machine)) &&
           member_set(record, "experiment", json_string(plan->hash)) &&
           member_set(record, "title", plan->title ? json_string(plan->title) : json_null()) &&
           member_set(record, "index", count_if(true, job)) &&
           member_set(record, "total", count_if(true, plan_job_count(plan))) &&
           member_set(record, "run", json_string(run->label)) &&
           member_set(record, "name", json_string(board->name)) &&
           member_set(record, "size", json_sprintf("%dx%d", size.width, size.height)) &&
           member_set(record, "board", take_text(board_text(board->start))) &&
           member_set(record, "goal", goal_to_json(plan, board)) &&
           member_set(record, "strategy", json_string(run->strategy.plugin->name)) &&
           member_set(record, "heuristic",
                      heuristic ? json_string(heuristic->name) : json_null()) &&
           add_label(record, "strategy_label", &run->strategy) &&
           add_label(record, "heuristic_label", &run->heuristic) &&
           member_set(record, "plugins", json_incref(recorder->plugins)) &&
           member_set(record, "settings", json_incref(recorder->settings));
}

static bool add_answer(json_t *record, const Case *board, const Outcome *outcome,
                       const Verdict *verdict)
{
    bool solved = verdict->status == STATUS_SOLVED, optimal = solved && outcome->optimal;
    bool has_bound = verdict->status != STATUS_UNSOLVABLE &&
                     verdict->status != STATUS_PLUGIN_ERROR && outcome->lower_bound >= 0 &&
                     isfinite(outcome->lower_bound);
    bool knows_shortest = optimal && !outcome->has_costs;
    uint64_t shortest = board->shortest >= 0 ? (uint64_t)board->shortest : outcome->length;
    double estimate = outcome->start_estimate;
    return member_set(record, "status",
                      json_string(choice_name(STATUS_NAMES, (int)verdict->status).text)) &&
           member_set(record, "message",
                      json_printable(
                          solved && !outcome_is_salvaged(outcome) ? NULL : verdict->reason.text)) &&
           member_set(record, "length", count_if(solved, outcome->length)) &&
           member_set(record, "moves", solved ? moves_to_json(outcome) : json_null()) &&
           member_set(record, "optimal", json_boolean(optimal)) &&
           member_set(record, "shortest",
                      count_if(knows_shortest || board->shortest >= 0, shortest)) &&
           member_set(record, "lower_bound",
                      has_bound ? cost_to_json(optimal ? outcome->cost : outcome->lower_bound)
                                : json_null()) &&
           member_set(record, "start_estimate",
                      estimate >= 0 ? json_plain_number(estimate) : json_null());
}

static bool add_effort(json_t *record, const Outcome *outcome, bool solved)
{
    const TreeCounts *tree = &outcome->tree;
    bool has_tree = outcome->has_tree;
    json_t *branching = solved && outcome->length > 0
                            ? rounded(effective_branching((double)outcome->counts.generated,
                                                          (double)outcome->length),
                                      1e6)
                            : json_null();
    bool added = member_set(record, "expanded", count_if(true, outcome->counts.expanded)) &&
                 member_set(record, "generated", count_if(true, outcome->counts.generated)) &&
                 member_set(record, "dropped", count_if(has_tree, tree->dropped)) &&
                 member_set(record, "reopened", count_if(has_tree, tree->reopened)) &&
                 member_set(record, "max_open", count_if(has_tree, tree->max_open)) &&
                 member_set(record, "max_stored", count_if(has_tree, tree->max_stored)) &&
                 member_set(record, "max_depth", count_if(has_tree, tree->max_depth));
    return member_set(record, "branching", branching) && added &&
           member_set(record, "seconds", rounded(outcome->seconds, 1e9)) &&
           member_set(record, "setup_seconds", rounded(outcome->setup_seconds, 1e9)) &&
           member_set(record, "peak_bytes", count_if(true, outcome->peak_bytes));
}

static json_t *event_to_json(const Event *event)
{
    json_t *object = json_object();
    if (member_set(object, "kind",
                   json_string_nocheck(choice_name(EVENT_NAMES, (int)event->kind).text)) &&
        member_set(object, "value", cost_to_json(event->value)) &&
        member_set(object, "expanded", count_if(true, event->counts.expanded)) &&
        member_set(object, "generated", count_if(true, event->counts.generated)) &&
        member_set(object, "seconds", rounded(event->seconds, 1e9)))
        return object;
    json_decref(object);
    return NULL;
}

static bool add_log(json_t *record, const Outcome *outcome, bool solved)
{
    const Log *log = &outcome->log;
    bool was_stopped = solved && outcome->stopped_by != STATUS_SOLVED;
    bool added =
        member_set(record, "cost", solved ? cost_to_json(outcome->cost) : json_null()) &&
        member_set(record, "stopped_by",
                   was_stopped
                       ? json_string(choice_name(STATUS_NAMES, (int)outcome->stopped_by).text)
                       : json_null()) &&
        member_set(record, "counters", json_object()) && member_set(record, "events", json_array());
    json_t *counters = json_object_get(record, "counters"),
           *events = json_object_get(record, "events");
    for (size_t i = 0; added && i < log->counter_count; i++)
        added =
            member_set(counters, log->counters[i].name, json_plain_number(log->counters[i].value));
    for (size_t i = 0; added && i < log->event_count; i++)
        added = json_array_append_new(events, event_to_json(&log->events[i])) == 0;
    return added;
}

static json_t *cheapest_to_json(const Recorder *recorder)
{
    const MoveCost *cost = recorder->plan->cost_of_cheapest;
    bool applies = recorder->board.cheapest > 0 && cost &&
                   cost_equal(cost, &recorder->run->settings.move_cost);
    return applies ? json_plain_number(recorder->board.cheapest) : json_null();
}

bool record_add_notated_moves(json_t *record, json_t *moves)
{
    bool added = member_set(record, "notated_moves", moves);
    for (int i = 0; added && i < 6; i++) { /* release 1's fields keep their columns in CSV */
        Name name = choice_name("cost|stopped_by|counters|events|popped|cheapest", i);
        json_t *value = json_incref(json_object_get(record, name.text));
        json_object_del(record, name.text);
        added = !value || member_set(record, name.text, value);
    }
    return added;
}

/* Here, where no plugin can have written over anything. False without memory. */
static bool verify_again(const Case *board, const Run *run, const Outcome *outcome,
                         Verdict *verdict)
{
    psolve_puzzle *puzzle = puzzle_new(board->goal);
    if (!puzzle)
        return false;
    verify_outcome(puzzle, board->start.tiles, outcome, run->settings.shared.depth_limit,
                   run->strategy.plugin, &(Replay){0}, verdict);
    free(puzzle);
    return true;
}

json_t *record_make(Recorder *recorder, size_t job, const Outcome *outcome)
{
    const Plan *plan = recorder->plan;
    const Run *run = plan_run_of(plan, job);
    plan_board_of(plan, job, &recorder->board);
    Verdict verdict = outcome->verdict;
    if (!plan->rules.plugin && !verify_again(&recorder->board, run, outcome, &verdict))
        return NULL;
    json_t *record = json_object();
    if (record && describe_run(recorder, run) && add_identity(record, recorder, job) &&
        add_answer(record, &recorder->board, outcome, &verdict) &&
        add_effort(record, outcome, verdict.status == STATUS_SOLVED) &&
        add_log(record, outcome, verdict.status == STATUS_SOLVED) &&
        member_set(record, "popped", count_if(outcome->has_tree, outcome->tree.popped)) &&
        member_set(record, "cheapest", cheapest_to_json(recorder)) &&
        (!plan->rules.plugin || member_set(record, "rules", choice_to_json(&plan->rules, IN_FULL))))
        return record;
    json_decref(record);
    return NULL;
}

void recorder_close(Recorder *recorder)
{
    json_decref(recorder->settings);
    json_decref(recorder->plugins);
    recorder->settings = recorder->plugins = NULL;
    recorder->run = NULL;
}

bool record_is_answer(const json_t *record)
{
    const char *status = member_text(record, "status"), *stop = member_text(record, "stopped_by");
    if (stop && strcmp(stop, "plugin_error") == 0)
        return false;
    return strcmp(status, "solved") == 0 || strcmp(status, "unsolvable") == 0 ||
           strcmp(status, "not_found") == 0;
}

double record_cost(const json_t *record)
{
    const json_t *cost = json_object_get(record, "cost");
    cost = cost ? cost : json_object_get(record, "length"); /* as in release 1 */
    return json_is_number(cost) ? json_number_value(cost) : INFINITY;
}
