#include "report/gnuplot.h"

#include "base/quantity.h"
#include "base/text.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

const Program gnuplot = {"gnuplot", "gnuplot-nox"};

/* In pixels of the SVG; the other formats are scaled from it. */
enum { WIDTH = 500, LINES_HEIGHT = 340, BAR_HEIGHT = 40, KEY_LINE = 20, TOP = 36, BOTTOM = 56 };
enum { MOST_COLUMNS = 58 }; /* of text that fit across it */

/* Okabe and Ito's colours, which colour-blind readers can tell apart. Marks and dashes vary too. */
static const char *const colours[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                      "#e69f00", "#56b4e9", "#808080"};
static const int marks[] = {7, 5, 9, 13, 11, 6, 4, 8};
enum { COLOUR_COUNT = 7, MARK_COUNT = 8 };

/* In quotes, with all but letters in octal, so that gnuplot never sees a backquote or an
 * @. Text of more than `columns` loses its middle. */
static void write_text(FILE *script, PlotFormat format, const char *text, int columns)
{
    const char *end = text + strlen(text);
    int width = text_width(text), column = 0;
    bool skipped = false;
    putc('"', script);
    while (text < end) {
        const char *first = text;
        char character[5] = {0};
        text_next(&text, end);
        column += text_width(memcpy(character, first, (size_t)(text - first)));
        if (width > columns && column >= columns / 2 && column <= width - columns / 2) {
            fputs(skipped ? "" : "...", script);
            skipped = true;
            continue;
        }
        /* In SVG, gnuplot takes "&#x" to begin a reference that is already well formed. */
        bool needs_escape =
            format != PLOT_PNG && format != PLOT_PDF && strncmp(first, "&#x", 3) == 0;
        for (; first < text; first++)
            fprintf(script, isalpha((unsigned char)*first) ? "%c" : "\\%03o",
                    (unsigned char)*first);
        fputs(needs_escape ? "#x26;" : "", script);
    }
    putc('"', script);
}

/* ---- Axes ---- */

typedef struct {
    double least, most;
} Range;

static Range range_of(const Chart *chart, bool of_y, Axis axis)
{
    Range range = {INFINITY, -INFINITY};
    for (const Series *series = chart->series; series < chart->series + chart->series_count;
         series++) {
        for (const Point *point = series->points; point < series->points + series->count; point++) {
            double value = of_y ? point->y : point->x;
            if (value > 0 || !axis.logarithmic)
                range = (Range){fmin(range.least, value), fmax(range.most, value)};
        }
    }
    if (axis.logarithmic) {
        double room = pow(fmax(range.most / range.least, 2), 0.1);
        return (Range){chart->has_bars ? pow(10, ceil(log10(range.least)) - 1) : range.least / room,
                       range.most * room};
    }
    double room = fmax(0.11 * (range.most - range.least), 1);
    return chart->has_bars ? (Range){0, range.most * 1.04}
                           : (Range){fmax(0, range.least - room), range.most + room};
}

static Quantity tic_text(double value, Axis axis)
{
    static const char *const units[] = {" ns", " µs", " ms", " s", "", "k", "M", "G", "T", "P"};
    int thousands = value > 0 ? (int)floor(log10(value) / 3 + 1e-9) : 0;
    thousands = (int)(axis.in_seconds ? fmax(-3, fmin(0, thousands))
                      : value < 1e4   ? 0
                                      : fmin(5, thousands));
    Quantity text;
    snprintf(text.text, sizeof text.text, "%.6g%s", value / pow(1000, thousands),
             units[thousands + (axis.in_seconds ? 3 : 4)]);
    return text;
}

/* The round number after `value`, for about six marks in the range. */
static double next_tic(double value, Range range, Axis axis)
{
    double decades = axis.logarithmic ? log10(range.most / range.least) : 0;
    if (decades > 2.2)
        return pow(10, (floor(log10(value) / ceil(decades / 7) + 1e-9) + 1) * ceil(decades / 7));
    double rough = decades > 0.8 ? value * (1 + 1e-9) : (range.most - range.least) / 7;
    double unit = pow(10, floor(log10(rough)));
    double round = unit * (rough < 2 * unit ? 2 : rough < 5 * unit ? 5 : 10);
    if (decades > 0.8)
        return round;
    round = axis.in_seconds || axis.logarithmic ? round : fmax(round, 1);
    return (floor(value / round + 1e-9) + 1) * round;
}

static void write_axis(FILE *script, char letter, Axis axis, Range range)
{
    fprintf(script, "set %clabel '%s%s' offset %s\nset %crange [%.17g:%.17g]\n", letter, axis.label,
            axis.logarithmic ? " (log scale)" : "", letter == 'x' ? "0, 0.6" : "1, 0", letter,
            range.least, range.most);
    if (axis.logarithmic)
        fprintf(script, "set logscale %c\n", letter);
    fprintf(script, "set %ctics nomirror out scale 0.5 offset %s (", letter,
            letter == 'x' ? "0, 0.3" : "0.4, 0");
    double tic = range.least == 0 ? 0 : next_tic(range.least * (1 - 1e-6), range, axis);
    for (int count = 0; tic <= range.most && count < 20; count++) {
        fprintf(script, "%s'%s' %.17g", count ? ", " : "", tic_text(tic, axis).text, tic);
        tic = next_tic(tic, range, axis);
    }
    fputs(")\n", script);
}

/* ---- The two kinds ---- */

static Quantity value_text(double value, Axis axis)
{
    Quantity text =
        axis.in_seconds ? format_seconds(value) : format_count((uint64_t)fmin(round(value), 1e18));
    if (!axis.in_seconds && value < 1000 && value != round(value))
        snprintf(text.text, sizeof text.text, "%.1f", value);
    return text;
}

