/* The charts of some results: those of their config, or else the ones that suit them. */
#ifndef CLI_REPORT_CHARTS_CHARTS_H
#define CLI_REPORT_CHARTS_CHARTS_H

#include "report/charts/chart.h"
#include "report/results.h"

/* Starts as {0}. The most telling chart is first. */
typedef struct {
    Arena arena;
    Chart *items;
    size_t count;
    const char **omissions; /* a sentence for each plot that was asked for and cannot be drawn */
    size_t omission_count;
} Charts;

/* From settled results. False without memory. */
bool charts_choose(Charts *charts, const Results *results);

#endif
