#include "plugin/tables.h"

#include "base/hash.h"
#include "base/json.h"
#include "base/platform.h"
#include "base/quantity.h"
#include "plugin/active_call.h"
#include "plugin/cache.h"
#include "puzzle/costs.h"

#include <stdlib.h>
#include <unistd.h>

/* A smaller table is as quick to build as to load, and a quicker build needs no announcement. */
enum { MIN_CACHED_BYTES = 64 << 10, MIN_ANNOUNCED_BYTES = 16 << 20 };

/* An instance's use of a cached table. Those of one table under one budget share the memory, and
 * one of them holds the charge for it. */
typedef struct Mapping {
    struct Mapping *next;
    const Instance *instance;
    uint64_t key_hash;
    const void *table;
    size_t bytes, charged;
} Mapping;

static Mapping *mappings;

typedef struct {
    char text[512];
} Key;

/* False without memory. */
static bool make_key(const Instance *instance, const psolve_table *table, Key *key)
{
    const char *name = table->name ? table->name : "";
    uint64_t hash = hash_text(0, name); /* in case it is cut short below */
    if (table->version && strlen(name) < 300) {
        snprintf(key->text, sizeof key->text, "%.100s %.100s: %s", instance->plugin->name,
                 table->version, name);
        return true;
    }
    const psolve_puzzle *puzzle = instance->setup.puzzle;
    json_t *identity = json_pack("[o, {}]", choice_to_json(instance->choice, AS_IDENTITY));
    char *text = identity && choice_add_hashes(instance->choice, json_array_get(identity, 1))
                     ? json_text(identity)
                     : NULL;
    json_decref(identity);
    if (!text)
        return false;
    hash = hash_bytes(hash_text(hash, text), puzzle->goal,
                      (size_t)puzzle->cells * sizeof(psolve_tile));
    hash = puzzle_hash_costs(puzzle, hash);
    free(text);
    snprintf(key->text, sizeof key->text, "%.100s %016" PRIx64 ": %dx%d %.300s",
             instance->plugin->name, hash, puzzle->width, puzzle->height, name);
    return true;
}

/* A cached table exists once on a machine, so those who share its memory each answer for a part. */
static size_t share_of(const Budget *budget, size_t bytes)
{
    return budget->sharers > 1 ? bytes / (size_t)budget->sharers : bytes;
}

static Mapping *find_twin(const Mapping *mapping)
{
    Mapping *twin = mappings;
    while (twin && (twin->key_hash != mapping->key_hash || twin->bytes != mapping->bytes ||
                    twin->instance->account.budget != mapping->instance->account.budget))
        twin = twin->next;
    return twin;
}

static bool map(Instance *instance, const CacheEntry *entry, psolve_table *table, bool *damaged)
{
    Mapping *mapping = malloc(sizeof *mapping);
    if (!mapping)
        return false;
    *mapping = (Mapping){mappings, instance, hash_text(0, entry->key), .bytes = table->bytes};
    const Mapping *twin = find_twin(mapping);
    mapping->table = twin ? twin->table : cache_map(entry, damaged);
    mapping->charged = twin ? 0 : share_of(instance->account.budget, table->bytes);
    if (!twin && (!mapping->table || !budget_charge(instance->account.budget, mapping->charged))) {
        if (mapping->table)
            cache_unmap(mapping->table, table->bytes);
        free(mapping);
        return false;
    }
    mappings = mapping;
    table->data = mapping->table;
    return true;
}

/* NULL without memory. */
static void *build(Instance *instance, const psolve_table *table)
{
    void *data = account_resize(&instance->account, NULL, table->bytes + 1);
    void *work = data ? account_resize(&instance->account, NULL, table->work_bytes + 1) : NULL;
    if (!work)
        return NULL;
    ActiveCall outer = call_enter(instance, "the build of a table", NULL);
    psolve_progress(&instance->setup, 0);
    table->build(&instance->setup, data, work, table->context);
    call_leave(outer);
    account_resize(&instance->account, work, 0);
    return data;
}

/* A build that needs more than this process's share of the machine may take the others' too, if the
 * memory is free: they are most likely waiting for the same table. Returns a lock that keeps any
 * other process from doing so meanwhile, or -1. The caller puts the limit back. */
