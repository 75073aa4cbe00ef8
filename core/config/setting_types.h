/* How a setting is described, and the kinds of value that it can have. */
#ifndef CONFIG_SETTING_TYPES_H
#define CONFIG_SETTING_TYPES_H

#include "base/names.h"
#include "config/document.h"
#include "search/problem.h"

typedef struct SettingRow SettingRow;

typedef struct {
    bool (*parse)(const SettingRow *row, const Value *value, Settings *settings, Arena *arena,
                  Error *error);
    /* As a config would write it. NULL without memory. */
    json_t *(*to_json)(const SettingRow *row, const Settings *settings);
    /* For a run's label: "depth_limit=5", "f=g+2h". */
    StringBuilder (*label)(const SettingRow *row, const Settings *settings);
    bool holds_lists; /* which are then no sweep */
} SettingType;

struct SettingRow {
    const char *name;
    const SettingType *type; /* NULL for the two plugins */
    size_t offset, size;     /* of its field in Settings */
    const char *choices;     /* of a choice: words between bars */
    int64_t least, most;     /* of a whole number */
    const char *word;        /* that a whole number may be instead: "none" or "auto" */
    int64_t word_value;

    unsigned needs; /* the PSOLVE_USES_... of a strategy that has a use for it */
    /* Optional: whether a strategy can honour the value, where `needs` does not settle that. */
    bool (*is_honoured)(const Settings *settings, const Plugin *strategy);

    bool defines_algorithm; /* so a label shows it whenever it is not at its default */
    bool is_limit;          /* it changes no finished result, and is no part of the hash */
    bool added_later;       /* than release 1: at its default it is no part of the hash */

    const char *help; /* for a form */
    bool is_basic;    /* a textbook speaks of it, so a form keeps it in view */
};

extern const SettingType choice_type, flag_type, whole_type, time_type, memory_type, weights_type,
    move_order_type, move_cost_type;

#endif
