#include "experiment/delegates.h"

#include "experiment/sweep.h"

#include <string.h>

enum { MAX_DEPTH = 4, MAX_DELEGATES = 256 };

static Run *read_run(Delegates *delegates, const Plan *plan, const char *text, Error *error)
{
    static const Pair *const nothing[SETTING_COUNT];
    if (!delegates->catalog.arena)
        delegates->catalog = (Catalog){.arena = &delegates->arena,
                                       .confinement.in_process = true,
                                       .remarks = plan->catalog.remarks,
                                       .files = plan->catalog.files,
                                       .file_count = plan->catalog.file_count,
                                       .checkout = plan->catalog.checkout};
    SweepRequest request = {.catalog = &delegates->catalog,
                            .top = {nothing, ""},
                            .overrides = {nothing, ""},
                            .default_plugins = plan->default_plugins,
                            .runs = document_parse(text, (Place){0}, &delegates->arena, error)};
    Run *run = NULL;
    size_t count;
    bool valid = request.runs && sweep_runs(&request, &run, &count, error) &&
                 (count == 1 || fail(error, "it must be one run, not a sweep")) &&
                 runs_review(run, count, delegates->catalog.confinement, error);
    return valid ? run : NULL;
}

static bool share_rig(const Delegates *delegates, Delegate *delegate)
{
    Choice *heuristic = &delegate->run->heuristic;
    for (const Delegate *other = delegates->first; heuristic->plugin && other;
         other = other->next) {
        if (other->depth == delegate->depth && choice_equal(&other->run->heuristic, heuristic)) {
            *heuristic = other->run->heuristic;
            delegate->rig = other->rig;
            return true;
        }
    }
    return false;
}

const Delegate *delegates_find(Delegates *delegates, const Plan *plan, const char *text, int depth,
                               Error *error)
{
    for (const Delegate *known = delegates->first; known; known = known->next)
        if (known->depth == depth && strcmp(known->text, text) == 0)
            return known;
    if (depth > MAX_DEPTH || delegates->count == MAX_DELEGATES) {
        error_set(error, (Place){0}, "sub-searches nest at most %d deep, with at most %d runs",
                  MAX_DEPTH, MAX_DELEGATES);
        return NULL;
    }
    Arena *arena = &delegates->arena;
    Delegate found = {delegates->first, arena_format(arena, "%s", text), depth,
                      read_run(delegates, plan, text, error)};
    if (!found.run)
        return NULL;
    if (!share_rig(delegates, &found))
        found.rig = arena_allocate(arena, sizeof *found.rig);
    Delegate *delegate = found.text && found.rig ? arena_copy(arena, &found, sizeof found) : NULL;
    if (!delegate) {
        fail_memory(error);
        return NULL;
    }
    delegates->count++;
    return delegates->first = delegate;
}

void delegates_close(Delegates *delegates)
{
    for (Delegate *delegate = delegates->first; delegate; delegate = delegate->next)
        rig_close(delegate->rig);
    arena_free(&delegates->arena);
    *delegates = (Delegates){0};
}
