/* --set for a command that has no runs, and so takes only move_cost. */
#ifndef CLI_COMMANDS_COST_FLAG_H
#define CLI_COMMANDS_COST_FLAG_H

#include "config/settings.h"
#include "support/flags.h"

/* The other settings are left as they are. */
bool argument_move_cost(const Arguments *arguments, Arena *arena, Settings *settings, Error *error);

#endif
