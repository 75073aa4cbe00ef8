/* Finding a plugin by one of its other names. Only the plugins know those, so they are loaded one
 * by one, and only for a name that no file has. */
#include "plugin/catalog.h"

#include "base/text.h"

#include <string.h>

enum { MOST_LOADING_SECONDS = 5 };

static const char *without_prefix(const char *name)
{
    return name + (strncmp(name, BUNDLED, strlen(BUNDLED)) == 0 ? strlen(BUNDLED) : 0);
}

const psolve_alias *plugin_alias(const Plugin *plugin, const char *name, Name *declared)
{
    for (const psolve_alias *alias = plugin->aliases; alias < plugin->aliases + plugin->alias_count;
         alias++) {
        int index = choice_index(alias->names, without_prefix(name));
        if (index >= 0) {
            *declared = choice_name(alias->names, index);
            return alias;
        }
    }
    return NULL;
}

/* A plugin that cannot be loaded has no other names, and is not this search's concern. */
static bool ask_for_names(Catalog *catalog, size_t index, Error *error)
{
    const PluginFile *file = &catalog->files[index];
    Plugin *plugin = &catalog->asked[index];
    if (plugin->path)
        return true;
    *plugin = (Plugin){.name = file->name, .path = file->path, .bundled = file->bundled};
    Isolation isolation = catalog->isolation;
    if (!file->bundled)
        isolation = (Isolation){false, MOST_LOADING_SECONDS};
    if (plugin_describe(plugin, catalog->prefix, isolation, (Remarks){0}, catalog->arena, error))
        return true;
    plugin->alias_count = 0;
    return !error->out_of_memory;
}

bool catalog_find_by_alias(Catalog *catalog, const char *name, const PluginFile **found,
                           Error *error)
{
    *found = NULL;
    if (!catalog->asked &&
        !(catalog->asked = arena_allocate(catalog->arena, catalog->file_count * sizeof(Plugin))))
        return fail_memory(error);
    for (int bundled = 1; bundled >= (without_prefix(name) > name); bundled--) {
        for (size_t i = 0; i < catalog->file_count && !*found; i++) {
            const PluginFile *file = &catalog->files[i];
            if (file->bundled != bundled ||
                !text_ends_with(file->path, ".so") || /* a script has none */
                (!bundled && catalog_hider(catalog, file)))
                continue;
            if (!ask_for_names(catalog, i, error))
                return false;
            Name declared;
            *found = plugin_alias(&catalog->asked[i], name, &declared) ? file : NULL;
        }
    }
    return true;
}

void catalog_suggest_aliases(const Catalog *catalog, Suggestion *suggestion)
{
    for (size_t i = 0; catalog->asked && i < catalog->file_count; i++)
        for (int j = 0; j < catalog->asked[i].alias_count; j++)
            suggestion_consider_choices(suggestion, catalog->asked[i].aliases[j].names);
}
