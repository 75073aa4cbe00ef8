#include "config/settings.h"

#include "base/json.h"
#include "base/parallel.h"
#include "base/quantity.h"
#include "config/values.h"
#include "puzzle/puzzle.h"

#include <math.h>
#include <string.h>

#define GOAL_TEST_NAMES "expansion|generation"
#define TIE_BREAK_NAMES "deep|fifo|lifo"

enum { WEIGHT_UNITS = 1000000, MAX_WEIGHT = 100000 };

const Settings default_settings = {
    .shared = {.g_weight = 1,
               .h_weight = 1,
               .weight_scale = 1,
               .depth_limit = PSOLVE_NO_DEPTH_LIMIT,
               .move_order = {PSOLVE_LEFT, PSOLVE_UP, PSOLVE_DOWN, PSOLVE_RIGHT}},
    .parity_check = true,
    .time_limit = INFINITY,
    .setup_time_limit = 3600,
    .node_limit = UINT64_MAX,
};

/* ---- From a config ---- */

static int64_t common_divisor(int64_t a, int64_t b)
{
    return b == 0 ? a : common_divisor(b, a % b);
}

static bool parse_weights(const Value *value, psolve_settings *settings, Error *error)
{
    const Pair *found[2];
    if (value->type != MAP)
        return fail_at(error, value->place, "weights are written as {g: 1, h: 1.5}");
    if (!value_bind(value, "g|h", "weights", found, error))
        return false;
    int64_t units[2];
    for (int i = 0; i < 2; i++) {
        double weight = 1;
        if (found[i] && !value_real(found[i]->value, "a weight", 0, MAX_WEIGHT, &weight, error))
            return false;
        units[i] = llround(weight * WEIGHT_UNITS);
        if (found[i] && (double)units[i] / WEIGHT_UNITS != weight)
            return fail_at(error, found[i]->value->place,
                           "a weight has at most six decimal places");
    }
    int64_t divisor = common_divisor(WEIGHT_UNITS, common_divisor(units[0], units[1]));
    settings->g_weight = units[0] / divisor;
    settings->h_weight = units[1] / divisor;
    settings->weight_scale = WEIGHT_UNITS / divisor;
    return true;
}

static bool parse_move_order(const Value *value, psolve_move order[4], Error *error)
{
    if (!value_check_scalar(value, "move_order", error))
        return false;
    unsigned seen = 0;
    int count = 0;
    for (const char *letter = value->text; *letter; letter++) {
        if (strchr(" ,", *letter))
            continue;
        order[count % 4] = move_from_letter(*letter);
        seen |= 1U << order[count++ % 4];
    }
    return (count == 4 && seen == 15) ||
           fail_at(error, value->place,
                   "move_order must be one word with each of L, U, D and R once, not '%.60s'",
                   value->text);
}

static bool parse_time(const Value *value, const char *what, double *seconds, Error *error)
{
    *seconds = INFINITY;
    if (value_is_none(value))
        return true;
    return value_check_scalar(value, what, error) &&
           ((parse_seconds(value->text, seconds) && *seconds > 0) ||
            fail_at(error, value->place,
                    "%s must be a time such as 500ms, 30s, 5m or 2h, not '%.60s'", what,
                    value->text));
}

static bool is_auto(const Value *value)
{
    return value->type == SCALAR && names_match(value->text, "auto");
}

static bool parse_memory(const Value *value, uint64_t *limit, Error *error)
{
    int64_t bytes = 0;
    if (!value_check_scalar(value, "memory_limit", error))
        return false;
    if (!is_auto(value) && !(parse_bytes(value->text, &bytes) && bytes > 0))
        return fail_at(error, value->place,
                       "memory_limit must be auto or a size with its unit, such as 512MB or 2GiB, "
                       "not '%.60s'",
                       value->text);
    *limit = (uint64_t)bytes;
    return true;
}

