/* Where this program's own files are. A build tree and an installed one have the same layout. */
#ifndef CLI_SUPPORT_INSTALLATION_H
#define CLI_SUPPORT_INSTALLATION_H

#include "config/plan.h"
#include "support/flags.h"

/* The folder above the `bin` that holds this program. */
const char *installation_prefix(void);

/* Collects the command's --plugin-path flags, in `arena`. */
bool installation_request(const Arguments *arguments, Arena *arena, PlanRequest *request,
                          Error *error);

/* For commands that have no config. */
bool installation_open_catalog(const Arguments *arguments, Catalog *catalog, Error *error);

#endif
