/* The ordered pool of tasks. */
#include "plugin/blame.h"
#include "search/context.h"

#include <string.h>

/* A search that does tasks for another. It lasts as long, so its workspace is made only once. */
typedef struct {
    Search search;
    Outcome outcome;
} Helper;

static Search *helper_of(Search *search)
{
    Helper *helper = search->helper ? NULL : search_resize(search, NULL, sizeof *helper);
    if (helper) {
        search_init(&helper->search, search->problem, &helper->outcome, search->deadline);
        helper->search.is_task = true;
        helper->search.shared.optimal = search->shared.optimal;
        search->helper = &helper->search;
    }
    return search->helper;
}

void tasks_run(psolve_search *shared, const psolve_tasks *tasks)
{
    Search *search = search_of(shared);
    const Instance *strategy = search->problem->strategy;
    if (!strategy->library.strategy.work || search->is_task) {
        (void)search_misuse(search, "called %s within a task, or has no .work", "psolve_run_tasks");
        return;
    }
    Search *helper = helper_of(search);
    void *result = helper ? search_resize(search, NULL, tasks->result_size + 1) : NULL;
    bool wanted = result != NULL;
    for (size_t i = 0; wanted && i < tasks->count && search_look(search) && !shared->stopped; i++) {
        memset(result, 0, tasks->result_size);
        helper->shared.counts = (psolve_counts){0};
        Blame outer = blame_enter(strategy, "work", NULL);
        strategy->library.strategy.work(&helper->shared,
                                        (const char *)tasks->tasks + i * tasks->task_size, result);
        blame_leave(outer);
        if (helper->shared.stopped && search_end(search))
            search->outcome->verdict = helper->outcome->verdict;
        wanted = !shared->stopped && tasks->collect(shared, i, result, tasks->context);
    }
    search_resize(search, result, 0);
}

void tasks_close(Search *search)
{
    if (search->helper)
        account_close(&search->helper->account);
}
