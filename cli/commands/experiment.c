#include "commands/experiment.h"

#include "base/json.h"
#include "base/path.h"
#include "base/quantity.h"
#include "output/output.h"
#include "report/report.h"
#include "results/audit.h"
#include "results/record.h"
#include "support/console.h"
#include "support/installation.h"
#include "support/progress.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_JOBS = 1024 };

static Monitor monitor; /* static, for the signal handler */

typedef struct {
    Plan plan;
    Selection selection;
    CheckpointPolicy checkpoints;
    Recorder recorder;
    Audit audit;
    ReservedPaths reserved;
    Output output;
    Report report;
    size_t done, answered, total;
} Experiment;

static void on_interrupt(int signal_number)
{
    (void)signal_number;
    monitor.interrupt = true;
}

Monitor *experiment_watch_signals(bool in_process)
{
    struct sigaction action = {.sa_handler = on_interrupt,
                               .sa_flags = (int)(SA_RESTART | (in_process ? SA_RESETHAND : 0))};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    return &monitor;
}

/* What becomes of every record, new or old. */
static bool reckon(Experiment *experiment, const json_t *record, Error *error)
{
    experiment->done++;
    experiment->answered += record_is_answer(record);
    return audit_record(&experiment->audit, record, error) &&
           (!report_is_wanted(&experiment->report) ||
            results_add(&experiment->report.results, record, (Place){0}, error));
}

static bool take_earlier(json_t *record, Place place, void *context, Error *error)
{
    Experiment *experiment = context;
    (void)place;
    return (output_add_earlier(&experiment->output, record) || fail_memory(error)) &&
           reckon(experiment, record, error);
}

static bool take(size_t job, const Outcome *outcome, void *context, Error *error)
{
    Experiment *experiment = context;
    json_t *record = record_make(&experiment->recorder, job, outcome);
    if (!record)
        return fail_memory(error);
    bool taken = output_add(&experiment->output, record, outcome->history, error) &&
                 reckon(experiment, record, error);
    if (taken && experiment->checkpoints.results_path && record_is_answer(record) &&
        !outcome->cut_short)
        resume_remove_checkpoint(experiment->checkpoints.results_path, job);
    json_decref(record);
    return taken;
}

static void show_progress(const Activity *activity, void *context)
{
    Experiment *experiment = context;
    const Plan *plan = &experiment->plan;
    output_catch_up(&experiment->output);

    if (activity)
        progress_show(activity, plan, experiment->done, experiment->total);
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
    Arena *arena = &experiment->reserved.arena;
    const char **folders = arena_allocate(arena, catalog->plugin_count * sizeof *folders);
    request.plugin_folders = folders;
    request.plugin_folder_count = 0;
    for (size_t i = 0; folders && i < catalog->plugin_count; i++) {
        const char *path = catalog->plugins[i]->path;
        if (!(folders[request.plugin_folder_count++] =
                  arena_format(arena, "%.*s.", (int)(path_file_name(path) - path), path)))
            return fail_memory(error);
    }
    return folders ? report_write(&experiment->report, &experiment->reserved, &request, error)
                   : fail_memory(error);
}

static bool read_shard(const char *text, Selection *selection, Error *error)
{
    char *end = NULL;
    unsigned long part = text ? strtoul(text, &end, 10) : 1;
    unsigned long count = text && *end == '/' ? strtoul(end + 1, &end, 10) : !text;
    *selection = (Selection){part - 1, count};
    return (part >= 1 && part <= count && count <= MAX_BOARDS && (!text || !*end)) ||
           fail(error, "--shard takes I/N, where I is from 1 to N, as in --shard 2/8");
}

/* All that can be refused, before any search. */
static bool get_ready(Experiment *experiment, const Arguments *arguments,
                      const PlanRequest *request, Error *error)
{
    Plan *plan = &experiment->plan;
    Output *output = &experiment->output;
    experiment->recorder.plan = plan;
    experiment->audit = (Audit){.plan = plan, .remarks = console_remarks};
    if (!read_shard(argument(arguments, "--shard"), &experiment->selection, error) ||
        !output_read_flags(output, arguments, error) || !plan_read(plan, request, error) ||
        !destination_note_inputs(&experiment->reserved, plan, error) ||
        !report_check(&experiment->report, &experiment->reserved, error) ||
        !output_open(output, plan, &experiment->selection, &experiment->reserved, error))
        return false;
    experiment->total = selection_share(&experiment->selection, plan_job_count(plan));
    experiment->checkpoints =
        (CheckpointPolicy){output_can_resume(output) ? output->path : NULL, output->resume};
    if (output->resume && !resume_records(plan, &experiment->selection,
                                          (StoredReader){output->stream, output->path,
                                                         console_remarks, take_earlier, experiment},
                                          error))
        return false;
    if (experiment->done > 0)
        remark(console_remarks, "note", (Place){0}, "%s of %s searches are already in %s",
               format_count(experiment->done).text, format_count(experiment->total).text,
               output->path);
    return true;
}

static int carry_out(Experiment *experiment, const PlanRequest *request, int jobs, Engine *engine)
{
    Error error, later;
    Execution execution = {.plan = &experiment->plan,
                           .selection = experiment->selection,
                           .checkpoints = experiment->checkpoints,
                           .jobs = jobs,
                           .in_process = request->in_process,
                           .monitor = experiment_watch_signals(request->in_process),
                           .keeps_history =
                               experiment->output.trace || experiment->output.tree_path,
                           .take = take,
                           .tick = show_progress,
                           .context = experiment};
    bool executed = engine(&execution, &error);
    console_clear_progress();
    if (!output_finish(&experiment->output, executed ? &error : &later) || !executed ||
        (report_is_wanted(&experiment->report) && !monitor.interrupt &&
         !write_report(experiment, *request, &error))) {
        console_refuse(&error);
        return EXIT_UNANSWERED;
    }
    if (monitor.interrupt) {
        remark(console_remarks, "note", (Place){0},
               "interrupted, with %zu of %zu searches answered%s", experiment->answered,
               experiment->total,
               experiment->checkpoints.results_path ? "; --resume goes on from here" : "");
        return EXIT_INTERRUPTED;
    }
    bool sound = experiment->answered == experiment->total && experiment->audit.false_claims == 0;
    return sound ? EXIT_ANSWERED : EXIT_UNANSWERED;
}

int experiment_conduct(const Arguments *arguments, const PlanRequest *request, RunOptions options)
{
    Error error;
    Experiment experiment = {
        .output.shows_bounds = options.shows_bounds,
        .report = {argument(arguments, "--report"), argument(arguments, "--plot")}};
    int jobs = 1;
    bool ready =
        argument_count(arguments, "--jobs", MAX_JOBS, &jobs, &error) &&
        (jobs == 1 || !argument(arguments, "--in-process") ||
         fail(&error, "--jobs needs worker processes, so it cannot go with --in-process")) &&
        get_ready(&experiment, arguments, request, &error);
    int status =
        ready ? carry_out(&experiment, request, jobs, options.engine) : console_refuse(&error);
    output_close(&experiment.output);
    results_close(&experiment.report.results);
    arena_free(&experiment.reserved.arena);
    free(experiment.selection.lines);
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
    {"--resume", NULL, "Go on from the records in that file"},
    {"--shard", "I/N", "Do only part I of N, for a job array"},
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
