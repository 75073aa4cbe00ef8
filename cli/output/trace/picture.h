/* --tree: a file for each search, made by Graphviz unless it is .dot. */
#ifndef CLI_OUTPUT_TRACE_PICTURE_H
#define CLI_OUTPUT_TRACE_PICTURE_H

#include "output/destination.h"

/* Before any search: fails if the files could not be written. */
bool picture_check(const char *path, const Plan *plan, ReservedPaths *reserved, Error *error);

/* In a plan of several searches, the file's name gains the record's number and label. */
bool picture_write(const char *path, const Plan *plan, const json_t *record, const json_t *history,
                   Error *error);

#endif
