#include "config/sweep.h"

#include "base/json.h"
#include "config/implied.h"
#include "config/values.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const Value *written;
    Settings parsed;
} AxisValue;

/* The values that one setting takes in a sweep. */
typedef struct {
    Setting setting;
    const Pair *pair; /* NULL if the setting is not given */
    size_t count;
    AxisValue *values; /* or, for the two plugins: */
    Choices choices;
    bool used; /* by some run */
} Axis;

typedef struct {
    const SweepRequest *request;
    Arena *arena;
    Error *error;
    Axis fallback[2], top[SETTING_COUNT], overrides[SETTING_COUNT];
    Run *runs;
    size_t count, tried;
    json_t *seen; /* the runs so far, if overrides may have made some of them the same */
} Sweeper;

/* ---- Axes ---- */

static bool check_size(Sweeper *sweeper, double count, Place place)
{
    return count <= MAX_RUNS ||
           fail_at(sweeper->error, place, "this sweep passes the limit of %d runs", MAX_RUNS);
}

static bool add_value(Sweeper *sweeper, Axis *axis, const Value *value)
{
    Settings scratch = default_settings;
    if (!check_size(sweeper, (double)axis->count + 1, axis->pair->value->place) ||
        !setting_parse(axis->setting, value, &scratch, sweeper->arena, sweeper->error))
        return false;
    axis->values = arena_extend(sweeper->arena, axis->values, axis->count, sizeof(AxisValue));
    if (!axis->values)
        return fail_memory(sweeper->error);
    axis->values[axis->count++] = (AxisValue){value, scratch};
    return true;
}

/* Adds a value once for each combination of the lists in it, as in {g: 1, h: [1, 2]}. */
static bool add_combinations(Sweeper *sweeper, Axis *axis, const Value *value)
{
    size_t list = 0;
    while (value->type == MAP && list < value->count && value->pairs[list].value->type != LIST)
        list++;
    if (value->type != MAP || list == value->count || value->count > 4 ||
        setting_table[axis->setting].type->holds_lists)
        return add_value(sweeper, axis, value);

    const Value *items = value->pairs[list].value;
    for (size_t i = 0; i < items->count; i++) {
        Value *copy = arena_copy(sweeper->arena, value, sizeof *value);
        if (!copy ||
            !(copy->pairs = arena_copy(sweeper->arena, value->pairs, value->count * sizeof(Pair))))
            return fail_memory(sweeper->error);
        copy->pairs[list].value = items->items[i];
        if (!add_combinations(sweeper, axis, copy))
            return false;
    }
    return value_check_items(items, value->pairs[list].key->text, sweeper->error);
}

static bool read_axis(Sweeper *sweeper, Setting setting, const Pair *pair, const char *folder,
                      Axis *axis)
{
    *axis = (Axis){setting, pair, .count = 0};
    for (size_t i = 0; pair && i < value_count(pair->value); i++) {
        const Value *value = value_item(pair->value, i);
        psolve_kind kind =
            setting == SETTING_STRATEGY ? PSOLVE_KIND_STRATEGY : PSOLVE_KIND_HEURISTIC;
        if (setting >= FIRST_FIELD
                ? !add_combinations(sweeper, axis, value)
                : !choices_read(&axis->choices, value, kind, sweeper->request->catalog, folder,
                                sweeper->error))
            return false;
    }
    for (size_t i = 0; setting == SETTING_STRATEGY && i < axis->choices.count; i++)
        if (!implied_read(&axis->choices.items[i], sweeper->request->catalog, sweeper->error))
            return false;
    axis->count += axis->choices.count;
    return !pair || value_check_items(pair->value, setting_table[setting].name, sweeper->error);
}

/* Plugins come last, because loading them is the slow part and has a limit of its own. */
static bool read_axes(Sweeper *sweeper, ConfigLayer source, Axis axes[SETTING_COUNT])
{
    for (int setting = SETTING_COUNT - 1; setting >= 0; setting--) {
        bool overridden = axes != sweeper->overrides && sweeper->overrides[setting].pair;
        /* A plugin that is overridden need not even exist. */
        const Pair *pair = overridden && setting < FIRST_FIELD ? NULL : source.pairs[setting];
        if (!read_axis(sweeper, setting, pair, source.folder, &axes[setting]))
            return false;
    }
    return true;
}

/* A default plugin is found only when a run first needs it. */
static const Axis *fallback_plugin(Sweeper *sweeper, Setting setting, Place place)
{
    Axis *axis = &sweeper->fallback[setting];
    Value name = {.place = place, .text = sweeper->request->default_plugins[setting]};
    if (axis->count == 0 && !read_axis(sweeper, setting, &(Pair){.value = &name}, "", axis))
        return NULL;
    axis->pair = NULL;
    return axis;
}

