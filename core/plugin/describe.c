#include "plugin/describe.h"

#include "base/hash.h"
#include "base/json.h"
#include "base/platform.h"
#include "base/process.h"
#include "plugin/library.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>

static bool hash_file(Plugin *plugin, Error *error)
{
    FILE *file = fopen(plugin->path, "rbe");
    if (!file)
        return fail(error, "it cannot be read: %s", strerror(errno));
    char buffer[1 << 15];
    uint64_t hash = 0;
    size_t count = fread(buffer, 1, sizeof buffer, file);
    /* The build gives each bundled plugin the hash of its sources. */
    if (!plugin->bundled || !platform_short_build_id(buffer, count, &hash))
        for (; count > 0; count = fread(buffer, 1, sizeof buffer, file))
            hash = hash_bytes(hash, buffer, count);
    fclose(file);
    hash_format(hash, plugin->hash);
    return true;
}

/* JSON has no infinity, which is a natural bound for a plugin to write. */
static double finite_bound(double bound)
{
    return fmax(-1e300, fmin(bound, 1e300));
}

static json_t *describe_options(const Library *library)
{
    json_t *options = json_array();
    for (int i = 0; options && i < library->option_count; i++) {
        const psolve_option *option = &library->options[i];
        json_t *row =
            json_pack("{s:s, s:i, s:o, s:o, s:o, s:f, s:f, s:b}", "name", option->name, "type",
                      (int)option->type, "default", json_printable(option->default_value), "help",
                      json_printable(option->help), "choices", json_printable(option->choices),
                      "minimum", finite_bound(option->minimum), "maximum",
                      finite_bound(option->maximum), "added_later", option->added_later);
        if (json_array_append_new(options, row) != 0) {
            json_decref(options);
            options = NULL;
        }
    }
    return options;
}

static json_t *describe_aliases(const Library *library)
{
    const psolve_alias *table = library->kind == PSOLVE_KIND_HEURISTIC ? library->heuristic.aliases
                                                                       : library->strategy.aliases;
    json_t *aliases = json_array();
    for (const psolve_alias *alias = table; aliases && alias && alias->names; alias++) {
        json_t *row =
            json_pack("{s:o, s:o, s:o, s:o}", "names", json_printable(alias->names), "options",
                      json_printable(alias->options), "settings", json_printable(alias->settings),
                      "needs", json_printable(alias->needs));
        if (json_array_append_new(aliases, row) != 0) {
            json_decref(aliases);
            aliases = NULL;
        }
    }
    return aliases;
}

static json_t *load_and_describe(const void *path, Error *error)
{
    Library library;
    if (!library_open(path, &library, error))
        return NULL;
    const psolve_heuristic *heuristic = &library.heuristic;
    const psolve_strategy *strategy = &library.strategy;
    json_t *description = json_pack(
        "{s:i, s:o, s:o, s:b, s:b, s:b, s:b, s:b, s:b, s:b, s:i, s:i, s:i, s:i, s:i, s:b}", "kind",
        (int)library.kind, "summary", json_printable(library.summary ? library.summary : ""),
        "options", describe_options(&library), "admissible", heuristic->admissible, "consistent",
        heuristic->consistent, "thread_safe", heuristic->thread_safe, "optimal", strategy->optimal,
        "complete", strategy->complete, "run", strategy->run != NULL, "review",
        strategy->review != NULL, "uses", (int)strategy->uses, "allowed",
        (int)strategy->duplicates_allowed, "duplicates", (int)strategy->duplicates, "order",
        (int)strategy->order, "uses_added_later", (int)strategy->uses_added_later, "knows_costs",
        heuristic->knows_costs || strategy->knows_costs);
    if (member_set(description, "aliases", describe_aliases(&library)))
        return description;
    json_decref(description);
    fail_memory(error);
    return NULL;
}

static bool keep_text(const json_t *object, const char *key, Arena *arena, const char **text)
{
    const char *value = member_text(object, key);
    *text = value ? arena_text(arena, value, strlen(value)) : NULL;
    return !value || *text;
}

static bool adopt_aliases(Plugin *plugin, const json_t *aliases, Arena *arena)
{
    plugin->alias_count = (int)json_array_size(aliases);
    plugin->aliases = arena_allocate(arena, json_array_size(aliases) * sizeof *plugin->aliases);
    for (size_t i = 0; plugin->aliases && i < json_array_size(aliases); i++) {
        const json_t *row = json_array_get(aliases, i);
        psolve_alias *alias = &plugin->aliases[i];
        if (!keep_text(row, "names", arena, &alias->names) ||
            !keep_text(row, "options", arena, &alias->options) ||
            !keep_text(row, "settings", arena, &alias->settings) ||
            !keep_text(row, "needs", arena, &alias->needs))
            return false;
    }
    return plugin->aliases != NULL;
}

static bool adopt(Plugin *plugin, const json_t *description, Arena *arena)
{
    plugin->kind = (psolve_kind)member_integer(description, "kind");
    plugin->admissible = member_flag(description, "admissible");
    plugin->consistent = member_flag(description, "consistent");
    plugin->thread_safe = member_flag(description, "thread_safe");
    plugin->optimal = member_flag(description, "optimal");
    plugin->complete = member_flag(description, "complete");
    plugin->drives_itself = member_flag(description, "run");
    plugin->reviews = member_flag(description, "review");
    plugin->uses = (unsigned)member_integer(description, "uses");
    plugin->uses_added_later = (unsigned)member_integer(description, "uses_added_later");
    plugin->knows_costs = member_flag(description, "knows_costs");
    plugin->duplicates_allowed = (unsigned)member_integer(description, "allowed");
    plugin->duplicates = (psolve_duplicates)member_integer(description, "duplicates");
    plugin->order = (psolve_order)member_integer(description, "order");

    const json_t *options = json_object_get(description, "options");
    plugin->option_count = (int)json_array_size(options);
    plugin->options = arena_allocate(arena, json_array_size(options) * sizeof *plugin->options);
    if (!plugin->options)
        return false;
    for (size_t i = 0; i < json_array_size(options); i++) {
        const json_t *row = json_array_get(options, i);
        psolve_option *option = &plugin->options[i];
        option->type = (psolve_option_type)member_integer(row, "type");
        option->minimum = member_number(row, "minimum");
        option->maximum = member_number(row, "maximum");
        option->added_later = member_flag(row, "added_later");
        if (!keep_text(row, "name", arena, &option->name) ||
            !keep_text(row, "default", arena, &option->default_value) ||
            !keep_text(row, "help", arena, &option->help) ||
            !keep_text(row, "choices", arena, &option->choices))
            return false;
    }
    return keep_text(description, "summary", arena, &plugin->summary) &&
           adopt_aliases(plugin, json_object_get(description, "aliases"), arena);
}

bool plugin_describe(Plugin *plugin, Isolation isolation, Arena *arena, Error *error)
{
    if (!hash_file(plugin, error))
        return false;
    ChildResult end = {0};
    if (isolation.in_process)
        end.answer = load_and_describe(plugin->path, error);
    else
        end = child_call(load_and_describe, plugin->path, isolation.seconds, error);

    if (end.died && WIFSIGNALED(end.status) && WTERMSIG(end.status) == SIGBUS)
        return fail(error, "the file is truncated; copy it or build it again");
    if (end.died || end.timed_out) {
        Error how = *error;
        return fail(
            error,
            "while being loaded, it %s; look at its constructors, and end its options with {0}",
            how.text);
    }
    bool valid = end.answer && (adopt(plugin, end.answer, arena) || fail_memory(error));
    json_decref(end.answer);
    return valid;
}
