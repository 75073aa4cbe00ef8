/* The report's page: the files of page/, with the results as JSON. page/data.d.ts gives its form.
 */
#ifndef CLI_REPORT_PAGE_H
#define CLI_REPORT_PAGE_H

#include "config/plan.h"
#include "report/charts.h"

#include <stdio.h>

/* Write errors are left in the stream. */
bool page_write(FILE *stream, const Results *results, const Charts *charts,
                const PlanRequest *request, Error *error);

#endif