/* ---- Runs ---- */

typedef struct {
    Run model;
    Axis own[SETTING_COUNT];
    Axis *axes[SETTING_COUNT]; /* in force, the slowest first */
    size_t turns[SETTING_COUNT];
    int axis_count;
} RunItem;

static bool honours(const Choice *strategy, const Axis *axis, size_t turn)
{
    return !is_implied(strategy, axis->setting) &&
           setting_is_honoured(axis->setting,
                               axis->values ? &axis->values[turn].parsed : &default_settings,
                               strategy->plugin);
}

/* Sets a run's setting if its strategy honours it. False if the run would repeat an earlier one,
 * because an earlier value was left out in the same way. */
static bool apply(Run *run, Axis *axis, size_t turn)
{
    if (!honours(&run->strategy, axis, turn)) {
        while (turn > 0 && honours(&run->strategy, axis, turn - 1))
            turn--;
        return turn == 0;
    }
    if (axis->setting == SETTING_HEURISTIC)
        run->heuristic = axis->choices.items[turn];
    else if (axis->setting != SETTING_STRATEGY)
        setting_copy(axis->setting, &run->settings, &axis->values[turn].parsed);
    axis->used = true;
    run->given |= 1U << axis->setting;
    run->swept |= axis->count > 1 ? 1U << axis->setting : 0;
    return true;
}

static bool is_repeat(Sweeper *sweeper, const Run *run, bool *repeat)
{
    json_t *identity =
        json_pack("[s?, o, o, o]", run->name, run_settings_to_json(run, IN_FULL),
                  json_printable(run->strategy.plugin->path),
                  json_printable(run->heuristic.plugin ? run->heuristic.plugin->path : NULL));
    char *key = json_text(identity);
    *repeat = key && json_object_get(sweeper->seen, key);
    bool noted = key && member_set(sweeper->seen, key, json_true());
    free(key);
    json_decref(identity);
    return noted || fail_memory(sweeper->error);
}

static bool add_run(Sweeper *sweeper, const RunItem *item)
{
    Run run = item->model;
    for (int i = 0; i < item->axis_count; i++)
        if (item->axes[i]->setting == SETTING_STRATEGY)
            run.strategy = item->axes[i]->choices.items[item->turns[i]];
    const Axis *fallback;
    if (!run.strategy.plugin) {
        if (!(fallback = fallback_plugin(sweeper, SETTING_STRATEGY, run.place)))
            return false;
        run.strategy = fallback->choices.items[0];
    }
    run.settings.shared.duplicates = run.strategy.plugin->duplicates;
    for (int i = 0; i < item->axis_count; i++)
        if (!apply(&run, item->axes[i], item->turns[i]))
            return true;
    if (!implied_apply(&run, sweeper->error))
        return false;
    if (!run.heuristic.plugin && setting_applies(SETTING_HEURISTIC, run.strategy.plugin)) {
        if (!(fallback = fallback_plugin(sweeper, SETTING_HEURISTIC, run.place)))
            return false;
        run.heuristic = fallback->choices.items[0];
    }

    settings_show_costs(&run.settings, run.strategy.plugin);
    bool repeat = false;
    if (sweeper->seen && !is_repeat(sweeper, &run, &repeat))
        return false;
    if (repeat)
        return true;
    sweeper->runs = arena_extend(sweeper->arena, sweeper->runs, sweeper->count, sizeof run);
    if (!sweeper->runs)
        return fail_memory(sweeper->error);
    sweeper->runs[sweeper->count++] = run;
    return true;
}

/* The top level's keys come before the run's, each in the order written. An override takes the
 * place of the key that it replaces, or else comes last. */
static void order_axes(Sweeper *sweeper, RunItem *item)
{
    bool placed[SETTING_COUNT] = {0};
    Axis *layers[] = {sweeper->top, item->own, sweeper->overrides};
    for (int layer = 0; layer < 3; layer++) {
        for (;;) {
            Axis *first = NULL;
            for (Axis *axis = layers[layer]; axis < layers[layer] + SETTING_COUNT; axis++)
                if (axis->pair && !placed[axis->setting] &&
                    !(layer == 0 && item->own[axis->setting].pair) &&
                    (!first || axis->pair < first->pair))
                    first = axis;
            if (!first)
                break;
            Axis *override = &sweeper->overrides[first->setting];
            placed[first->setting] = true;
            item->axes[item->axis_count++] = override->pair ? override : first;
        }
    }
}

