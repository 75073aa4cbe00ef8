/* Doing one task: by the host's block kernel if it can, else by a plain walk. */
#include "task.h"

#include <psolve/block.h>

static void go_to_root(psolve_walk *walk, const Task *task, int root)
{
    const psolve_move *path = task->paths + (size_t)root * (size_t)task->stride;
    int depth = 0;
    while (path[depth] != PSOLVE_NO_MOVE)
        depth++;
    psolve_restart(walk, path, depth);
}

static bool count_by_survey(psolve_search *search, psolve_walk *walk, const Task *task,
                            Tally *tally)
{
    const psolve_blocks *blocks = psolve_search_blocks(search);
    if (!blocks || search->settings->duplicates != PSOLVE_PARENT)
        return false;
    psolve_root *roots = psolve_resize(search, NULL, (size_t)task->root_count * sizeof *roots);
    if (!roots)
        return true;
    for (int i = 0; i < task->root_count; i++) {
        go_to_root(walk, task, i);
        roots[i] = (psolve_root){psolve_pack(search->puzzle, walk->tiles), walk->depth,
                                 (uint8_t)walk->blank, walk->moves[walk->depth - 1], walk->state};
    }
    psolve_survey survey = {.size = sizeof survey,
                            .roots = roots,
                            .root_count = (size_t)task->root_count,
                            .bound = task->bound,
                            .node_budget = task->node_budget,
                            .automaton = ((const Idastar *)search->self)->automaton};
    bool answered = blocks->survey(search, &survey);
    psolve_resize(search, roots, 0);
    *tally = (Tally){
        survey.finished, false, survey.counts, {task->bound, survey.next_bound, survey.cut_off}};
    return answered;
}

static void count_by_walk(psolve_search *search, psolve_walk *walk, const Task *task, Tally *tally)
{
    *tally = (Tally){.finished = true, .walked = true, .pass = {task->bound, NO_BOUND, false}};
    for (int i = 0; i < task->root_count && tally->finished; i++) {
        go_to_root(walk, task, i);
        for (Decision decision = EXPAND;
             tally->finished && psolve_step(walk, decision == EXPAND);) {
            decision = decide(search, walk, f_of(search, walk), &tally->pass);

            tally->finished = decision != GOAL && search->counts.generated <= task->node_budget;
        }
    }
    tally->counts = search->counts;
}

void count_subtrees(psolve_search *search, const void *task, void *result)
{
    psolve_walk *walk = new_walk(search, NULL);
    if (!walk)
        return;
    if (!count_by_survey(search, walk, task, result))
        count_by_walk(search, walk, task, result);
    psolve_free_walk(walk);
}
