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

static bool is_before_options(const char *text, const char *name)
{
    size_t length = strlen(name);
    return strncmp(text, name, length) == 0 && (!text[length] || text[length] == '(');
}

size_t namesakes_label_length(const Choice *choice)
{
    const Plugin *plugin = choice->plugin;
    if (!plugin || plugin->bundled || choice->alias ||
        is_before_options(choice->label, plugin->name))
        return 0;
    const char *names[] = {plugin->name, path_file_name(plugin->path)};
    for (const char *part = choice->label; *part; part++)
        for (int i = 0; i < 2; i++)
            if ((part == choice->label || part[-1] == '/') && is_before_options(part, names[i]))
                return (size_t)(part - choice->label) + strlen(names[i]);
    return 0;
}
