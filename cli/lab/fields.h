/* A config as the page holds it: JSON's objects and arrays, in which each string is YAML. So a
 * field of a form takes whatever a config would, and the page needs no parser. */
#ifndef CLI_LAB_FIELDS_H
#define CLI_LAB_FIELDS_H

#include "config/document.h"

#include <jansson.h>

/* The place of each value is its path, as "#/runs/2/weights", so an error names its field. */
const Value *fields_to_value(json_t *fields, Arena *arena, Error *error);

/* Each string is one scalar, and the keys that psolve knows are spelt as it spells them. */
json_t *fields_from_value(const Value *value, Error *error);

/* Text as a scalar: in quotes, unless it is plain. NULL without memory. */
json_t *field_from_text(const char *text);

#endif