bool setting_parse(Setting setting, const Value *value, Settings *settings, Error *error)
{
    psolve_settings *shared = &settings->shared;
    Name name = setting_name(setting);
    const char *what = name.text;
    int64_t number = -1;
    int index = 0;
    bool valid = true;
    switch (setting) {
    case SETTING_WEIGHTS:
        return parse_weights(value, shared, error);
    case SETTING_DEPTH_LIMIT:
        valid = value_is_none(value) || value_whole(value, what, 0, 2000000000, &number, error);
        shared->depth_limit = number < 0 ? PSOLVE_NO_DEPTH_LIMIT : (int)number;
        break;
    case SETTING_MOVE_ORDER:
        return parse_move_order(value, shared->move_order, error);
    case SETTING_GOAL_TEST:
        valid = value_choice(value, what, GOAL_TEST_NAMES, &index, error);
        shared->goal_test = (psolve_goal_test)index;
        break;
    case SETTING_DUPLICATES:
        valid = value_choice(value, what, DUPLICATES_NAMES, &index, error);
        shared->duplicates = (psolve_duplicates)index;
        break;
    case SETTING_TIE_BREAK:
        valid = value_choice(value, what, TIE_BREAK_NAMES, &index, error);
        shared->tie_break = (psolve_tie_break)index;
        break;
    case SETTING_OPEN:
        valid = value_choice(value, what, OPEN_NAMES, &index, error);
        settings->open = (OpenKind)index;
        break;
    case SETTING_CLOSED:
        valid = value_choice(value, what, CLOSED_NAMES, &index, error);
        settings->closed = (ClosedKind)index;
        break;
    case SETTING_PARITY_CHECK:
        return value_flag(value, what, &settings->parity_check, error);
    case SETTING_TIME_LIMIT:
        return parse_time(value, what, &settings->time_limit, error);
    case SETTING_NODE_LIMIT:
        valid = value_is_none(value) || value_whole(value, what, 1, INT64_MAX, &number, error);
        settings->node_limit = number < 0 ? UINT64_MAX : (uint64_t)number;
        break;
    case SETTING_SETUP_TIME_LIMIT:
        return parse_time(value, what, &settings->setup_time_limit, error);
    case SETTING_MEMORY_LIMIT:
        return parse_memory(value, &settings->memory_limit, error);
    case SETTING_THREADS:
        valid = is_auto(value) || value_whole(value, what, 1, MAX_THREADS, &number, error);
        settings->threads = number < 0 ? 0 : (int)number;
        break;
    default:
        break;
    }
    return valid;
}

/* ---- Strategies ---- */

bool setting_applies(Setting setting, const Plugin *strategy)
{
    static const unsigned needs[SETTING_COUNT] = {
        [SETTING_HEURISTIC] = PSOLVE_USES_HEURISTIC, [SETTING_WEIGHTS] = PSOLVE_USES_WEIGHTS,
        [SETTING_GOAL_TEST] = PSOLVE_USES_GOAL_TEST, [SETTING_TIE_BREAK] = PSOLVE_USES_PRIORITY,
        [SETTING_OPEN] = PSOLVE_USES_TREE,           [SETTING_CLOSED] = PSOLVE_USES_TREE,
    };
    return (strategy->uses & needs[setting]) == needs[setting];
}

bool setting_is_honoured(Setting setting, const Settings *settings, const Plugin *strategy)
{
    if (setting == SETTING_DUPLICATES)
        return strategy->duplicates_allowed >> settings->shared.duplicates & 1;
    if (setting == SETTING_OPEN)
        return settings->open == OPEN_AUTO || strategy->uses & PSOLVE_USES_PRIORITY;
    return setting_applies(setting, strategy) ||
           (setting == SETTING_CLOSED && settings->closed == CLOSED_AUTO);
}

/* ---- Back to text ---- */

static double weight(const Settings *settings, int64_t units)
{
    return (double)units / (double)settings->shared.weight_scale;
}

