/* The settings of a run: their names, defaults and values, and which strategies have a use for
 * them. */
#ifndef CONFIG_SETTINGS_H
#define CONFIG_SETTINGS_H

#include "base/names.h"
#include "config/document.h"
#include "search/problem.h"

typedef enum {
    SETTING_STRATEGY,
    SETTING_HEURISTIC,
    SETTING_WEIGHTS, /* from here on, they are fields of Settings */
    SETTING_DEPTH_LIMIT,
    SETTING_MOVE_ORDER,
    SETTING_GOAL_TEST,
    SETTING_DUPLICATES,
    SETTING_TIE_BREAK,
    SETTING_OPEN,
    SETTING_CLOSED,
    SETTING_PARITY_CHECK,
    SETTING_TIME_LIMIT, /* from here on, they change no answer and no count that is finished */
    SETTING_NODE_LIMIT,
    SETTING_SETUP_TIME_LIMIT,
    SETTING_MEMORY_LIMIT,
    SETTING_THREADS,
    SETTING_COUNT,
} Setting;

#define SETTING_NAMES                                                                        \
    "strategy|heuristic|weights|depth_limit|move_order|goal_test|duplicates|tie_break|open|" \
    "closed|"                                                                                \
    "parity_check|time_limit|node_limit|setup_time_limit|memory_limit|threads"

#define DUPLICATES_NAMES "drop|reopen|path|parent|none"

static inline Name setting_name(Setting setting)
{
    return choice_name(SETTING_NAMES, (int)setting);
}

/* All but `duplicates`, whose default is the strategy's. */
extern const Settings default_settings;

/* Sets one field from one value, which is not a sweep. */
bool setting_parse(Setting setting, const Value *value, Settings *settings, Error *error);

/* Whether the strategy has any use for the setting. */
bool setting_applies(Setting setting, const Plugin *strategy);

/* Whether it can honour the value that the setting has in `settings`. */
bool setting_is_honoured(Setting setting, const Settings *settings, const Plugin *strategy);

/* A field's value as a config would write it. NULL without memory. */
json_t *setting_to_json(Setting setting, const Settings *settings);

/* A field for a run's label: "depth_limit=5", "f=g+2h". */
Name setting_label(Setting setting, const Settings *settings);

#endif
