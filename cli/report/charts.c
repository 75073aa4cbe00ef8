#include "report/charts.h"

#include "base/json.h"
#include "base/names.h"

#include <math.h>
#include <string.h>

/* Up to this many boards each get charts of their own. */
enum { FEW_BOARDS = 4 };

static const struct {
    const char *name, *title;
    Axis axis;
} measures[MEAN_COUNT] = {
    [MEAN_GENERATED] = {"nodes", "Nodes generated", {"nodes generated", true}},
    [MEAN_LENGTH] = {"length", "Solution length", {"moves"}},
    [MEAN_SECONDS] = {"time", "Search time", {"time", true, true}},
    [MEAN_BRANCHING] = {"branching", "Effective branching factor", {"branching factor", true}},
};

Chart *charts_add(Charts *charts, Chart chart)
{
    charts->items = arena_extend(&charts->arena, charts->items, charts->count, sizeof chart);
    if (!charts->items || !chart.name || !chart.title)
        return NULL;
    charts->items[charts->count] = chart;
    return &charts->items[charts->count++];
}

Series *chart_add_series(Charts *charts, Chart *chart, const char *label)
{
    if (!chart || !label ||
        !(chart->series =
              arena_extend(&charts->arena, chart->series, chart->series_count, sizeof(Series))))
        return NULL;
    chart->series[chart->series_count] = (Series){.label = label};
    return &chart->series[chart->series_count++];
}

bool series_add(Charts *charts, Series *series, Point point)
{
    if (!series || !(series->points =
                         arena_extend(&charts->arena, series->points, series->count, sizeof point)))
        return false;
    series->points[series->count++] = point;
    return true;
}

static size_t charted_runs(const Results *results)
{
    size_t count = json_array_size(results->runs);
    return count < MOST_CHARTED_RUNS ? count : MOST_CHARTED_RUNS;
}

static const char *title_of(Charts *charts, const Results *results, Mean measure,
                            const char *subject)
{
    return arena_format(
        &charts->arena,
        json_array_size(results->runs) > MOST_CHARTED_RUNS ? "%s%s%s (first %d runs)" : "%s%s%s",
        measures[measure].title, *subject ? ", " : "", subject, MOST_CHARTED_RUNS);
}

/* ---- Bars: the runs compared ---- */

/* One run's figure on a board, or for SIZE_MAX its mean over the boards that it answered. */
static Point bar_of(Charts *charts, const Results *results, size_t run, size_t board, Mean measure)
{
    Point bar = {.label = results_run_label(results, run)};
    double sum = 0, count = 0;
    size_t stopped = 0;
    for (const Row *row = results->rows; row < results->rows + results->count; row++) {
        const Figures *figures = &row->figures;
        if (figures->run != run || (board != SIZE_MAX && figures->board != board))
            continue;
        if (board != SIZE_MAX && figures->status != STATUS_SOLVED)
            bar.remark = row->status;
        if (board == SIZE_MAX && figures->status > STATUS_NOT_FOUND) {
            stopped++;
        } else if (!isnan(figures->values[measure])) {
            sum += figures->values[measure];
            count++;
        }
    }
    bar.x = count > 0 ? sum / count : NAN;
    if (stopped > 0)
        bar.remark = arena_format(&charts->arena, "without %zu stopped", stopped);
    return bar;
}

static bool add_bars(Charts *charts, const Results *results, size_t board, Mean measure)
{
    bool is_only = json_array_size(results->boards) == 1;
    const char *subject = board == SIZE_MAX ? "mean"
                          : is_only         ? ""
                                    : member_text(json_array_get(results->boards, board), "name");
    const char *name =
        board == SIZE_MAX || is_only
            ? measures[measure].name
            : arena_format(&charts->arena, "%s-%zu", measures[measure].name, board + 1);
    Chart *chart = charts_add(charts, (Chart){name, title_of(charts, results, measure, subject),
                                              true, measures[measure].axis});
    Series *bars = chart_add_series(charts, chart, "");
    double least = INFINITY, most = 0;
    for (size_t run = 0; run < charted_runs(results); run++) {
        Point bar = bar_of(charts, results, run, board, measure);
        if (!series_add(charts, bars, bar))
            return false;
        least = bar.x > 0 ? fmin(least, bar.x) : least;
        most = fmax(most, bar.x);
    }
    if (!chart)
        return false;
    chart->x.logarithmic = most > 100 * least;
    /* Times of microseconds are noise, and bars that are all alike say nothing. */
    if (most == 0 || (measure == MEAN_SECONDS && most < 1e-3) ||
        (least == most && charts->count > 1))
        charts->count--;
    return true;
}

static bool compare_runs(Charts *charts, const Results *results, size_t board)
{
    return add_bars(charts, results, board, MEAN_GENERATED) &&
           add_bars(charts, results, board, MEAN_LENGTH) &&
           add_bars(charts, results, board, MEAN_SECONDS);
}

/* ---- Lines: cost against shortest length ---- */

static bool add_lines(Charts *charts, const Results *results, Mean measure)
{
    Chart *chart = charts_add(charts, (Chart){measures[measure].name,
                                              title_of(charts, results, measure, "mean"),
                                              false,
                                              {"shortest solution (moves)"},
                                              measures[measure].axis});
    Series *series = NULL;
    for (size_t i = 0; chart && i < json_array_size(results->summary); i++) {
        const json_t *group = json_array_get(results->summary, i);
        const char *run = member_text(group, "run");
        Point point = {member_number(group, "shortest"),
                       member_number(group, choice_name(MEAN_NAMES, (int)measure).text)};
        if (!json_is_integer(json_object_get(group, "shortest")) || point.y <= 0)
            continue;
        bool is_new = !series || strcmp(series->label, run) != 0;
        if (is_new && chart->series_count == MOST_CHARTED_RUNS)
            break;
        if (is_new)
            series = chart_add_series(charts, chart, run);
        if (!series_add(charts, series, point))
            return false;
    }
    charts->count -= chart && chart->series_count == 0;
    return chart != NULL;
}

static bool has_several_lengths(const json_t *summary)
{
    const json_t *first = NULL;
    for (size_t i = 0; i < json_array_size(summary); i++) {
        const json_t *shortest = json_object_get(json_array_get(summary, i), "shortest");
        if (json_is_integer(shortest) && first && !json_equal(first, shortest))
            return true;
        first = json_is_integer(shortest) ? shortest : first;
    }
    return false;
}

bool charts_choose(Charts *charts, const Results *results)
{
    size_t boards = json_array_size(results->boards);
    if (!charts_add_trade_off(charts, results))
        return false;
    bool compares_runs =
        boards <= FEW_BOARDS && (boards == 1 || json_array_size(results->runs) > 1);
    for (size_t board = 0; compares_runs && board < boards; board++)
        if (!compare_runs(charts, results, board))
            return false;
    if (compares_runs)
        return true;
    if (!has_several_lengths(results->summary))
        return compare_runs(charts, results, SIZE_MAX);
    return add_lines(charts, results, MEAN_GENERATED) && add_lines(charts, results, MEAN_SECONDS) &&
           add_lines(charts, results, MEAN_BRANCHING);
}
