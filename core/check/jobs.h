/* Checking several plugins side by side, with the reports in their order. */
#ifndef CHECK_JOBS_H
#define CHECK_JOBS_H

#include "base/error.h"

#include <jansson.h>

enum { MAX_CHECK_JOBS = 256 };

typedef struct {
    size_t count;
    int at_once; /* if above 1, each job is done in a child process */
    json_t *(*work)(size_t index, void *context, Error *error);
    bool (*take)(json_t *result, void *context, Error *error);
    void *context;
} CheckJobs;

/* Ends at the first failure of either callback. */
bool check_jobs_run(const CheckJobs *jobs, Error *error);

#endif
