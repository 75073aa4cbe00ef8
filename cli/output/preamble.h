/* What stands above a table for people: the title, the boards, the goals and the settings. */
#ifndef CLI_OUTPUT_PREAMBLE_H
#define CLI_OUTPUT_PREAMBLE_H

#include "config/plan.h"
#include "output/sheet.h"

/* With `every_board`, a long set of boards is listed; without, only its goals are. False without
 * memory. */
bool print_preamble(FILE *stream, Format format, const Plan *plan, bool every_board);

#endif
