/* The report's page: the files of page/, with the results as JSON. page/data.d.ts gives its form.
 */
#ifndef CLI_REPORT_PAGE_H
#define CLI_REPORT_PAGE_H

#include "config/plan.h"
#include "puzzle/read/answer.h"
#include "report/charts/charts.h"

#include <stdio.h>

typedef struct {
    const Results *results;
    const Charts *charts;
    const PlanRequest *request; /* says where plugins are found */
    const char *by;             /* the keys of its summary, or NULL for the usual two */
    Notation notation;
} Page;

/* Write errors are left in the stream. */
bool page_write(FILE *stream, const Page *page, Error *error);

#endif
