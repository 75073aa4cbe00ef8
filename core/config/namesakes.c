#include "config/namesakes.h"

#include "base/path.h"
#include "base/text.h"

#include <string.h>

bool namesakes_add(Namesakes *namesakes, const Choice *choice)
{
    for (size_t i = namesakes->count; i > 0; i--)
        if (namesakes->plugins[i - 1] == choice->plugin)
            return true;
    if (!choice->plugin)
        return true;
    namesakes->plugins =
        arena_extend(namesakes->arena, namesakes->plugins, namesakes->count, sizeof(Plugin *));
    if (namesakes->plugins)
        namesakes->plugins[namesakes->count++] = choice->plugin;
    return namesakes->plugins != NULL;
}

/* The start of an absolute path's last `count` folders, or of all that it has. */
static const char *last_folders(const char *path, int count)
{
    const char *start = path_file_name(path);
    while (count-- > 0 && start > path + 1)
        for (start--; start[-1] != '/';)
            start--;
    return start;
}

static bool same_folders(const char *a, const char *b, int count)
{
    a = last_folders(a, count);
    b = last_folders(b, count);
    size_t length = (size_t)(path_file_name(a) - a);
    return length == (size_t)(path_file_name(b) - b) && memcmp(a, b, length) == 0;
}

bool namesakes_relabel(const Namesakes *namesakes, Choice *choice)
{
    const Plugin *plugin = choice->plugin;
    if (!plugin || plugin->bundled || choice->alias)
        return true;
    int folders = 0;
    const char *name = plugin->name, *file = path_file_name(plugin->path);
    for (size_t i = 0; i < namesakes->count; i++) {
        const Plugin *other = namesakes->plugins[i];
        if (other == plugin || strcmp(other->name, plugin->name) != 0)
            continue;
        if (same_folders(plugin->path, other->path, PATH_MAX))
            name = file;
        else
            while (same_folders(plugin->path, other->path, folders))
                folders++;
    }
    const char *start = last_folders(plugin->path, folders);
    char *label = arena_format(namesakes->arena, "%.*s%s%s", (int)(file - start), start, name,
                               choice->label + strlen(plugin->name));
    if (label)
        text_make_printable(label);
    return (choice->label = label) != NULL;
}
