/* Describing runs: their settings, and their labels. */
#include "config/run.h"

#include "base/json.h"
#include "config/namesakes.h"

#include <string.h>

static bool is_in_identity(Setting setting, const Run *run)
{
    const SettingRow *row = &setting_table[setting];
    bool is_later = row->added_later || row->needs & run->strategy.plugin->uses_added_later;
    return !row->is_limit && !(is_later && setting_is_default(setting, &run->settings));
}

json_t *run_settings_to_json(const Run *run, Detail detail)
{
    json_t *object = json_object();
    for (Setting setting = 0; object && setting < SETTING_COUNT; setting++) {
        if (!setting_applies(setting, run->strategy.plugin) ||
            (detail == AS_IDENTITY && !is_in_identity(setting, run)))
            continue;
        json_t *value = setting == SETTING_STRATEGY    ? choice_to_json(&run->strategy, detail)
                        : setting == SETTING_HEURISTIC ? choice_to_json(&run->heuristic, detail)
                                                       : setting_to_json(setting, &run->settings);
        if (!member_set(object, setting_table[setting].name, value)) {
            json_decref(object);
            object = NULL;
        }
    }
    return object;
}

/* The settings in which two runs differ, as bits. */
static unsigned differences(const Run *a, const Run *b)
{
    unsigned bits = 0;
    for (Setting setting = FIRST_FIELD; setting < SETTING_COUNT; setting++)
        if ((a->given | b->given) >> setting & 1 &&
            strcmp(setting_label(setting, &a->settings).text,
                   setting_label(setting, &b->settings).text) != 0)
            bits |= 1U << setting;
    return bits;
}

/* The settings that make it another algorithm than its strategy's name suggests. */
static unsigned defining_settings(const Run *run)
{
    unsigned bits = 0;
    for (Setting setting = FIRST_FIELD; setting < SETTING_COUNT; setting++)
        if (setting_table[setting].defines_algorithm &&
            !setting_is_default(setting, &run->settings))
            bits |= 1U << setting;
    return bits;
}

/* An unnamed run shows those, and what varies among the runs of its strategy. A named one shows
 * only what it sweeps. */
static void choose_what_to_show(Run *runs, size_t count)
{
    Run *end = runs + count;
    for (Run *first = runs; first < end; first++) {
        if (first->name)
            first->labelled = first->swept & first->given;
        if (first->name || first->labelled)
            continue;
        unsigned shown = 0;
        for (Run *run = first; run < end; run++)
            if (!run->name && run->strategy.plugin == first->strategy.plugin)
                shown |= differences(first, run);
        for (Run *run = first; run < end; run++)
            if (!run->name && run->strategy.plugin == first->strategy.plugin)
                run->labelled = ((shown | defining_settings(run)) & run->given) |
                                1U << SETTING_STRATEGY |
                                (run->heuristic.plugin ? 1U << SETTING_HEURISTIC : 0);
    }
}

StringBuilder run_setting_label(const Run *run, Setting setting)
{
    if (setting >= FIRST_FIELD)
        return setting_label(setting, &run->settings);
    return string_format("%s",
                         (setting == SETTING_STRATEGY ? run->strategy : run->heuristic).label);
}

static const char *label_of(const Run *run, Arena *arena)
{
    const char *label = run->name ? run->name : "";
    for (Setting setting = 0; label && setting < SETTING_COUNT; setting++) {
        if (!(run->labelled >> setting & 1))
            continue;
        StringBuilder part = run_setting_label(run, setting);
        label = arena_format(arena, "%s%s%s", label, *label ? " " : "", part.text);
    }
    return label;
}

static bool tell_plugins_apart(Run *runs, size_t count, Arena *arena)
{
    Namesakes namesakes = {arena};
    bool told = true;
    for (const Run *run = runs; told && run < runs + count; run++)
        told =
            namesakes_add(&namesakes, &run->strategy) && namesakes_add(&namesakes, &run->heuristic);
    for (Run *run = runs; told && run < runs + count; run++)
        told = namesakes_relabel(&namesakes, &run->strategy) &&
               namesakes_relabel(&namesakes, &run->heuristic);
    return told;
}

bool runs_label(Run *runs, size_t count, Arena *arena, Error *error)
{
    choose_what_to_show(runs, count);
    json_t *uses = json_object();
    bool made = uses && tell_plugins_apart(runs, count, arena);
    for (Run *run = runs; made && run < runs + count; run++) {
        run->labelled &= ~run->implied;
        const char *label = label_of(run, arena);
        json_int_t earlier = label ? member_integer(uses, label) : 0;
        run->label = earlier ? arena_format(arena, "%s #%lld", label, earlier + 1) : label;
        made = run->label && member_set(uses, label, json_integer(earlier + 1));
    }
    json_decref(uses);
    return made || fail_memory(error);
}
