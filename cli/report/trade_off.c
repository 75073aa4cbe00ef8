/* Length against effort, for runs that differ only in parameters: the weights, or a strategy's
 * numeric options, such as a width. */
#include "base/json.h"
#include "report/charts.h"

#include <string.h>

typedef struct {
    json_t *family; /* its settings without the values */
    json_t *values; /* by name */
    bool charted;
} Parameters;

static bool read_parameters(json_t *settings, Parameters *parameters)
{
    *parameters = (Parameters){json_deep_copy(settings), json_object()};
    json_t *strategy = json_object_get(parameters->family, "strategy"), *value,
           *weights = json_object_get(settings, "weights");
    const char *key;
    bool made = parameters->family && parameters->values &&
                (!json_is_object(weights) || json_object_update(parameters->values, weights) == 0);
    json_object_del(parameters->family, "weights");
    json_object_foreach (json_object_get(settings, "strategy"), key, value) {
        if (json_is_number(value)) {
            made = made && json_object_set(parameters->values, key, value) == 0;
            json_object_del(strategy, key);
        }
    }
    return made;
}

/* As "h=2", with the values that are not the same in the whole family. */
static const char *values_label(Arena *arena, const Parameters *own, const Parameters *all,
                                size_t count)
{
    const char *label = "", *key;
    json_t *value;
    json_object_foreach (own->values, key, value) {
        bool varies = false;
        for (const Parameters *other = all; other < all + count; other++)
            varies |= json_equal(other->family, own->family) &&
                      !json_equal(json_object_get(other->values, key), value);
        if (varies && label)
            label = arena_format(arena, "%s%s%s=%.10g", label, *label ? " " : "", key,
                                 json_number_value(value));
    }
    return label;
}

/* What two labels start and end with, in whole words. */
static const char *in_common(Arena *arena, const char *a, const char *b)
{
    size_t start = 0, end = strlen(a), other_end = strlen(b);
    if (strcmp(a, b) == 0)
        return a;
    while (a[start] == b[start])
        start++;
    while (end > start && other_end > start && a[end - 1] == b[other_end - 1])
        end--, other_end--;
    while (start > 0 && a[start] != ' ' && a[start] != '(')
        start--;
    end += strcspn(a + end, " ");
    return start > 0 ? arena_format(arena, "%.*s%s", (int)start, a, a + end) : a;
}

/* Means are over the boards that every run with a solution solved, so that they compare. */
static bool find_means(Arena *arena, const Results *results, size_t count, Point *means)
{
    uint64_t *solvers = arena_allocate(arena, json_array_size(results->boards) * sizeof *solvers),
             all = 0;
    double boards[MOST_CHARTED_RUNS] = {0};
    for (int pass = 0; solvers && pass < 2; pass++) {
        for (const Row *row = results->rows; row < results->rows + results->count; row++) {
            const Figures *figures = &row->figures;
            if (figures->run >= count || figures->status != STATUS_SOLVED)
                continue;
            all |= solvers[figures->board] |= (uint64_t)1 << figures->run;
            if (pass == 1 && solvers[figures->board] == all) {
                Point *mean = &means[figures->run];
                boards[figures->run]++;
                mean->x += (figures->values[MEAN_GENERATED] - mean->x) / boards[figures->run];
                mean->y += (figures->values[MEAN_LENGTH] - mean->y) / boards[figures->run];
            }
        }
    }
    return solvers != NULL;
}

static bool add_families(Charts *charts, Chart *chart, const Results *results,
                         Parameters *parameters, size_t count)
{
    Point means[MOST_CHARTED_RUNS] = {{0}};
    if (!find_means(&charts->arena, results, count, means))
        return false;
    for (size_t first = 0; first < count; first++) {
        Series *series = NULL;
        const char *first_label = NULL;
        for (size_t run = first; run < count; run++) {
            Point *point = &means[run];
            if (parameters[run].charted || !(point->x > 0) ||
                !json_equal(parameters[run].family, parameters[first].family))
                continue;
            parameters[run].charted = true;
            if (!(point->label = values_label(&charts->arena, &parameters[run], parameters, count)))
                return false;
            if (!*point->label)
                continue;
            const char *label = results_run_label(results, run);
            series = series ? series : chart_add_series(charts, chart, first_label = label);
            if (!series_add(charts, series, *point) ||
                !(series->label = in_common(&charts->arena, first_label, label)))
                return false;
        }
    }
    return true;
}

bool charts_add_trade_off(Charts *charts, const Results *results)
{
    Parameters parameters[MOST_CHARTED_RUNS];
    size_t count = 0;
    bool made = true;
    for (; made && count < json_array_size(results->runs) && count < MOST_CHARTED_RUNS; count++)
        made = read_parameters(json_object_get(json_array_get(results->runs, count), "settings"),
                               &parameters[count]);
    const char *title = json_array_size(results->boards) > 1 ? "Length against effort, mean"
                                                             : "Length against effort";
    Chart *chart = charts_add(
        charts,
        (Chart){"effort", title, false, {"nodes generated", true}, {"solution length (moves)"}});
    made = made && chart && add_families(charts, chart, results, parameters, count);

    bool tells = false; /* whether the values changed anything */
    for (size_t i = 0; made && i < chart->series_count; i++)
        for (const Point *first = chart->series[i].points, *point = first;
             point < first + chart->series[i].count; point++)
            tells |= point->x != first->x || point->y != first->y;
    charts->count -= made && !tells;
    for (size_t i = 0; i < count; i++) {
        json_decref(parameters[i].family);
        json_decref(parameters[i].values);
    }
    return made;
}
