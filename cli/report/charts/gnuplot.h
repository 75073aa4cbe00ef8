/* Drawing a chart with gnuplot. */
#ifndef CLI_REPORT_CHARTS_GNUPLOT_H
#define CLI_REPORT_CHARTS_GNUPLOT_H

#include "report/charts/chart.h"
#include "support/program.h"

#define PLOT_FORMAT_NAMES "svg|png|pdf"
typedef enum {
    PLOT_SVG,
    PLOT_PNG,
    PLOT_PDF,
    PLOT_FOR_PAGE /* SVG with no background */
} PlotFormat;

extern const Program gnuplot;

bool gnuplot_draw(const Chart *chart, PlotFormat format, FILE *output, Error *error);

#endif
