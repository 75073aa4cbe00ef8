#include "experiment/executor.h"

#include "base/machine.h"
#include "puzzle/parity.h"
#include "puzzle/puzzle.h"

#include <stdlib.h>

static void enter(const Executor *executor, Phase phase)
{
    if (executor->enter)
        executor->enter(phase, executor->context);
}

void executor_close(Executor *executor)
{
    instance_close(executor->strategy);
    instance_close(executor->heuristic);
    free(executor->puzzle);
    executor->strategy = executor->heuristic = NULL;
    executor->puzzle = NULL;
    executor->run = NULL;
}

static bool has_puzzle(const Executor *executor)
{
    const psolve_puzzle *puzzle = executor->puzzle;
    return puzzle && board_equal(puzzle_board(puzzle, puzzle->goal), executor->board.goal);
}

static bool set_up(Executor *executor, const Run *run, Verdict *verdict)
{
    const Settings *settings = &run->settings;
    if (!has_puzzle(executor)) {
        executor_close(executor);
        executor->puzzle = puzzle_new(executor->board.goal);
    }
    /* Runs that differ only in their settings share a heuristic, and its tables. */
    if (executor->heuristic && (executor->run->heuristic.values != run->heuristic.values ||
                                executor->run->heuristic.plugin != run->heuristic.plugin ||
                                executor->run->settings.memory_limit != settings->memory_limit)) {
        instance_close(executor->heuristic);
        executor->heuristic = NULL;
    }
    instance_close(executor->strategy);
    executor->strategy = NULL;
    executor->run = run;
    if (!executor->puzzle)
        return conclude(verdict, STATUS_MEMORY_LIMIT, "out of memory");

    executor->budget.limit =
        settings->memory_limit ? settings->memory_limit : executor->automatic_memory;
    executor->workshop =
        (Workshop){executor->puzzle,
                   &executor->budget,
                   search_blocks_for(executor->puzzle),
                   settings->threads ? settings->threads : executor->automatic_threads,
                   executor->plan->catalog.remarks,
                   &executor->monitor->built};
    if (run->heuristic.plugin && !executor->heuristic &&
        !(executor->heuristic = instance_open(&run->heuristic, &executor->workshop, verdict)))
        return false;
    executor->strategy = instance_open(&run->strategy, &executor->workshop, verdict);
    return executor->strategy != NULL;
}

void executor_run(Executor *executor, size_t job, Outcome *outcome)
{
    const Run *run = plan_run_of(executor->plan, job);
    const Case *board = &executor->board;
    boards_get(&executor->plan->boards, job % executor->plan->boards.count, &executor->board);
    *outcome = (Outcome){.start_estimate = -1};
    monitor_reset(executor->monitor);
    if (run->settings.parity_check && !can_reach(board->start, board->goal)) {
        outcome->verdict.status = STATUS_UNSOLVABLE;
        explain_unreachable(board->start, board->goal, &outcome->verdict.reason);
        return;
    }

    double setup_seconds = 0;
    if (run != executor->run || !has_puzzle(executor)) {
        enter(executor, PHASE_SETUP);
        double started = machine_now();
        executor->failed = !set_up(executor, run, &executor->failure);
        setup_seconds = machine_now() - started;
    }
    if (executor->failed) {
        outcome->verdict = executor->failure;
    } else {
        enter(executor, PHASE_SEARCH);
        search_solve(&(Problem){.puzzle = executor->puzzle,
                                .start = board->start.tiles,
                                .settings = &run->settings,
                                .strategy = executor->strategy,
                                .heuristic = executor->heuristic,
                                .threads = executor->workshop.threads,
                                .budget = &executor->budget,
                                .monitor = executor->monitor,
                                .keeps_history = executor->keeps_history},
                     outcome);
    }
    enter(executor, PHASE_IDLE);
    outcome->setup_seconds = setup_seconds;
}

void executor_note_failure(Executor *executor, size_t job, const Verdict *failure)
{
    executor_close(executor);
    boards_get(&executor->plan->boards, job % executor->plan->boards.count, &executor->board);
    executor->puzzle = puzzle_new(executor->board.goal);
    executor->run = plan_run_of(executor->plan, job);
    executor->failed = true;
    executor->failure = *failure;
}