/* Each bar has its run's label above it and its value at the right, so long labels cost no room. */
static void write_bars(FILE *script, const Chart *chart, PlotFormat format)
{
    const Series *bars = chart->series;
    Range range = range_of(chart, false, chart->x);
    write_axis(script, 'x', chart->x, range);
    fprintf(script,
            "set lmargin at screen 0.05\nset border 1\nunset ytics\nunset key\nset yrange "
            "[%zu:0]\n$bars << END\n",
            bars->count);
    for (size_t i = 0; i < bars->count; i++)
        fprintf(script, "%zu %.17g 0x%s\n", i, fmax(bars->points[i].x, range.least),
                colours[bars->points[i].remark ? COLOUR_COUNT - 1 : 0] + 1);
    fputs("END\n", script);
    for (size_t i = 0; i < bars->count; i++) {
        const Point *bar = &bars->points[i];
        StringBuilder value = {0};
        string_append(&value, "%.30s%s%s", bar->remark ? bar->remark : "",
                      bar->remark && !isnan(bar->x) ? ", " : "",
                      isnan(bar->x) ? "" : value_text(bar->x, chart->x).text);
        fputs("set label ", script);
        write_text(script, format, bar->label, MOST_COLUMNS - text_width(value.text));
        fprintf(script, " at graph 0, first %zu.28 left front\nset label ", i);
        write_text(script, format, value.text, MOST_COLUMNS);
        fprintf(script, " at graph 1, first %zu.28 right front\n", i);
    }
    fprintf(script,
            "plot $bars using 2:1:(%.17g):2:($1+0.52):($1+0.88):3 with boxxyerror fillstyle solid "
            "noborder linecolor rgb variable\n",
            range.least);
}

static void write_lines(FILE *script, const Chart *chart, PlotFormat format, double height)
{
    write_axis(script, 'x', chart->x, range_of(chart, false, chart->x));
    write_axis(script, 'y', chart->y, range_of(chart, true, chart->y));
    /* Cairo sets lines closer than SVG does, and both must come to about KEY_LINE. */
    double spacing = format == PLOT_PNG || format == PLOT_PDF ? 1.3 : 1.0;
    fprintf(script,
            "set lmargin at screen 0.17\nset border 3\nset grid xtics ytics linetype 1 linecolor "
            "'#c0808080'\n"
            "set key at screen 0.03, screen %.4f left top Left reverse samplen 3 spacing %.1f "
            "horizontal maxcolumns 1\n", /* a vertical key ignores maxcolumns */
            1 - LINES_HEIGHT / height, spacing);
    for (size_t i = 0; i < chart->series_count; i++) {
        const Series *series = &chart->series[i];
        for (const Point *point = series->points; point < series->points + series->count; point++) {
            if (!point->label)
                continue;
            fputs("set label ", script);
            write_text(script, format, point->label, 24);
            fprintf(script, " at %.17g, %.17g center offset 0, %s font ',11' front\n", point->x,
                    point->y, i % 2 ? "-0.8" : "0.8");
        }
        fprintf(script, "$series%zu << END\n", i);
        for (const Point *point = series->points; point < series->points + series->count; point++)
            fprintf(script, "%.17g %.17g\n", point->x, point->y);
        fputs("END\n", script);
    }
    for (size_t i = 0; i < chart->series_count; i++) {
        fprintf(script,
                "%s $series%zu with linespoints linewidth 1.6 linecolor '%s' dashtype %zu "
                "pointtype %d pointsize 0.7 title ",
                i ? "," : "plot", i, colours[i % COLOUR_COUNT], i / COLOUR_COUNT + 1,
                marks[i % MARK_COUNT]);
        write_text(script, format, chart->series[i].label, MOST_COLUMNS - 6);
    }
    putc('\n', script);
}

static void write_script(FILE *script, const Chart *chart, PlotFormat format)
{
    double key = chart->has_bars ? 0 : KEY_LINE * (double)chart->series_count + 10;
    double height = chart->has_bars ? TOP + BOTTOM + BAR_HEIGHT * (double)chart->series->count
                                    : LINES_HEIGHT + key;
    if (format == PLOT_PNG)
        fprintf(script,
                "set terminal pngcairo size %d, %.0f font 'sans,9.5' fontscale 3 linewidth 3 "
                "pointscale 3",
                3 * WIDTH, 3 * height);
    else if (format == PLOT_PDF)
        fprintf(script,
                "set terminal pdfcairo size %.3f, %.3f font 'sans,13' linewidth 0.9 pointscale 0.8",
                WIDTH / 108.0, height / 108);
    else
        fprintf(script, "set terminal svg size %d, %.0f font 'sans-serif,13'%s", WIDTH, height,
                format == PLOT_SVG ? " background 'white'" : "");
    fprintf(
        script,
        " noenhanced\nset encoding utf8\nset tmargin at screen %.4f\nset bmargin at screen %.4f\n"
        "set rmargin at screen 0.95\nset label ",
        1 - TOP / height, (BOTTOM + key) / height);
    write_text(script, format, chart->title, MOST_COLUMNS - 6);
    fprintf(script, " at screen 0.05, screen %.4f left font 'sans-serif Bold'\n", 1 - 16 / height);
    if (chart->has_bars)
        write_bars(script, chart, format);
    else
        write_lines(script, chart, format, height);
}

bool gnuplot_draw(const Chart *chart, PlotFormat format, FILE *output, Error *error)
{
    FILE *script = program_new_file(error);
    if (!script)
        return false;
    write_script(script, chart, format);
    bool drawn =
        program_run(gnuplot, (const char *[]){"--default-settings", NULL}, script, output, error);
    fclose(script);
    return drawn;
}
