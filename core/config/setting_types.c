#include "config/setting_types.h"

#include "base/json.h"
#include "base/quantity.h"
#include "config/values.h"
#include "puzzle/puzzle.h"

#include <math.h>
#include <string.h>

static void *field_of(const SettingRow *row, const Settings *settings)
{
    return (char *)settings + row->offset;
}

/* The fields of these two are enums, ints or 64-bit integers. */
static int64_t load(const SettingRow *row, const Settings *settings)
{
    const void *field = field_of(row, settings);
    return row->size == sizeof(int) ? *(const int *)field : *(const int64_t *)field;
}

static void store(const SettingRow *row, Settings *settings, int64_t number)
{
    if (row->size == sizeof(int))
        *(int *)field_of(row, settings) = (int)number;
    else
        *(int64_t *)field_of(row, settings) = number;
}

static bool is_word(const Value *value, const char *word)
{
    if (strcmp(word, "none") == 0)
        return value_is_none(value);
    return value->type == SCALAR && names_match(value->text, word);
}

/* ---- Choices and flags ---- */

static bool parse_choice(const SettingRow *row, const Value *value, Settings *settings,
                         Arena *arena, Error *error)
{
    (void)arena;
    int index = 0;
    bool valid = value_choice(value, row->name, row->choices, &index, error);
    store(row, settings, index);
    return valid;
}

static json_t *choice_as_json(const SettingRow *row, const Settings *settings)
{
    return json_string(choice_name(row->choices, (int)load(row, settings)).text);
}

static StringBuilder label_choice(const SettingRow *row, const Settings *settings)
{
    return string_format("%s=%s", row->name,
                         choice_name(row->choices, (int)load(row, settings)).text);
}

const SettingType choice_type = {parse_choice, choice_as_json, label_choice};

static bool parse_flag_field(const SettingRow *row, const Value *value, Settings *settings,
                             Arena *arena, Error *error)
{
    (void)arena;
    return value_flag(value, row->name, field_of(row, settings), error);
}

static json_t *flag_as_json(const SettingRow *row, const Settings *settings)
{
    return json_boolean(*(bool *)field_of(row, settings));
}

static StringBuilder label_flag(const SettingRow *row, const Settings *settings)
{
    return string_format("%s=%s", row->name, *(bool *)field_of(row, settings) ? "true" : "false");
}

const SettingType flag_type = {parse_flag_field, flag_as_json, label_flag};

/* ---- Whole numbers ---- */

static bool has_word_value(const SettingRow *row, const Settings *settings)
{
    return row->word && load(row, settings) == row->word_value;
}

static bool parse_number(const SettingRow *row, const Value *value, Settings *settings,
                         Arena *arena, Error *error)
{
    (void)arena;
    int64_t number = row->word_value;
    bool valid = (row->word && is_word(value, row->word)) ||
                 value_whole(value, row->name, row->least, row->most, &number, error);
    store(row, settings, number);
    return valid;
}

static json_t *number_as_json(const SettingRow *row, const Settings *settings)
{
    if (has_word_value(row, settings))
        return strcmp(row->word, "none") == 0 ? json_null() : json_string(row->word);
    return json_integer(load(row, settings));
}

static StringBuilder label_number(const SettingRow *row, const Settings *settings)
{
    if (has_word_value(row, settings))
        return string_format("%s=%s", row->name, row->word);
    return string_format("%s=%lld", row->name, (long long)load(row, settings));
}

const SettingType whole_type = {parse_number, number_as_json, label_number};

/* ---- Times and sizes ---- */

static bool parse_time(const SettingRow *row, const Value *value, Settings *settings, Arena *arena,
                       Error *error)
{
    (void)arena;
    double *seconds = field_of(row, settings);
    *seconds = INFINITY;
    if (value_is_none(value))
        return true;
    return value_check_scalar(value, row->name, error) &&
           ((parse_seconds(value->text, seconds) && *seconds > 0) ||
            fail_at(error, value->place,
                    "%s must be a time such as 500ms, 30s, 5m or 2h, not '%.60s'", row->name,
                    value->text));
}

