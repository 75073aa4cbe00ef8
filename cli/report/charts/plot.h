/* From a plot, as config/plots.h has it, to a chart with its title, axes and caption. */
#ifndef CLI_REPORT_CHARTS_PLOT_H
#define CLI_REPORT_CHARTS_PLOT_H

#include "report/charts/kinds.h"

/* Looks up the names, and keeps those of the plot's rows that its `where` asks for. `plot` comes
 * with its results, arena and rows. Fails on what cannot be drawn. */
bool plot_read(Plot *plot, const json_t *wanted, Error *error);

/* Fills a chart that has only its name and the start of its caption. `subject` may be NULL, and is
 * added to a title that the plot does not give. Fails if there is nothing to draw. */
bool plot_make_chart(Plot plot, const json_t *wanted, const char *subject, Chart *chart,
                     Error *error);

#endif
