#include "experiment.h"

#include "base/json.h"
#include "base/path.h"
#include "console.h"
#include "experiment/audit.h"
#include "experiment/execution.h"
#include "experiment/record.h"
#include "installation.h"
#include "output/output.h"
#include "progress.h"
#include "report/report.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_JOBS = 1024 };

static Monitor monitor; /* static, for the signal handler */

typedef struct {
    Plan plan;
    Recorder recorder;
    Audit audit;
    Taken taken;
    Output output;
    Report report;
    size_t done, answered;
} Experiment;

static void on_interrupt(int signal_number)
{
    (void)signal_number;
    monitor.interrupt = true;
}

static bool take(size_t job, const Outcome *outcome, void *context, Error *error)
{
    Experiment *experiment = context;
    json_t *record = record_make(&experiment->recorder, job, outcome);
    if (!record)
        return fail_memory(error);
    experiment->done++;
    experiment->answered += record_is_answer(record);
    bool taken = output_add(&experiment->output, record, outcome->history, error) &&
                 audit_record(&experiment->audit, record, error) &&
                 (!report_is_wanted(&experiment->report) ||
                  results_add(&experiment->report.results, record, (Place){0}, error));
    json_decref(record);
    return taken;
}

static void show_progress(const Activity *activity, void *context)
{
    Experiment *experiment = context;
    const Plan *plan = &experiment->plan;
    output_catch_up(&experiment->output);

    progress_show(activity, plan, experiment->done, plan_job_count(plan));
}

bool experiment_request(const Arguments *arguments, Arena *arena, PlanRequest *request,
                        Error *error)
{
    if (!installation_request(arguments, arena, request, error))
        return false;
    Override *overrides = arena_allocate(arena, arguments->flag_count * sizeof *overrides);
    if (!overrides)
        return fail_memory(error);
    request->overrides = overrides;
    for (const Given *flag = arguments->flags; flag < arguments->flags + arguments->flag_count;
         flag++) {
        Override override = {flag->name + 2, flag->value, flag->name};
        if (strcmp(flag->name, "--set") == 0) {
            const char *equals = strchr(flag->value, '=');
            if (!equals)
                return fail(error, "--set takes KEY=VALUE, as in --set time_limit=30s");
            override.key = arena_text(arena, flag->value, (size_t)(equals - flag->value));
            override.value = equals + 1;
            if (!override.key || !(override.source = arena_format(arena, "--set %s", override.key)))
                return fail_memory(error);
        } else if (choice_index("goal|size|strategy|heuristic", flag->name) < 0) {
            continue;
        }
        overrides[request->override_count++] = override;
    }
    return true;
}

/* Small searches are run again for the report, with plugins from where the plan had them. */
static bool write_report(Experiment *experiment, PlanRequest request, Error *error)
{
    const Catalog *catalog = &experiment->plan.catalog;
    Arena *arena = &experiment->taken.arena;
    const char **folders = arena_allocate(arena, catalog->plugin_count * sizeof *folders);
    request.plugin_folders = folders;
    request.plugin_folder_count = 0;
    for (size_t i = 0; folders && i < catalog->plugin_count; i++) {
        const char *path = catalog->plugins[i]->path;
        if (!(folders[request.plugin_folder_count++] =
                  arena_format(arena, "%.*s.", (int)(path_file_name(path) - path), path)))
            return fail_memory(error);
    }
    return folders ? report_write(&experiment->report, &experiment->taken, &request, error)
                   : fail_memory(error);
}

