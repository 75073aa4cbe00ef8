#include "report/page.h"

#include "base/json.h"
#include "report/gnuplot.h"
#include "report/rerun.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

extern const char page_page_html[], page_page_css[], page_elements_js[], page_boards_js[],
    page_transport_js[], page_experiment_js[], page_tables_js[], page_plots_js[], page_player_js[],
    page_tree_js[], page_stepper_js[], page_main_js[];

static const char *const scripts[] = {
    page_elements_js, page_boards_js, page_transport_js, page_experiment_js, page_tables_js,
    page_plots_js,    page_player_js, page_tree_js,      page_stepper_js,    page_main_js};

/* In JSON a `<` can only be within a string, where its escape keeps it from ending the script. */
static int write_escaped(const char *text, size_t length, void *stream)
{
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '<')
            fputs("\\u003c", stream);
        else
            putc_unlocked(text[i], stream);
    }
    return 0;
}

/* Takes over the value. */
static bool write_json(FILE *stream, json_t *value, Error *error)
{
    bool written = value && json_dump_callback(value, write_escaped, stream, JSON_STYLE) == 0;
    json_decref(value);
    return written || fail_memory(error);
}

static json_t *figure(double value)
{
    return isnan(value) ? json_null() : json_plain_number(value);
}

static json_t *row_to_json(const Row *row)
{
    const Figures *figures = &row->figures;
    const double *values = figures->values;
    return json_pack("[I, I, I, s, b, o, o, o, o, o, o, o, s?, s?]", (json_int_t)row->index,
                     (json_int_t)figures->run, (json_int_t)figures->board, row->status,
                     row->optimal, figure(values[MEAN_LENGTH]), figure(row->lower_bound),
                     figure(values[MEAN_EXPANDED]), figure(values[MEAN_GENERATED]),
                     figure(values[MEAN_MAX_OPEN]), figure(values[MEAN_SECONDS]),
                     figure(round(values[MEAN_BRANCHING] * 100) / 100), row->moves, row->message);
}

static json_t *plot_to_json(const Chart *chart, Error *error)
{
    FILE *drawing = program_new_file(error);
    char *svg = NULL;
    size_t capacity = 0;
    json_t *plot = NULL;
    if (drawing && gnuplot_draw(chart, PLOT_FOR_PAGE, drawing, error)) {
        rewind(drawing);
        if (getdelim(&svg, &capacity, '\0', drawing) < 0 ||
            !(plot = json_pack("{s:s, s:s}", "title", chart->title, "svg", svg)))
            fail_memory(error);
    }
    free(svg);
    if (drawing)
        fclose(drawing);
    return plot;
}

/* Rows go out one by one, since as JSON values they would take many times their size. */
static bool write_data(FILE *stream, const Results *results, const Charts *charts,
                       const PlanRequest *request, Error *error)
{
    fputs("{\"plots\":[", stream);
    for (size_t i = 0; i < charts->count; i++) {
        json_t *plot = plot_to_json(&charts->items[i], error);
        fputs(i ? ",\n" : "", stream);
        if (!plot || !write_json(stream, plot, error))
            return false;
    }
    fputs("],\n\"rows\":[", stream);
    for (size_t i = 0; i < results->count; i++) {
        fputs(i ? ",\n" : "", stream);
        if (!write_json(stream, row_to_json(&results->rows[i]), error))
            return false;
    }
    fputs("],\n\"steps\":", stream);
    json_t *steps = rerun_small_searches(results, request, error);
    if (!steps || !write_json(stream, steps, error))
        return false;
    fputs(",\n\"experiment\":", stream);
    bool written = write_json(stream,
                              json_pack("{s:O, s:s, s:O, s:O, s:O}", "about", results->about,
                                        "gaps", results_gaps(results).text, "runs", results->runs,
                                        "boards", results->boards, "summary", results->summary),
                              error);
    putc('}', stream);
    return written;
}

/* Writes the page up to the marker, and returns what follows it. */
static const char *write_until(FILE *stream, const char *page, const char *marker)
{
    const char *found = strstr(page, marker);
    fwrite(page, 1, (size_t)(found - page), stream);
    return found + strlen(marker);
}

bool page_write(FILE *stream, const Results *results, const Charts *charts,
                const PlanRequest *request, Error *error)
{
    const char *page = write_until(stream, page_page_html, "/* styles */");
    fputs(page_page_css, stream);
    page = write_until(stream, page, "/* data */");
    if (!write_data(stream, results, charts, request, error))
        return false;
    page = write_until(stream, page, "/* scripts */");
    for (size_t i = 0; i < sizeof scripts / sizeof *scripts; i++)
        fputs(scripts[i], stream);
    fputs(page, stream);
    return true;
}
