#include "config/values.h"

#include "base/names.h"
#include "base/quantity.h"
#include "base/text.h"

#include <inttypes.h>
#include <string.h>

bool value_bind(const Value *map, const char *keys, const char *what, const Pair **found,
                Error *error)
{
    if (map->type != MAP)
        return fail_at(error, map->place, "%s must be a map, written as `key: value`", what);
    for (int i = 0; choice_name(keys, i).text[0]; i++)
        found[i] = NULL;
    for (const Pair *pair = map->pairs; pair < map->pairs + map->count; pair++) {
        const Value *key = pair->key;
        int index = choice_index(keys, key->text);
        if (index < 0) {
            Suggestion suggestion = {.typed = key->text};
            suggestion_consider_choices(&suggestion, keys);
            error_set(error, key->place, "unknown key '%.60s' in %s", key->text, what);
            if (strchr(key->text, ':'))
                error_append(error, "; a colon needs a space after it");
            else
                suggestion_append(&suggestion, error);
            return false;
        }
        if (found[index] && !pair->merged)
            return fail_at(error, key->place, "duplicate key '%s': it is already given on line %d",
                           key->text, found[index]->key->place.line);
        if (!found[index])
            found[index] = pair;
    }
    return true;
}

const Value *value_peek(const Value *map, const char *key)
{
    for (size_t i = 0; map->type == MAP && i < map->count; i++)
        if (names_match(map->pairs[i].key->text, key))
            return map->pairs[i].value;
    return NULL;
}

bool value_is_none(const Value *value)
{
    return value->type == SCALAR && choice_index("none|null|~", value->text) >= 0;
}

bool value_check_items(const Value *value, const char *what, Error *error)
{
    return value_count(value) > 0 || fail_at(error, value->place, "%s is an empty list", what);
}

bool value_check_scalar(const Value *value, const char *what, Error *error)
{
    if (value->type != SCALAR)
        return fail_at(error, value->place, "%s must be a single value, not a %s", what,
                       value->type == LIST ? "list" : "map");
    return value->text[0] || fail_at(error, value->place, "%s has no value", what);
}

bool value_text(const Value *value, const char *what, Arena *arena, const char **text, Error *error)
{
    if (!value_check_scalar(value, what, error))
        return false;
    size_t length = strlen(value->text);
    char *copy = arena_text(arena, value->text, length - (value->text[length - 1] == '\n'));
    if (!copy)
        return fail_memory(error);
    text_make_printable(copy);
    *text = copy;
    return true;
}

bool value_flag(const Value *value, const char *what, bool *flag, Error *error)
{
    return value_check_scalar(value, what, error) &&
           (parse_flag(value->text, flag) ||
            fail_at(error, value->place, "%s must be true or false, not '%.60s'", what,
                    value->text));
}

bool value_whole(const Value *value, const char *what, int64_t least, int64_t most, int64_t *number,
                 Error *error)
{
    if (!value_check_scalar(value, what, error))
        return false;
    if (parse_whole(value->text, number) && *number >= least && *number <= most)
        return true;
    error_set(error, value->place, "%s must be a whole number", what);
    if (least > INT64_MIN)
        error_append(error, " from %" PRId64, least);
    if (most < INT64_MAX)
        error_append(error, " to %" PRId64, most);
    error_append(error, ", not '%.60s'", value->text);
    return false;
}

bool value_real(const Value *value, const char *what, double least, double most, double *number,
                Error *error)
{
    if (!value_check_scalar(value, what, error))
        return false;
    if (!parse_real(value->text, number))
        return fail_at(error, value->place, "%s must be a number such as 1.5, not '%.60s'", what,
                       value->text);
    return (*number >= least && *number <= most) ||
           fail_at(error, value->place, "%s must be from %.15g to %.15g, not %s", what, least, most,
                   value->text);
}

bool value_choice(const Value *value, const char *what, const char *choices, int *index,
                  Error *error)
{
    if (!value_check_scalar(value, what, error))
        return false;
    *index = choice_index(choices, value->text);
    if (*index >= 0)
        return true;
    Suggestion suggestion = {.typed = value->text};
    suggestion_consider_choices(&suggestion, choices);
    error_set(error, value->place, "%s cannot be '%.60s'", what, value->text);
    suggestion_append(&suggestion, error);
    return false;
}
