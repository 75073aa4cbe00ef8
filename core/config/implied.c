#include "config/implied.h"

#include "config/choices.h"
#include "config/values.h"

static bool read_setting(const Choice *strategy, Setting setting, const Value *value,
                         Catalog *catalog, Implied *implied, Error *error)
{
    implied->fixed |= 1U << setting;
    if (setting >= FIRST_FIELD &&
        !setting_parse(setting, value, &implied->settings, catalog->arena, error))
        return false;
    if (setting == SETTING_STRATEGY ||
        !setting_is_honoured(setting, &implied->settings, strategy->plugin))
        return fail_at(error, value->place, "it has no use for this '%s'",
                       setting_table[setting].name);
    if (setting != SETTING_HEURISTIC)
        return true;

    Choices choices = {0};
    bool before = catalog->reads_own_names;
    catalog->reads_own_names = strategy->plugin->bundled;
    bool valid = choices_read(&choices, value, PSOLVE_KIND_HEURISTIC, catalog, "", error) &&
                 (choices.count == 1 || fail_at(error, value->place, "it cannot sweep"));
    catalog->reads_own_names = before;
    if (valid)
        implied->heuristic = choices.items[0];
    return valid;
}

bool implied_read(Choice *strategy, Catalog *catalog, Error *error)
{
    const psolve_alias *alias = strategy->alias;
    if (!alias)
        return true;
    Implied *implied =
        arena_copy(catalog->arena, &(Implied){.settings = default_settings}, sizeof *implied);
    Place place = {arena_format(catalog->arena, "plugin '%s', as '%s'", strategy->plugin->name,
                                strategy->label)};
    if (!implied || !place.file)
        return fail_memory(error);
    strategy->implied = implied;
    Setting needed = alias->needs ? setting_named(alias->needs) : 0;
    if (needed < 0)
        return fail_at(error, place, "it needs '%s', which is no setting", alias->needs);
    implied->needed = alias->needs ? 1U << needed : 0;
    if (!alias->settings)
        return true;

    const Pair *found[SETTING_COUNT + 1];
    const Value *map = document_parse(alias->settings, place, catalog->arena, error);
    if (!map || !value_bind(map, setting_keys("name").text, "its settings", found, error))
        return false;
    for (Setting setting = 0; setting < SETTING_COUNT; setting++)
        if (found[setting] &&
            !read_setting(strategy, setting, found[setting]->value, catalog, implied, error))
            return false;
    return true;
}

bool implied_apply(Run *run, Error *error)
{
    const Implied *implied = run->strategy.implied;
    for (Setting setting = 0; implied && setting < SETTING_COUNT; setting++) {
        const char *name = setting_table[setting].name;
        if (implied->needed >> setting & 1 && !(run->given >> setting & 1))
            return fail_at(error, run->place, "'%s' needs the setting '%s', as in --set %s=...",
                           run->strategy.label, name, name);
        if (!is_implied(&run->strategy, setting))
            continue;
        if (setting == SETTING_HEURISTIC)
            run->heuristic = implied->heuristic;
        else
            setting_copy(setting, &run->settings, &implied->settings);
        run->given |= 1U << setting;
        run->implied |= 1U << setting;
    }
    return true;
}
