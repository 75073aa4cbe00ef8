/* One plugin's report from `psolve check`, for a terminal. */
#ifndef CLI_OUTPUT_CHECK_REPORT_H
#define CLI_OUTPUT_CHECK_REPORT_H

#include <jansson.h>
#include <stdio.h>

/* `baseline` is the name of the heuristic that it was compared with. */
void print_check_report(FILE *stream, const json_t *report, const char *baseline);

#endif
