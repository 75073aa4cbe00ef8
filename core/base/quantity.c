#include "base/quantity.h"

#include "base/names.h"
#include "base/text.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool parse_flag(const char *text, bool *flag)
{
    int index = choice_index("false|true|no|yes|off|on", text);
    *flag = index % 2 == 1;
    return index >= 0;
}

/* Reads a decimal number from the start of `text`, and copies what follows to `rest`. A long double
 * holds every 64-bit integer. */
static bool parse_prefix(const char *text, long double *number, Name *rest)
{
    char plain[sizeof rest->text], digits[sizeof plain], *end;
    if (!text_normalise_short(text, plain, sizeof plain))
        return false;
    text = plain;
    size_t length = 0;
    for (; *text && strchr("0123456789_.eE+-", *text); text++)
        if (*text != '_')
            digits[length++] = *text;
    digits[length] = '\0';
    errno = 0;
    *number = strtold(digits, &end);
    snprintf(rest->text, sizeof rest->text, "%s", text + strspn(text, " "));
    return length > 0 && *end == '\0' && errno == 0 && isfinite((double)*number);
}

bool parse_real(const char *text, double *number)
{
    long double value;
    Name rest;
    bool valid = parse_prefix(text, &value, &rest) && !rest.text[0];
    *number = valid ? (double)value : 0;
    return valid;
}

bool parse_whole(const char *text, int64_t *number)
{
    long double value;
    Name rest;
    bool valid = parse_prefix(text, &value, &rest) && !rest.text[0] && value == floorl(value) &&
                 fabsl(value) <= (long double)INT64_MAX;
    *number = valid ? (int64_t)value : 0;
    return valid;
}

typedef struct {
    const char *names;
    double size;
} Unit;

static bool parse_with_unit(const char *text, const Unit *units, double *amount)
{
    long double value;
    Name rest;
    if (!parse_prefix(text, &value, &rest) || value < 0)
        return false;
    for (; units->names; units++) {
        if (choice_index(units->names, rest.text) >= 0) {
            *amount = (double)value * units->size;
            return *amount < 0x1p62;
        }
    }
    return false;
}

bool parse_seconds(const char *text, double *seconds)
{
    static const Unit units[] = {
        {"ms", 1e-3},           {"s|sec|second|seconds", 1}, {"m|min|minute|minutes", 60},
        {"h|hour|hours", 3600}, {"d|day|days", 86400},       {0}};
    return (parse_real(text, seconds) && *seconds >= 0) || parse_with_unit(text, units, seconds);
}

bool parse_bytes(const char *text, int64_t *bytes)
{
    static const Unit units[] = {
        {"b", 1},        {"kb|k", 1e3},   {"mb|m", 1e6},   {"gb|g", 1e9},   {"tb|t", 1e12},
        {"kib", 0x1p10}, {"mib", 0x1p20}, {"gib", 0x1p30}, {"tib", 0x1p40}, {0}};
    double amount;
    bool valid = parse_with_unit(text, units, &amount);
    *bytes = valid ? llround(amount) : 0;
    return valid;
}

Quantity format_count(uint64_t count)
{
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
    Quantity quantity = {{0}};
    char *out = quantity.text;
    for (int i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            *out++ = ',';
        *out++ = digits[i];
    }
    return quantity;
}

Quantity format_cost(double cost)
{
    if (cost >= 0 && cost < 1e18 && cost == floor(cost))
        return format_count((uint64_t)cost);
    Quantity quantity;
    snprintf(quantity.text, sizeof quantity.text, "%.15g", round(cost * 1e6) / 1e6);
    return quantity;
}

/* Three figures, in the largest unit that the amount fills. */
static Quantity format_with_unit(double amount, const Unit *units)
{
    while (units[1].names && amount >= units[1].size * 0.9995)
        units++;
    amount /= units->size;
    Quantity quantity;
    snprintf(quantity.text, sizeof quantity.text, amount < 999 ? "%.3g %s" : "%.0f %s", amount,
             units->names);
    return quantity;
}

Quantity format_seconds(double seconds)
{
    static const Unit units[] = {{"us", 1e-6}, {"ms", 1e-3}, {"s", 1},
                                 {"min", 60},  {"h", 3600},  {0}};
    return format_with_unit(round(seconds * 1e6) / 1e6, units);
}

Quantity format_bytes(uint64_t bytes)
{
    static const Unit units[] = {{"B", 1},    {"kB", 1e3},  {"MB", 1e6},
                                 {"GB", 1e9}, {"TB", 1e12}, {0}};
    return format_with_unit((double)bytes, units);
}
