#include "experiment/rig.h"

#include "puzzle/puzzle.h"

#include <stdlib.h>

void rig_close(Rig *rig)
{
    instance_close(rig->strategy);
    instance_close(rig->heuristic);
    free(rig->puzzle);
    *rig = (Rig){0};
}

static bool has_goal(const Rig *rig, Board goal)
{
    return rig->puzzle && board_equal(puzzle_board(rig->puzzle, rig->puzzle->goal), goal);
}

bool rig_is_for(const Rig *rig, const Run *run, Board goal)
{
    return rig->run == run && has_goal(rig, goal);
}

static bool open_plugins(Rig *rig, Workshop workshop)
{
    const Run *run = rig->run;
    if (!rig->puzzle)
        return conclude(&rig->failure, STATUS_MEMORY_LIMIT, "out of memory");
    rig->workshop = workshop;
    rig->workshop.puzzle = rig->puzzle;
    rig->workshop.blocks = search_blocks_for(rig->puzzle);
    if (run->heuristic.plugin && !rig->heuristic &&
        !(rig->heuristic = instance_open(&run->heuristic, &rig->workshop, &rig->failure)))
        return false;
    rig->strategy = instance_open(&run->strategy, &rig->workshop, &rig->failure);
    return rig->strategy != NULL;
}

void rig_set_up(Rig *rig, const Run *run, Board goal, Workshop workshop)
{
    if (!has_goal(rig, goal)) {
        rig_close(rig);
        rig->puzzle = puzzle_new(goal);
    }
    /* Runs that differ only in their settings share a heuristic, and its tables. */
    if (rig->heuristic && (rig->run->heuristic.values != run->heuristic.values ||
                           rig->run->heuristic.plugin != run->heuristic.plugin ||
                           rig->run->settings.memory_limit != run->settings.memory_limit)) {
        instance_close(rig->heuristic);
        rig->heuristic = NULL;
    }
    instance_close(rig->strategy);
    rig->strategy = NULL;
    rig->run = run;
    rig->failed = !open_plugins(rig, workshop);
}

void rig_note_failure(Rig *rig, const Run *run, Board goal, const Verdict *failure)
{
    rig_close(rig);
    *rig = (Rig){.puzzle = puzzle_new(goal), .run = run, .failed = true, .failure = *failure};
}

bool rig_equip(const Rig *rig, Problem *problem, Verdict *verdict)
{
    if (rig->failed) {
        *verdict = rig->failure;
        return false;
    }
    problem->puzzle = rig->puzzle;
    problem->settings = &rig->run->settings;
    problem->strategy = rig->strategy;
    problem->heuristic = rig->heuristic;
    return true;
}