static int borrow_room(Budget *budget, const psolve_table *table)
{
    size_t needed = table->bytes + table->work_bytes + 2 * HUGE_PAGE;
    if (budget->sharers <= 1 || budget->used + needed <= budget->limit)
        return -1;
    CacheEntry turn;
    cache_locate(&turn, "large builds", 0);
    int lock = cache_lock(&turn, &(Error){0});
    if (lock >= 0 && needed <= platform_available_memory())
        budget->limit = budget->used + needed;
    return lock;
}

static bool build_and_store(Instance *instance, const CacheEntry *entry, psolve_table *table)
{
    Remarks remarks = instance->context->remarks;
    Error trouble;
    bool damaged = false;
    int lock = cache_lock(entry, &trouble);
    if (!map(instance, entry, table, &damaged)) { /* another process may have built it meanwhile */
        if (damaged)
            remark(remarks, "warning", (Place){0}, "%s is damaged, and is built again",
                   entry->path);
        else if (table->bytes >= MIN_ANNOUNCED_BYTES)
            remark(remarks, "note", (Place){0}, "building a table of %s (%s)",
                   format_bytes(table->bytes).text, entry->key);
        Budget *budget = instance->account.budget;
        size_t limit = budget->limit;
        int turn = lock >= 0 ? borrow_room(budget, table) : -1;
        void *data = build(instance, table);
        budget->limit = limit;
        table->data = data;
        if (data && (lock < 0 || !cache_store(entry, data, &trouble))) {
            remark(remarks, "warning", (Place){0}, "%s; the table is kept in memory only",
                   trouble.text);
            if (budget->used > limit) { /* each process would need its own copy */
                table->data = account_resize(&instance->account, data, 0);
                instance->account.refused = table->bytes;
            }
        } else if (data) { /* swap it for the file, which other processes share */
            account_resize(&instance->account, data, 0);
            if (!map(instance, entry, table, &damaged))
                table->data = build(instance, table);
        }
        if (turn >= 0)
            close(turn);
    }
    if (lock >= 0)
        close(lock);
    return table->data != NULL;
}

static bool check_room(Instance *instance, const psolve_table *tables, int count)
{
    const Budget *budget = instance->account.budget;
    double sharers =
        budget->sharers > 1 ? budget->sharers : 1; /* all figures are theirs together */
    double needed = (double)atomic_load(&budget->used) * sharers, work = 0;
    for (const psolve_table *table = tables; table < tables + count; table++) {
        needed += table->data ? 0 : (double)table->bytes;
        work = !table->data && (double)table->work_bytes > work ? (double)table->work_bytes : work;
    }
    double limit = (double)budget->limit * sharers;
    return needed + work <= limit ||
           conclude(&instance->refusal, STATUS_MEMORY_LIMIT,
                    "the tables of '%s' need %s, and %s while they are built; memory_limit is %s%s",
                    instance->plugin->name, format_bytes((uint64_t)needed).text,
                    format_bytes((uint64_t)(needed + work)).text,
                    format_bytes((uint64_t)limit).text,
                    sharers > 1 ? " for all searches on this machine" : "");
}

bool tables_get(Instance *instance, psolve_table *tables, int count)
{
    const Budget *budget = instance->account.budget;
    for (int building = 0; building < 2; building++) {
        for (psolve_table *table = tables; table < tables + count; table++) {
            Key key;
            CacheEntry entry;
            bool damaged, cached = table->bytes >= MIN_CACHED_BYTES;
            if (!make_key(instance, table, &key))
                return conclude(&instance->refusal, STATUS_MEMORY_LIMIT, "out of memory");
            cache_locate(&entry, key.text, table->bytes);
            if (!building) {
                table->data = NULL;
                if (cached && share_of(budget, table->bytes) <= budget->limit)
                    map(instance, &entry, table, &damaged);
            } else if (!table->data && !(cached ? build_and_store(instance, &entry, table)
                                                : (table->data = build(instance, table)) != NULL)) {
                return false;
            }
        }
        if (!building && !check_room(instance, tables, count))
            return false;
    }
    return true;
}

void tables_release(Instance *instance)
{
    for (Mapping **link = &mappings, *mapping; (mapping = *link);) {
        if (mapping->instance != instance) {
            link = &mapping->next;
            continue;
        }
        *link = mapping->next;
        Mapping *twin = find_twin(mapping);
        if (twin) {
            twin->charged += mapping->charged;
        } else {
            cache_unmap(mapping->table, mapping->bytes);
            budget_refund(instance->account.budget, mapping->charged);
        }
        free(mapping);
    }
}
