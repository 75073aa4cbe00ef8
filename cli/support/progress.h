/* The line that shows how an experiment is getting on. */
#ifndef CLI_SUPPORT_PROGRESS_H
#define CLI_SUPPORT_PROGRESS_H

#include "runner/execution.h"

/* The activity is that of search number `done` + 1 of `total`. */
StringBuilder progress_line(const Activity *activity, const Plan *plan, size_t done, size_t total);
void progress_show(const Activity *activity, const Plan *plan, size_t done, size_t total);

#endif
