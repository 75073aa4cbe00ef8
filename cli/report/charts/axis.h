/* The extent of an axis, its ticks, and numbers as it shows them. */
#ifndef CLI_REPORT_CHARTS_AXIS_H
#define CLI_REPORT_CHARTS_AXIS_H

#include "base/quantity.h"
#include "report/charts/chart.h"

/* The chart's values, with some room around them. */
Range axis_range(const Chart *chart, bool of_y);

/* How far along the axis a value is, from 0 to 1. */
double axis_share(Axis axis, Range range, double value);

/* The round number after `value`, for about six ticks in the range. */
double axis_next_tick(Axis axis, Range range, double value);

Quantity axis_tick_text(Axis axis, double value);  /* 20k */
Quantity axis_value_text(Axis axis, double value); /* 20,417 */

#endif
