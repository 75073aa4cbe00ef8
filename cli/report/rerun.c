#include "report/rerun.h"

#include "base/json.h"
#include "runner/trial.h"
#include "support/program.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NODES = 500, MOST_SEARCHES = 24, MOST_BOARD_TEXT = 200 /* as for 8x8 */ };

static bool is_small(const Results *results, const Row *row)
{
    const Figures *figures = &row->figures;
    return (figures->status <= STATUS_NOT_FOUND || figures->status == STATUS_NODE_LIMIT) &&
           !isnan(figures->values[MEAN_MAX_OPEN]) &&
           figures->values[MEAN_GENERATED] <= MOST_NODES &&
           strlen(member_text(json_array_get(results->boards, figures->board), "board")) <=
               MOST_BOARD_TEXT;
}

/* ---- Layout ---- */

static bool read_places(FILE *plain, json_t *places)
{
    char line[256], *end;
    for (rewind(plain); fgets(line, sizeof line, plain);) {
        if (strncmp(line, "node ", 5) != 0)
            continue;
        size_t number = strtoul(line + 5, &end, 10);
        double x = strtod(end, &end), y = strtod(end, NULL);
        if (json_array_set_new(places, number - 1, json_pack("[f, f]", x, -y)) != 0)
            return false;
    }
    return true;
}

static json_t *lay_out(const json_t *nodes, Error *error)
{
    FILE *graph = program_new_file(error), *plain = graph ? program_new_file(error) : NULL;
    json_t *places = plain ? json_array() : NULL;
    bool made = places != NULL;
    if (made)
        fputs("digraph { ordering=out nodesep=0.18 ranksep=0.3 node [shape=box width=1 height=1 "
              "fixedsize=true label=\"\"]\n",
              graph);
    for (size_t number = 1; made && number <= json_array_size(nodes); number++) {
        json_int_t parent = member_integer(json_array_get(nodes, number - 1), "parent");
        fprintf(graph, "%.0lld%s%zu\n", parent, parent ? " -> " : "", number);
        made = json_array_append_new(places, json_null()) == 0;
    }
    if (plain && !made)
        fail_memory(error);
    made = made && fputs("}\n", graph) >= 0 &&
           program_run(graphviz, (const char *[]){"-Tplain", NULL}, graph, plain, error) &&
           (read_places(plain, places) || fail_memory(error));
    if (graph)
        fclose(graph);
    if (plain)
        fclose(plain);
    if (!made)
        json_decref(places);
    return made ? places : NULL;
}

/* ---- Running again ---- */

typedef struct {
    const Row *row;
    json_t *history;
    bool agrees;
} Rerun;

static bool compare(json_t *record, const Outcome *outcome, void *context)
{
    Rerun *rerun = context;
    const Row *row = rerun->row;
    const char *moves = member_text(record, "moves");
    rerun->agrees = strcmp(member_text(record, "status"), row->status) == 0 &&
                    member_number(record, "expanded") == row->figures.values[MEAN_EXPANDED] &&
                    member_number(record, "generated") == row->figures.values[MEAN_GENERATED] &&
                    (!moves || !row->moves || strcmp(moves, row->moves) == 0);
    rerun->history = json_incref(outcome->history);
    return true;
}

/* Returns why it cannot be shown, or NULL. */
static const char *run_again(const Results *results, const PlanRequest *request, Rerun *rerun)
{
    const json_t *board = json_array_get(results->boards, rerun->row->figures.board);
    json_t *settings = json_copy(
        json_object_get(json_array_get(results->runs, rerun->row->figures.run), "settings"));
    char *text = json_text(settings);
    /* Someone else's results must not make psolve load a file of their choice. */
    bool is_safe = text && !strchr(text, '/') &&
                   member_set(settings, "time_limit", json_integer(5)) &&
                   member_set(settings, "setup_time_limit", json_integer(30));
    free(text);
    Error ignored;
    Trial trial = {*request, true, compare, rerun};
    trial.request.path = "";
    trial.request.document = NULL;
    bool ran =
        is_safe && trial_run(&trial,
                             json_pack("{s:s, s:s, s:[O]}", "board", member_text(board, "board"),
                                       "goal", member_text(board, "goal"), "runs", settings),
                             &ignored);
    json_decref(settings);
    return !is_safe         ? "its settings name a path"
           : !ran           ? "a plugin of it is gone"
           : !rerun->agrees ? "it no longer gives the same result"
                            : NULL;
}

static bool add_search(const Results *results, const Row *row, const PlanRequest *request,
                       json_t *steps, Error *error)
{
    Rerun rerun = {row};
    const char *obstacle = run_again(results, request, &rerun);
    json_t *nodes = json_object_get(rerun.history, "nodes"), *places = NULL;
    bool added = true;
    if (obstacle)
        added = member_set(json_object_get(steps, "left_out"),
                           results_run_label(results, row->figures.run), json_string(obstacle)) ||
                fail_memory(error);
    else if (json_array_size(nodes) > 0)
        added = (places = lay_out(nodes, error)) &&
                (json_array_append_new(json_object_get(steps, "searches"),
                                       json_pack("{s:I, s:O, s:o}", "row",
                                                 (json_int_t)(row - results->rows), "history",
                                                 rerun.history, "places", places)) == 0 ||
                 fail_memory(error));
    json_decref(rerun.history);
    return added;
}

/* The board on which most runs were small, and of those the one with most to see. */
static size_t take_best_board(double *merits, size_t count)
{
    size_t best = 0;
    for (size_t board = 1; board < count; board++)
        best = merits[board] > merits[best] ? board : best;
    if (merits[best] == 0)
        return SIZE_MAX;
    merits[best] = 0;
    return best;
}

json_t *rerun_small_searches(const Results *results, const PlanRequest *request, Error *error)
{
    const Row *end = results->rows + results->count;
    size_t count = json_array_size(results->boards), tried = 0;
    double *merits = calloc(count, sizeof *merits);
    json_t *steps = json_pack("{s:[], s:{}}", "searches", "left_out");
    bool made = (merits && steps) || fail_memory(error);
    for (const Row *row = results->rows; made && row < end; row++)
        if (is_small(results, row))
            merits[row->figures.board] += 1e9 + row->figures.values[MEAN_GENERATED];
    for (size_t board;
         made && tried < MOST_SEARCHES && (board = take_best_board(merits, count)) != SIZE_MAX;)
        for (const Row *row = results->rows; made && row < end; row++)
            if (row->figures.board == board && is_small(results, row) && tried++ < MOST_SEARCHES)
                made = add_search(results, row, request, steps, error);
    free(merits);
    if (!made)
        json_decref(steps);
    return made ? steps : NULL;
}
