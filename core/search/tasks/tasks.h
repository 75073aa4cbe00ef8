/* The ordered pool of tasks. Threads and other machines take tasks in order and may finish them in
 * any order; the results are collected in order, so who does them changes nothing but the time. */
#ifndef SEARCH_TASKS_TASKS_H
#define SEARCH_TASKS_TASKS_H

#include <psolve/search.h>

void tasks_run(psolve_search *shared, const psolve_tasks *tasks);
void tasks_run_locally(psolve_search *shared, const psolve_tasks *tasks, psolve_local_work *work);

#endif
