#include "runner/prepared_run.h"

#include "plugin/setup.h"
#include "puzzle/puzzle.h"
#include "search/blocks/blocks.h"

#include <stdlib.h>

void prepared_run_close(PreparedRun *prepared)
{
    instance_close(prepared->strategy);
    instance_close(prepared->heuristic);
    free(prepared->puzzle);
    *prepared = (PreparedRun){0};
}

static bool has_goal(const PreparedRun *prepared, Board goal)
{
    return prepared->puzzle &&
           board_equal(puzzle_board(prepared->puzzle, prepared->puzzle->goal), goal);
}

bool prepared_run_is_for(const PreparedRun *prepared, const Run *run, Board goal)
{
    return prepared->run == run && has_goal(prepared, goal);
}

static bool open_plugins(PreparedRun *prepared, SetupContext context)
{
    const Run *run = prepared->run;
    if (!prepared->puzzle)
        return conclude(&prepared->failure, STATUS_MEMORY_LIMIT, "out of memory");
    prepared->context = context;
    prepared->context.puzzle = prepared->puzzle;
    prepared->context.blocks = search_blocks_for(prepared->puzzle);
    if (run->heuristic.plugin && !prepared->heuristic &&
        !(prepared->heuristic =
              instance_open(&run->heuristic, &prepared->context, &prepared->failure)))
        return false;
    prepared->strategy = instance_open(&run->strategy, &prepared->context, &prepared->failure);
    return prepared->strategy != NULL;
}

void prepared_run_set_up(PreparedRun *prepared, const Run *run, Board goal, SetupContext context)
{
    if (!has_goal(prepared, goal)) {
        prepared_run_close(prepared);
        prepared->puzzle = puzzle_new(goal);
    }
    /* Runs that differ only in their settings share a heuristic, and its tables. */
    if (prepared->heuristic &&
        (prepared->run->heuristic.values != run->heuristic.values ||
         prepared->run->heuristic.plugin != run->heuristic.plugin ||
         prepared->run->settings.memory_limit != run->settings.memory_limit)) {
        instance_close(prepared->heuristic);
        prepared->heuristic = NULL;
    }
    instance_close(prepared->strategy);
    prepared->strategy = NULL;
    prepared->run = run;
    prepared->failed = !open_plugins(prepared, context);
}

void prepared_run_note_failure(PreparedRun *prepared, const Run *run, Board goal,
                               const Verdict *failure)
{
    prepared_run_close(prepared);
    *prepared =
        (PreparedRun){.puzzle = puzzle_new(goal), .run = run, .failed = true, .failure = *failure};
}

bool prepared_run_fill_problem(const PreparedRun *prepared, Problem *problem, Verdict *verdict)
{
    if (prepared->failed) {
        *verdict = prepared->failure;
        return false;
    }
    problem->puzzle = prepared->puzzle;
    problem->settings = &prepared->run->settings;
    problem->strategy = prepared->strategy;
    problem->heuristic = prepared->heuristic;
    return true;
}