static int carry_out(Experiment *experiment, int jobs, const PlanRequest *request)
{
    bool in_process = request->in_process;
    const Plan *plan = &experiment->plan;
    experiment->recorder.plan = plan;
    experiment->audit = (Audit){.plan = plan, .remarks = console_remarks};
    /* In this process a plugin may never return, so there a second signal is fatal. */
    struct sigaction action = {.sa_handler = on_interrupt,
                               .sa_flags = (int)(SA_RESTART | (in_process ? SA_RESETHAND : 0))};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);

    Error error, later;
    Execution execution = {.plan = plan,
                           .jobs = jobs,
                           .in_process = in_process,
                           .monitor = &monitor,
                           .keeps_history =
                               experiment->output.trace || experiment->output.tree_path,
                           .take = take,
                           .tick = show_progress,
                           .context = experiment};
    bool executed = execute(&execution, &error);
    console_clear_progress();
    if (!output_finish(&experiment->output, executed ? &error : &later) || !executed ||
        (report_is_wanted(&experiment->report) && !monitor.interrupt &&
         !write_report(experiment, *request, &error))) {
        console_refuse(&error);
        return EXIT_UNANSWERED;
    }
    if (monitor.interrupt) {
        remark(console_remarks, "note", (Place){0},
               "interrupted, with %zu of %zu searches answered", experiment->answered,
               plan_job_count(plan));
        return EXIT_INTERRUPTED;
    }
    bool sound =
        experiment->answered == plan_job_count(plan) && experiment->audit.false_claims == 0;
    return sound ? EXIT_ANSWERED : EXIT_UNANSWERED;
}

int experiment_conduct(const Arguments *arguments, const PlanRequest *request, bool shows_bounds)
{
    Error error;
    Experiment experiment = {
        .output.shows_bounds = shows_bounds,
        .report = {argument(arguments, "--report"), argument(arguments, "--plot")}};
    int jobs = 1;
    bool ready = argument_count(arguments, "--jobs", MAX_JOBS, &jobs, &error) &&
                 output_read_flags(&experiment.output, arguments, &error);
    if (ready && request->in_process && jobs > 1)
        ready = fail(&error, "--jobs needs worker processes, so it cannot go with --in-process");
    ready = ready && plan_read(&experiment.plan, request, &error) &&
            destination_note_inputs(&experiment.taken, &experiment.plan, &error) &&
            report_check(&experiment.report, &experiment.taken, &error) &&
            output_open(&experiment.output, &experiment.plan, &experiment.taken, &error);

    int status = ready ? carry_out(&experiment, jobs, request) : console_refuse(&error);
    output_close(&experiment.output);
    results_close(&experiment.report.results);
    arena_free(&experiment.taken.arena);
    audit_close(&experiment.audit);
    recorder_close(&experiment.recorder);
    plan_free(&experiment.plan);
    return status;
}

const Flag experiment_flags[] = {
    {"--set", "KEY=VALUE", "Override a setting in the whole config; VALUE is YAML"},
    {"--strategy", "NAME", "Short for --set strategy=NAME"},
    {"--heuristic", "NAME", "Short for --set heuristic=NAME"},
    {"--goal", "GOAL", "A board, or blank-last, blank-first, blank-at-N, spiral"},
    {"--size", "WxH", "The shape of boards that are written without rows"},
    {"--format", "FORMAT", "table (default), markdown, csv or jsonl"},
    {"--output", "FILE", "Write results here, in the format of its extension"},
    {"--force", NULL, "Overwrite that file if it exists"},
    {"--summary", NULL, "Means by run and shortest length, not a row a board"},
    {"--steps", NULL, "Print every board on the way to the goal"},
    {"--notation", "NAME", "Write moves as blank (default), tile, numbers or codes"},
    {"--trace", NULL, "Print each step of the search, with OPEN and CLOSED"},
    {"--tree", "FILE", "Draw the search tree as .dot, .svg, .png or .pdf"},
    {"--report", "FILE", "Write a web page of tables, plots, solutions and steps"},
    {"--plot", "FILE", "Write the plots as .svg, .png or .pdf"},
    {"--jobs", "N", "Search N boards side by side (default 1)"},
    {"--plugin-path", "DIR", "Look for plugins here first"},
    {"--in-process", NULL, "Use no worker processes, for gdb and valgrind"},
    {0},
};