static json_t *time_as_json(const SettingRow *row, const Settings *settings)
{
    double seconds = *(double *)field_of(row, settings);
    return isinf(seconds) ? json_null() : json_plain_number(seconds);
}

static StringBuilder label_time(const SettingRow *row, const Settings *settings)
{
    double seconds = *(double *)field_of(row, settings);
    return string_format(isinf(seconds) ? "%s=none" : "%s=%.15gs", row->name, seconds);
}

const SettingType time_type = {parse_time, time_as_json, label_time};

/* Records hold bytes, so a bare number is those, unless it is small enough to have meant MB. */
enum { LEAST_BARE_BYTES = 1000000 };

static bool parse_size(const char *text, int64_t *bytes)
{
    return parse_whole(text, bytes) ? *bytes >= LEAST_BARE_BYTES
                                    : parse_bytes(text, bytes) && *bytes > 0;
}

static bool parse_memory(const SettingRow *row, const Value *value, Settings *settings,
                         Arena *arena, Error *error)
{
    (void)arena;
    int64_t bytes = row->word_value;
    if (!value_check_scalar(value, row->name, error))
        return false;
    if (!is_word(value, row->word) && !parse_size(value->text, &bytes))
        return fail_at(
            error, value->place,
            "%s must be auto or a size with its unit, such as 512MB or 2GiB, not '%.60s'",
            row->name, value->text);
    store(row, settings, bytes);
    return true;
}

static StringBuilder label_memory(const SettingRow *row, const Settings *settings)
{
    if (has_word_value(row, settings))
        return label_number(row, settings);
    return string_format("%s=%.6gMB", row->name, (double)load(row, settings) / 1e6);
}

const SettingType memory_type = {parse_memory, number_as_json, label_memory};

/* ---- Weights ---- */

enum { WEIGHT_UNITS = 1000000, MAX_WEIGHT = 100000 };

static int64_t common_divisor(int64_t a, int64_t b)
{
    return b == 0 ? a : common_divisor(b, a % b);
}

static bool parse_weights(const SettingRow *row, const Value *value, Settings *settings,
                          Arena *arena, Error *error)
{
    (void)arena;
    psolve_settings *shared = field_of(row, settings);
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
    shared->g_weight = units[0] / divisor;
    shared->h_weight = units[1] / divisor;
    shared->weight_scale = WEIGHT_UNITS / divisor;
    return true;
}

static json_t *weights_as_json(const SettingRow *row, const Settings *settings)
{
    const psolve_settings *shared = field_of(row, settings);
    double scale = (double)shared->weight_scale;
    return json_pack("{s:o, s:o}", "g", json_plain_number((double)shared->g_weight / scale), "h",
                     json_plain_number((double)shared->h_weight / scale));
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

static StringBuilder label_weights(const SettingRow *row, const Settings *settings)
{
    const psolve_settings *shared = field_of(row, settings);
    Quantity g = term((double)shared->g_weight / (double)shared->weight_scale, "g");
    Quantity h = term((double)shared->h_weight / (double)shared->weight_scale, "h");
    const char *between = g.text[0] && h.text[0] ? "+" : g.text[0] || h.text[0] ? "" : "0";
    return string_format("f=%s%s%s", g.text, between, h.text);
}

const SettingType weights_type = {parse_weights, weights_as_json, label_weights};

/* ---- Move orders ---- */

static bool parse_move_order(const SettingRow *row, const Value *value, Settings *settings,
                             Arena *arena, Error *error)
{
    (void)arena;
    if (!value_check_scalar(value, "move_order", error))
        return false;
    psolve_move *order = field_of(row, settings);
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

static Name order_letters(const SettingRow *row, const Settings *settings)
{
    const psolve_move *order = field_of(row, settings);
    Name letters = {{0}};
    for (int turn = 0; turn < 4; turn++)
        letters.text[turn] = MOVE_LETTERS[order[turn]];
    return letters;
}

static json_t *order_as_json(const SettingRow *row, const Settings *settings)
{
    return json_string(order_letters(row, settings).text);
}

static StringBuilder label_order(const SettingRow *row, const Settings *settings)
{
    return string_format("%s=%s", row->name, order_letters(row, settings).text);
}

const SettingType move_order_type = {parse_move_order, order_as_json, label_order};
