#include "results/resume.h"

#include "base/array.h"
#include "base/json.h"
#include "base/machine.h"
#include "base/platform.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* For a record, or a checkpoint's header. Bundled plugins change with every release and keep their
 * results, so between releases only the others are compared. */
static bool check_origin(const Plan *plan, const json_t *stored, Place place, Error *error)
{
    const char *experiment = member_text(stored, "experiment"),
               *version = member_text(stored, "version");
    if (!experiment || strcmp(experiment, plan->hash) != 0 ||
        (size_t)member_integer(stored, "index") >= plan_job_count(plan))
        return fail_at(error, place,
                       "this is from a different experiment: its boards, runs or settings are not "
                       "this config's, "
                       "and only limits and threads may change");
    const char *name;
    json_t *hash;
    json_object_foreach (json_object_get(stored, "plugins"), name, hash) {
        bool known = false;
        for (size_t i = 0; i < plan->catalog.plugin_count; i++) {
            const Plugin *plugin = plan->catalog.plugins[i];
            bool upgraded = plugin->bundled && version && strcmp(version, PSOLVE_VERSION) != 0;
            known |= strcmp(plugin->name, name) == 0 &&
                     (upgraded ||
                      (json_is_string(hash) && strcmp(plugin->hash, json_string_value(hash)) == 0));
        }
        if (!known)
            return fail_at(
                error, place,
                "the plugin '%s' has changed since this was made; restore it, or start again",
                name);
    }
    return true;
}

/* ---- Records ---- */

static double limit_of(const json_t *record, const char *name)
{
    const json_t *limit = json_object_get(json_object_get(record, "settings"), name);
    return json_is_number(limit) ? json_number_value(limit) : INFINITY;
}

static bool is_raised(double now, const json_t *record, const char *name)
{
    return now > limit_of(record, name) * (1 + 1e-12);
}

static bool has_more_memory(const Settings *settings, const json_t *record)
{
    json_int_t bytes = member_integer(json_object_get(record, "settings"), "memory_limit");
    if (settings->memory_limit)
        return settings->memory_limit > (uint64_t)bytes;
    /* What `auto` came to was not stored, but the search held a good part of it. */
    return (double)platform_available_memory() * 3 / 4 >
           (bytes ? (double)bytes : 4 * member_number(record, "peak_bytes"));
}

static bool needs_doing_again(const Settings *settings, const json_t *record)
{
    bool has_more_time = is_raised(settings->time_limit, record, "time_limit");
    bool has_more_nodes =
        is_raised(settings->node_limit == UINT64_MAX ? INFINITY : (double)settings->node_limit,
                  record, "node_limit");
    switch (choice_index(STATUS_NAMES, member_text(record, "status"))) {
    case STATUS_INTERRUPTED:
        return true;
    case STATUS_TIME_LIMIT:
        return has_more_time || is_raised(settings->setup_time_limit, record, "setup_time_limit");
    case STATUS_NODE_LIMIT:
        return has_more_nodes;
    case STATUS_MEMORY_LIMIT:
        return has_more_memory(settings, record);
    case STATUS_SOLVED: /* it may be the best that was offered before a limit */
        return !member_flag(record, "optimal") &&
               ((has_more_time &&
                 member_number(record, "seconds") >= limit_of(record, "time_limit")) ||
                (has_more_nodes &&
                 member_number(record, "generated") >= limit_of(record, "node_limit")));
    default:
        return false;
    }
}

typedef struct {
    const Plan *plan;
    Selection *selection;
    const StoredReader *caller;
} Resumer;

static bool note_record(json_t *record, Place place, void *context, Error *error)
{
    const Resumer *resumer = context;
    Selection *selection = resumer->selection;
    size_t job = (size_t)member_integer(record, "index");
    if (!check_origin(resumer->plan, record, place, error))
        return false;
    if (!array_reserve(selection->lines, selection->line_capacity, job + 1))
        return fail_memory(error);
    while (selection->line_count <= job)
        selection->lines[selection->line_count++] = 0;
    selection->lines[job] =
        needs_doing_again(&plan_run_of(resumer->plan, job)->settings, record) ? 0 : place.line;
    return true;
}

static bool pass_on_record(json_t *record, Place place, void *context, Error *error)
{
    const Resumer *resumer = context;
    size_t job = (size_t)member_integer(record, "index");
    bool stands =
        job < resumer->selection->line_count && resumer->selection->lines[job] == place.line;
    return !stands || !selection_owns(resumer->selection, job) ||
           resumer->caller->take(record, place, resumer->caller->context, error);
}

bool resume_records(const Plan *plan, Selection *selection, StoredReader reader, Error *error)
{
    Resumer resumer = {plan, selection, &reader};
    StoredReader first = {reader.stream, reader.path, reader.remarks, note_record, &resumer};
    StoredReader second = {reader.stream, reader.path, {0}, pass_on_record, &resumer};
    if (!stored_read(&first, error))
        return false;
    rewind(reader.stream);
    return stored_read(&second, error) &&
           ((ftruncate(fileno(reader.stream), first.whole_bytes) == 0 &&
             fseeko(reader.stream, 0, SEEK_END) == 0 &&
             fputs(first.lacks_newline ? "\n" : "", reader.stream) >= 0 &&
             fflush(reader.stream) == 0) ||
            fail(error, "cannot write to %s: %s", reader.path, strerror(errno)));
}

/* ---- Checkpoints ---- */

static void name_checkpoint(char path[PATH_MAX], const char *results_path, size_t job)
{
    snprintf(path, PATH_MAX, "%s.%zu.checkpoint", results_path, job);
}

static json_t *make_header(void *context)
{
    const JobCheckpoint *own = context;
    const Run *run = plan_run_of(own->plan, own->job);
    json_t *header = json_pack("{s:i, s:s, s:s, s:I, s:{}}", "checkpoint", CHECKPOINT_FORMAT,
                               "version", PSOLVE_VERSION, "experiment", own->plan->hash, "index",
                               (json_int_t)own->job, "plugins");
    json_t *plugins = json_object_get(header, "plugins");
    if (plugins && choice_add_hashes(&run->strategy, plugins) &&
        choice_add_hashes(&run->heuristic, plugins))
        return header;
    json_decref(header);
    return NULL;
}

void resume_open_checkpoint(JobCheckpoint *own, const Plan *plan, size_t job,
                            CheckpointPolicy checkpoints)
{
    Checkpoint *checkpoint = &own->checkpoint;
    *own = (JobCheckpoint){
        {.remarks = plan->catalog.remarks, .make_header = make_header, .context = own}, plan, job};
    name_checkpoint(checkpoint->path, checkpoints.results_path, job);
    FILE *file = checkpoints.resumes ? fopen(checkpoint->path, "re") : NULL;
    json_t *header = file ? json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL) : NULL;
    Place place = {.file = checkpoint->path};
    Error error;
    if (header && member_integer(header, "checkpoint") == CHECKPOINT_FORMAT && getc(file) == '\n') {
        if (check_origin(plan, header, (Place){0}, &error))
            checkpoint_load(checkpoint, file);
        else
            remark(checkpoint->remarks, "warning", place,
                   "not used, since it is of another experiment or a changed plugin");
    } else if (file) {
        remark(checkpoint->remarks, "warning", place,
               "not used, since it is damaged or from a later psolve");
    }
    json_decref(header);
    if (file)
        fclose(file);
    checkpoint->started = checkpoint->saved = machine_now();
}

void resume_remove_checkpoint(const char *results_path, size_t job)
{
    char path[PATH_MAX];
    name_checkpoint(path, results_path, job);
    unlink(path);
}
