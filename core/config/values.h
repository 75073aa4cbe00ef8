/* Reading a document's values as what they should be. `what` names the value in errors. */
#ifndef CONFIG_VALUES_H
#define CONFIG_VALUES_H

#include "config/document.h"

#include <stdint.h>

/* Finds each of `keys`, which are choices, in a map: found[i] is the pair with key i, or NULL.
 * Fails on a key that is unknown or repeated. */
bool value_bind(const Value *map, const char *keys, const char *what, const Pair **found,
                Error *error);

static inline const Value *pair_value(const Pair *pair)
{
    return pair ? pair->value : NULL;
}

/* The value under a key, or NULL, for a look before binding. */
const Value *value_peek(const Value *map, const char *key);

/* A list's items; anything else counts as a list of one. */
static inline size_t value_count(const Value *value)
{
    return value->type == LIST ? value->count : 1;
}

static inline const Value *value_item(const Value *value, size_t index)
{
    return value->type == LIST ? value->items[index] : value;
}

/* Whether it is `none`, `null` or `~`. */
bool value_is_none(const Value *value);

/* Fails on an empty list. */
bool value_check_items(const Value *value, const char *what, Error *error);

/* Fails unless it is a scalar that is not empty. */
bool value_check_scalar(const Value *value, const char *what, Error *error);

/* A copy of a scalar that is safe to print on one line. */
bool value_text(const Value *value, const char *what, Arena *arena, const char **text,
                Error *error);

bool value_flag(const Value *value, const char *what, bool *flag, Error *error);
bool value_whole(const Value *value, const char *what, int64_t least, int64_t most, int64_t *number,
                 Error *error);
bool value_real(const Value *value, const char *what, double least, double most, double *number,
                Error *error);
bool value_choice(const Value *value, const char *what, const char *choices, int *index,
                  Error *error);

#endif
