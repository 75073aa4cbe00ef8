/* The page's experiment, which is the `config` of each request but the first. */
#ifndef CLI_LAB_EXPERIMENT_H
#define CLI_LAB_EXPERIMENT_H

#include "lab/request.h"

/* The config that the lab was opened with, and all else that never changes. */
bool send_opening(Request *request);

/* Checks the config without a search, and sends its first board and how much it asks for. */
bool send_plan(Request *request);

/* Sends rows as they finish, then the data of a report, and last its plots. SIGINT ends it early.
 */
bool run_and_send(Request *request);

/* The config with all that the command line needs to give the same records. */
bool send_saved_config(Request *request);

#endif
