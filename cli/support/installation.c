#include "support/installation.h"

#include "base/platform.h"
#include "runner/node_counting.h"
#include "support/console.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

const char *installation_prefix(void)
{
    static char prefix[PATH_MAX];
    if (!prefix[0] && platform_program_path(prefix))
        for (int level = 0; level < 2 && strrchr(prefix, '/'); level++)
            *strrchr(prefix, '/') = '\0';
    return prefix;
}

bool installation_request(const Arguments *arguments, Arena *arena, PlanRequest *request,
                          Error *error)
{
    const char **folders = arena_allocate(arena, arguments->flag_count * sizeof *folders);
    if (!folders)
        return fail_memory(error);
    *request = (PlanRequest){.plugin_folders = folders,
                             .prefix = installation_prefix(),
                             .default_plugins = {"astar", "manhattan"},
                             .in_process = argument(arguments, "--in-process") != NULL,
                             .remarks = console_remarks,
                             .count_nodes = count_nodes};
    for (size_t i = 0; i < arguments->flag_count; i++)
        if (strcmp(arguments->flags[i].name, "--plugin-path") == 0)
            folders[request->plugin_folder_count++] = arguments->flags[i].value;
    return true;
}

bool installation_open_catalog(const Arguments *arguments, Catalog *catalog, Error *error)
{
    PlanRequest request;
    return installation_request(arguments, catalog->arena, &request, error) &&
           plan_add_requested_folders(&request, catalog, error) &&
           catalog_add_standard_folders(catalog, request.prefix, error);
}
