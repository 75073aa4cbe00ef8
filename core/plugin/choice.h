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
    const Plugin *plugin;      /* NULL where a run has no heuristic */
    const OptionValue *values; /* in the order of the plugin's options */
    const char *label;         /* its name, with the options that the config gave */
} Choice;

/* As a config would write it: {"name": "misplaced", "count_blank": false}. NULL without memory. */
json_t *choice_to_json(const Choice *choice);

/* The same plugin with the same options. False without memory. */
bool choice_equal(const Choice *a, const Choice *b);

/* Adds the hash of this plugin's file, and those of the heuristics in its options, by name. */
bool choice_add_hashes(const Choice *choice, json_t *hashes);

#endif
