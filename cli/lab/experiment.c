#include "lab/experiment.h"

#include "base/json.h"
#include "base/path.h"
#include "lab/fields.h"
#include "output/moves.h"
#include "puzzle/parity.h"
#include "report/charts/gnuplot.h"
#include "report/page.h"
#include "runner/execute.h"
#include "runner/experiment.h"
#include "support/progress.h"
#include "support/signals.h"

#include <string.h>

bool send_opening(Request *request)
{
    const Workspace *workspace = request->workspace;
    const char *const *plugins = workspace->request.default_plugins;
    return request_send(
        request, "{s:O, s:o, s:o, s:{s:s, s:s}, s:s, s:i, s:s, s:{s:s, s:s}}", "config",
        workspace->config, "file", json_printable(path_file_name(workspace->request.path)),
        "limits", default_limits(), "defaults", "strategy", plugins[0], "heuristic", plugins[1],
        "goals", GOAL_NAMES, "most_bytes", MAX_REQUEST_BYTES, "report", page_template(), "notation",
        "name", choice_name(NOTATION_NAMES, NOTATION_BLANK).text, "legend",
        notation_legend(NOTATION_BLANK));
}

bool send_plan(Request *request)
{
    Plan plan;
    Case first;
    Error reason = {0};
    if (!request_plan(request, &plan))
        return false;
    boards_get(&plan.boards, 0, &first);
    if (!can_reach(first.start, first.goal))
        explain_unreachable(first.start, first.goal, &reason);
    return request_send(request, "{s:s, s:s, s:s, s:I, s:I}", "start", board_text(first.start),
                        "goal", board_text(first.goal), "unsolvable", reason.text, "boards",
                        (json_int_t)plan.boards.count, "runs", (json_int_t)plan.run_count);
}

bool send_saved_config(Request *request)
{
    const PlanRequest *folders = &request->workspace->request;
    const Value *value = request_config(request);
    json_t *config = value ? fields_from_value(value, &request->error) : NULL, *list = json_array();
    if (!config)
        return false;
    for (size_t i = 0; i < folders->plugin_folder_count; i++)
        if (json_array_append_new(list, field_from_text(folders->plugin_folders[i])) != 0 ||
            json_object_set(config, "plugin_path", list) != 0)
            return fail_memory(&request->error);
    return request_send(request, "{s:o}", "config", config);
}

/* ---- Running ---- */

typedef struct {
    Request *request;
    Plan plan;
    Experiment experiment;
    Results results;
    Charts charts;
} LabRun;

static bool send_row(json_t *record, const Outcome *outcome, void *context, Error *error)
{
    (void)outcome;
    LabRun *run = context;
    Results *results = &run->results;
    if (!results_add(results, record, (Place){0}, error))
        return false;
    const Row *row = &results->rows[results->count - 1];
    return request_send(run->request, "{s:o, s:o, s:O, s:O, s:I}", "row", page_row(row), "run",
                        page_run(json_array_get(results->runs, row->run)), "board",
                        json_array_get(results->boards, row->board), "counters", results->counters,
                        "total", (json_int_t)run->experiment.total);
}

static void send_progress(const Activity *activity, void *context)
{
    const LabRun *run = context;
    const Experiment *experiment = &run->experiment;
    if (activity)
        request_send(
            run->request, "{s:o}", "progress",
            json_printable(
                progress_line(activity, &run->plan, experiment->done, experiment->total).text));
}

/* Sends the report's data, or else its plots, as one line. */
static bool send_report_part(LabRun *run, bool is_plots)
{
    Request *request = run->request;
    Error *error = &request->error;
    char *text = NULL;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    if (!stream)
        return fail_memory(error);
    static const Charts none;
    Page page = {&run->results, &none, &request->workspace->request, .plan = &run->plan};
    fputs(is_plots ? "{" : "{\"data\":", stream);
    bool written = is_plots ? page_write_charts(stream, &run->charts, error)
                            : page_write_data(stream, &page, error);
    if (fclose(stream) != 0 || !written)
        return written && fail_memory(error);
    for (char *next = text; (next = strchr(next, '\n'));)
        *next = ' ';
    fprintf(request->answer, "%s}\n", text);
    fflush(request->answer);
    return true;
}

bool run_and_send(Request *request)
{
    Error *error = &request->error;
    LabRun run = {request, .experiment = {{&run.plan, .selection = {0, 1}, .jobs = 1},
                                          request_remarks(request),
                                          send_row,
                                          send_progress,
                                          &run}};
    if (!request_plan(request, &run.plan))
        return false;
    run.results.plots = run.plan.plots;
    experiment_open(&run.experiment);
    run.experiment.execution.monitor = signals_watch(false);
    if (!execute(&run.experiment.execution, error))
        return false;
    if (run.results.count == 0)
        return true;
    if (!(results_settle(&run.results) || fail_memory(error)) ||
        !workspace_allow_found(request->workspace, &run.plan.catalog, error) ||
        !send_report_part(&run, false))
        return false;
    if (!program_check(gnuplot, error))
        return request_send(request, "{s:[], s:[s]}", "plots", "omitted_plots", error->text);
    return (charts_choose(&run.charts, &run.results) || fail_memory(error)) &&
           send_report_part(&run, true);
}