/* What is written on a run must be honoured by its strategy, or by one of those that it sweeps. */
static bool check_own_settings(Sweeper *sweeper, const RunItem *item)
{
    if (sweeper->overrides[SETTING_STRATEGY].pair)
        return true;
    const Axis *strategies = &item->own[SETTING_STRATEGY];
    strategies = strategies->pair ? strategies : &sweeper->top[SETTING_STRATEGY];
    strategies = strategies->pair ? strategies : &sweeper->fallback[SETTING_STRATEGY];
    for (const Axis *axis = item->own; axis < item->own + SETTING_COUNT; axis++) {
        if (!axis->pair || sweeper->overrides[axis->setting].pair)
            continue;
        for (size_t turn = 0; turn < axis->count; turn++) {
            size_t i = 0;
            while (i < strategies->count && !honours(&strategies->choices.items[i], axis, turn))
                i++;
            if (i < strategies->count)
                continue;
            const Plugin *strategy = strategies->choices.items[0].plugin;
            const char *name = setting_table[axis->setting].name;
            if (is_implied(strategies->choices.items, axis->setting))
                return fail_at(sweeper->error, axis->pair->key->place,
                               "'%s' sets '%s' itself; to choose it, name '%s'",
                               strategies->choices.items[0].label, name, strategy->name);
            if (!setting_applies(axis->setting, strategy))
                return fail_at(sweeper->error, axis->pair->key->place,
                               "strategy '%s' has no use for '%s'", strategy->name, name);
            return fail_at(sweeper->error, axis->values[turn].written->place,
                           "strategy '%s' cannot honour '%s: %s'", strategy->name, name,
                           axis->values[turn].written->text);
        }
    }
    return true;
}

static bool sweep_item(Sweeper *sweeper, RunItem *item)
{
    order_axes(sweeper, item);
    double combinations = 1;
    for (int i = 0; i < item->axis_count; i++)
        combinations *= (double)item->axes[i]->count;
    if (!check_size(sweeper, (double)sweeper->tried + combinations, item->model.place))
        return false;
    sweeper->tried += (size_t)combinations;

    for (int carry = 0; carry >= 0;) {
        if (!add_run(sweeper, item))
            return false;
        for (carry = item->axis_count - 1;
             carry >= 0 && ++item->turns[carry] == item->axes[carry]->count; carry--)
            item->turns[carry] = 0;
    }
    return check_own_settings(sweeper, item);
}

static bool read_item(Sweeper *sweeper, const Value *value)
{
    RunItem item = {.model = {.settings = default_settings, .place = value->place}};
    const Pair *found[SETTING_COUNT + 1];
    for (int i = 0; i < 3; i++) {
        Name key = choice_name("board|boards|goal", i);
        const Value *stray = value_peek(value, key.text);
        if (stray)
            return fail_at(sweeper->error, stray->place,
                           "'%s' belongs at the top level: every run is made on every board",
                           key.text);
    }
    if (!value_bind(value, setting_keys("name").text, "a run", found, sweeper->error))
        return false;
    const Value *name = pair_value(found[SETTING_COUNT]);
    return (!name || value_text(name, "name", sweeper->arena, &item.model.name, sweeper->error)) &&
           read_axes(sweeper, (ConfigLayer){found, sweeper->request->top.folder}, item.own) &&
           sweep_item(sweeper, &item);
}

static void warn_of_unused(const Sweeper *sweeper)
{
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        const Axis *axis = &sweeper->overrides[setting];
        if (!axis->pair && !sweeper->overrides[SETTING_STRATEGY].pair)
            axis = &sweeper->top[setting];
        if (axis->pair && !axis->used)
            remark(sweeper->request->catalog->remarks, "warning", axis->pair->key->place,
                   "no run uses '%s'", setting_table[setting].name);
    }
}

static bool sweep_all(Sweeper *sweeper)
{
    const SweepRequest *request = sweeper->request;
    if (!read_axes(sweeper, request->overrides, sweeper->overrides) ||
        !read_axes(sweeper, request->top, sweeper->top))
        return false;
    for (Setting setting = 0; setting < SETTING_COUNT; setting++)
        if (sweeper->overrides[setting].pair && !sweeper->seen && !(sweeper->seen = json_object()))
            return fail_memory(sweeper->error);

    const Value *runs = request->runs;
    if (!runs)
        return sweep_item(
            sweeper, &(RunItem){.model = {.settings = default_settings, .place = request->place}});
    for (size_t i = 0; i < value_count(runs); i++)
        if (!read_item(sweeper, value_item(runs, i)))
            return false;
    return value_check_items(runs, "runs", sweeper->error);
}

bool sweep_runs(const SweepRequest *request, Run **runs, size_t *count, Error *error)
{
    Sweeper sweeper = {.request = request, .arena = request->catalog->arena, .error = error};
    bool valid = sweep_all(&sweeper);
    if (valid)
        warn_of_unused(&sweeper);
    json_decref(sweeper.seen);
    *runs = sweeper.runs;
    *count = sweeper.count;
    return valid;
}
