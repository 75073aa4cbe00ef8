/* The host's side of psolve_get_tables. */
#ifndef PLUGIN_TABLES_H
#define PLUGIN_TABLES_H

#include "plugin/instance.h"

#include <psolve/table.h>

/* On failure, fills in the instance's refusal. */
bool tables_get(Instance *instance, psolve_table *tables, int count);
void tables_release(Instance *instance);

#endif
