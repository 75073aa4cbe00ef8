#include "commands/cost_flag.h"

#include <string.h>

bool argument_move_cost(const Arguments *arguments, Arena *arena, Settings *settings, Error *error)
{
    const char *text = argument(arguments, "--set");
    if (!text)
        return true;
    if (!names_match(string_format("%.*s", (int)strcspn(text, "="), text).text, "move_cost") ||
        !strchr(text, '='))
        return fail(error, "here --set takes only move_cost, as in --set move_cost=heavy");
    const Value *value =
        document_parse(strchr(text, '=') + 1, (Place){.file = "--set move_cost"}, arena, error);
    return value && setting_parse(setting_named("move_cost"), value, settings, arena, error);
}
