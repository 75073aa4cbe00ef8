/* The charts that suit an experiment, as figures. gnuplot.h draws them. */
#ifndef CLI_REPORT_CHARTS_H
#define CLI_REPORT_CHARTS_H

#include "report/results.h"

typedef struct {
    double x, y;        /* a bar has only x, which is NAN if there is nothing to show */
    const char *label;  /* or NULL */
    const char *remark; /* on a bar whose search did not end in a solution; or NULL */
} Point;

typedef struct {
    const char *label;
    Point *points;
    size_t count;
} Series;

typedef struct {
    const char *label;
    bool logarithmic, in_seconds;
} Axis;

typedef struct {
    const char *name; /* for its file */
    const char *title;
    bool has_bars; /* one series of them; else lines */
    Axis x, y;
    Series *series;
    size_t series_count;
} Chart;

/* Starts as {0}. The most telling chart is first. */
typedef struct {
    Arena arena;
    Chart *items;
    size_t count;
} Charts;

/* From settled results. False without memory. */
bool charts_choose(Charts *charts, const Results *results);

/* For the files that choose charts. All return NULL or false without memory. */
Chart *charts_add(Charts *charts, Chart chart);
Series *chart_add_series(Charts *charts, Chart *chart, const char *label);
bool series_add(Charts *charts, Series *series, Point point);
bool charts_add_trade_off(Charts *charts, const Results *results);

/* A chart has room for this many runs, and its title says so if there are more. */
enum { MOST_CHARTED_RUNS = 32 };

#endif
