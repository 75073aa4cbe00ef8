/* A plugin with a value for each of its options. */
#ifndef PLUGIN_CHOICE_H
#define PLUGIN_CHOICE_H

#include "plugin/describe.h"

#include <jansson.h>

/* The option's type says which member holds the value. */
typedef union {
    bool flag;
    int64_t integer;
    double real;
    int choice;
    const char *text;
    psolve_value list;
    struct {
        int count;
        const struct Choice *items;
    } heuristics;
} OptionValue;

typedef struct Choice {
    const Plugin *plugin;          /* NULL where a run has no heuristic */
    const OptionValue *values;     /* in the order of the plugin's options */
    const char *label;             /* its name, with the options that the config gave */
    uint32_t at_default;           /* bits by option: those added later that have their default */
    uint32_t from_user;            /* bits by option: given, and not by a bundled plugin */
    const psolve_alias *alias;     /* the other name that it was chosen by, or NULL */
    const struct Implied *implied; /* the settings of that, once a sweep has read them */
} Choice;

/* An identity is hashed, and the hash is stored. So it leaves out what was added to psolve or to a
 * plugin later, for as long as that is at its default. */
typedef enum { IN_FULL, AS_IDENTITY } Detail;

/* As a config would write it: {"name": "misplaced", "count_blank": false}. NULL without memory. */
json_t *choice_to_json(const Choice *choice, Detail detail);
json_t *option_to_json(const psolve_option *option, const OptionValue *value, Detail detail);

/* The same plugin with the same options. False without memory. */
bool choice_equal(const Choice *a, const Choice *b);

/* Whether a sub-search's run is a bundled plugin's own, and not one that it has from the user. */
bool choice_owns_run(const Choice *choice, const char *run);

/* Adds the hash of this plugin's file, and those of the heuristics in its options, by name. */
bool choice_add_hashes(const Choice *choice, json_t *hashes);

#endif
