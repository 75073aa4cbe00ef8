#include "check/strategy.h"

#include "base/machine.h"
#include "base/quantity.h"
#include "check/findings.h"
#include "puzzle/read/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A config in JSON. Its node limit is for a strategy that never gives up. */
typedef struct {
    Property property; /* which a fault in this stage refutes */
    const char *config;
} Stage;

static const Stage stages[] = {
    {PROPERTY_VALID_PATHS,
     "{\"node_limit\": 2000000, \"boards\": ["
     "{\"all\": true, \"size\": \"2x2\"}, {\"all\": true, \"size\": \"4x1\"},"
     "{\"random\": 2, \"size\": \"3x2\", \"depth\": [5, 10, 15, 20]},"
     "{\"random\": 2, \"size\": \"2x3\", \"depth\": [4, 9, 14], \"goal\": \"blank-first\"},"
     "{\"random\": 3, \"size\": \"3x3\", \"depth\": [1, 2, 6, 10, 14, 18], \"goal\": "
     "\"spiral\"}]}"},
    {PROPERTY_UNSOLVABLE_BOARDS, "{\"node_limit\": 20000, \"parity_check\": false, \"boards\": "
                                 "[\"2 3 1 0/\", \"2 1/3 0\", \"2 1 3/4 5 0\"]}"},
    {PROPERTY_DEPTH_LIMITS, "{\"node_limit\": 2000000, \"depth_limit\": [0, 7, 8, 11], \"boards\": "
                            "{\"random\": 6, \"size\": \"3x3\", \"depth\": 8}}"},
    {PROPERTY_STOPS_AT_LIMITS, "{\"runs\": [{\"node_limit\": 1000}, {\"time_limit\": 0.2}, "
                               "{\"time_limit\": 0.2, \"memory_limit\": \"1MB\"}],"
                               "\"boards\": {\"random\": 1, \"size\": \"5x5\"}}"},
};

typedef struct {
    json_t *report;
    Property property;
    double deadline;
    json_int_t boards;
    bool out_of_memory, broken;
} StrategyTest;

static void refute(StrategyTest *test, Property property, const json_t *record, const char *detail)
{
    Arena arena = {0};
    Error error;
    json_t *finding = finding_refute(test->report, property,
                                     (int)member_integer(record, "shortest"), "%s", detail);
    for (int i = 0; i < 2; i++) {
        Board board;
        test->out_of_memory |= !board_parse(member_text(record, i ? "goal" : "board"), (Size){0, 0},
                                            (Place){0}, &arena, &board, &error) ||
                               !finding_show(finding, board, i ? "goal" : "start");
    }
    arena_free(&arena);
}

static void judge_answer(StrategyTest *test, const json_t *record)
{
    json_int_t shortest = member_integer(record, "shortest"),
               length = member_integer(record, "length");
    const json_t *depth_limit = json_object_get(json_object_get(record, "settings"), "depth_limit");
    const char *status = member_text(record, "status");
    StringBuilder detail;
    if (member_flag(record, "optimal")) /* its review may claim more than its descriptor */
        test->out_of_memory |= !finding_begin(test->report, PROPERTY_OPTIMAL, true);
    if (length > shortest) {
        detail = string_format("it takes %lld moves where %lld will do", length, shortest);
        refute(test, PROPERTY_OPTIMAL, record, detail.text);
    } else if (member_integer(record, "lower_bound") > shortest) {
        detail = string_format("it proves a lower bound of %lld for a board at distance %lld",
                               member_integer(record, "lower_bound"), shortest);
        refute(test, test->property, record, detail.text);
    }
    if (strcmp(status, "solved") != 0 && strcmp(status, "unsupported") != 0 &&
        (json_is_null(depth_limit) || json_integer_value(depth_limit) >= shortest)) {
        detail = string_format("a board at distance %lld ends as %s: %s", shortest, status,
                               member_text(record, "message"));
        refute(test, PROPERTY_COMPLETE, record, detail.text);
        refute(test, PROPERTY_OPTIMAL, record, detail.text); /* or solving nothing would pass */
    }
}

static bool judge_record(json_t *record, const Outcome *outcome, void *context)
{
    StrategyTest *test = context;
    test->boards++;
    test->broken = outcome->lost || strcmp(member_text(record, "status"), "plugin_error") == 0;
    if (test->broken)
        refute(test, test->property, record, member_text(record, "message"));
    else if (test->property == PROPERTY_VALID_PATHS || test->property == PROPERTY_DEPTH_LIMITS)
        judge_answer(test, record);
    return !test->broken && !test->out_of_memory && machine_now() < test->deadline;
}

/* With --size or --goal, the first stage has boards of that puzzle. */
static bool choose_boards(const Checker *checker, json_t *config)
{
    Size size = checker->size.width ? checker->size : (Size){3, 3};
    psolve_tile tiles[MAX_CELLS];
    goal_tiles(checker->goal ? checker->goal : &(Goal){.kind = GOAL_BLANK_LAST}, size, tiles);
    char *goal = board_text((Board){size, tiles});
    bool chosen = member_set(config, "boards",
                             json_pack("{s:i, s:s, s:[i, i, i, i, i]}", "random", 4, "goal", goal,
                                       "depth", 0, 1, 2, 5, size_cells(size) <= 25 ? 10 : 6));
    free(goal);
    return chosen;
}

bool check_strategy(Checker *checker, const Choice *choice, json_t *report, Error *error)
{
    StrategyTest test = {report, .deadline = machine_now() + checker->seconds};
    test.out_of_memory = !finding_begin(report, PROPERTY_COMPLETE, choice->plugin->complete) ||
                         !finding_begin(report, PROPERTY_OPTIMAL, choice->plugin->optimal);
    for (size_t i = 0; !test.out_of_memory && i < sizeof stages / sizeof *stages; i++) {
        test.property = stages[i].property;
        json_t *config = json_loads(stages[i].config, 0, NULL);
        test.out_of_memory =
            !finding_begin(report, test.property, false) ||
            !member_set(config, "strategy", choice_for_config(choice)) ||
            !member_set(config, "time_limit", json_real(fmin(5, checker->seconds))) ||
            (i == 0 && (checker->size.width || checker->goal) && !choose_boards(checker, config));
        if (!run_experiment(checker, config, judge_record, &test, error))
            return !error->out_of_memory &&
                   (report_abort(report, error->text) || fail_memory(error));
        if (test.broken && i == 0)
            return report_abort(
                       report,
                       "it failed on an ordinary board, so the other tests were not made") ||
                   fail_memory(error);
        if (machine_now() >= test.deadline) {
            error_set(error, (Place){0}, "the tests did not finish within the time limit of %s",
                      format_seconds(checker->seconds).text);
            return report_abort(report, error->text) || fail_memory(error);
        }
    }
    return (!test.out_of_memory && member_set(report, "boards", json_integer(test.boards))) ||
           fail_memory(error);
}