/* The value as a word, or empty if it is a number or a map. */
static Name word_for(Setting setting, const Settings *settings)
{
    const psolve_settings *shared = &settings->shared;
    Name word = {{0}};
    switch (setting) {
    case SETTING_MOVE_ORDER:
        for (int turn = 0; turn < 4; turn++)
            word.text[turn] = MOVE_LETTERS[shared->move_order[turn]];
        return word;
    case SETTING_GOAL_TEST:
        return choice_name(GOAL_TEST_NAMES, (int)shared->goal_test);
    case SETTING_DUPLICATES:
        return choice_name(DUPLICATES_NAMES, (int)shared->duplicates);
    case SETTING_TIE_BREAK:
        return choice_name(TIE_BREAK_NAMES, (int)shared->tie_break);
    case SETTING_OPEN:
        return choice_name(OPEN_NAMES, (int)settings->open);
    case SETTING_CLOSED:
        return choice_name(CLOSED_NAMES, (int)settings->closed);
    case SETTING_MEMORY_LIMIT:
        return settings->memory_limit ? word : (Name){"auto"};
    case SETTING_THREADS:
        return settings->threads ? word : (Name){"auto"};
    default:
        return word;
    }
}

/* The value as a number; INFINITY for no limit. */
static double number_for(Setting setting, const Settings *settings)
{
    int depth_limit = settings->shared.depth_limit;
    switch (setting) {
    case SETTING_DEPTH_LIMIT:
        return depth_limit == PSOLVE_NO_DEPTH_LIMIT ? INFINITY : (double)depth_limit;
    case SETTING_TIME_LIMIT:
        return settings->time_limit;
    case SETTING_NODE_LIMIT:
        return settings->node_limit == UINT64_MAX ? INFINITY : (double)settings->node_limit;
    case SETTING_SETUP_TIME_LIMIT:
        return settings->setup_time_limit;
    case SETTING_MEMORY_LIMIT:
        return (double)settings->memory_limit;
    default:
        return settings->threads;
    }
}

json_t *setting_to_json(Setting setting, const Settings *settings)
{
    if (setting == SETTING_WEIGHTS)
        return json_pack("{s:o, s:o}", "g",
                         json_plain_number(weight(settings, settings->shared.g_weight)), "h",
                         json_plain_number(weight(settings, settings->shared.h_weight)));
    if (setting == SETTING_PARITY_CHECK)
        return json_boolean(settings->parity_check);
    Name word = word_for(setting, settings);
    if (word.text[0])
        return json_string(word.text);
    double number = number_for(setting, settings);
    return isinf(number) ? json_null() : json_plain_number(number);
}

static Quantity term(double coefficient, const char *letter)
{
    Quantity text = {{0}};
    if (coefficient == 1)
        snprintf(text.text, sizeof text.text, "%s", letter);
    else if (coefficient > 0)
        snprintf(text.text, sizeof text.text, "%.12g%s", coefficient, letter);
    return text;
}

Name setting_label(Setting setting, const Settings *settings)
{
    Name label, word = word_for(setting, settings);
    double number = number_for(setting, settings);
    if (setting == SETTING_WEIGHTS) {
        Quantity g = term(weight(settings, settings->shared.g_weight), "g");
        Quantity h = term(weight(settings, settings->shared.h_weight), "h");
        const char *between = g.text[0] && h.text[0] ? "+" : g.text[0] || h.text[0] ? "" : "0";
        snprintf(label.text, sizeof label.text, "f=%.24s%s%.24s", g.text, between, h.text);
        return label;
    }
    if (setting == SETTING_PARITY_CHECK)
        word = choice_name("false|true", settings->parity_check);
    else if (!word.text[0] && isinf(number))
        word = (Name){"none"};
    else if (!word.text[0] && setting == SETTING_MEMORY_LIMIT)
        snprintf(word.text, sizeof word.text, "%.6gMB", number / 1e6);
    else if (!word.text[0])
        snprintf(word.text, sizeof word.text, "%.15g%s", number,
                 setting == SETTING_TIME_LIMIT || setting == SETTING_SETUP_TIME_LIMIT ? "s" : "");
    snprintf(label.text, sizeof label.text, "%.20s=%.40s", setting_name(setting).text, word.text);
    return label;
}
