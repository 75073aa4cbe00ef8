/* Finding plugins by name. */
#ifndef PLUGIN_CATALOG_H
#define PLUGIN_CATALOG_H

#include "plugin/describe.h"

/* Before a name, this asks for the bundled plugin, whatever other files are called. */
#define BUNDLED "bundled:"

/* A file that may be a plugin. */
typedef struct {
    const char *name, *path;
    bool bundled;
} PluginFile;

/* Starts as {.arena = ..., .isolation = ..., .remarks = ...}. */
typedef struct {
    Arena *arena;
    Isolation isolation;
    Remarks remarks;
    PluginFile *files; /* in the order of the search: the first of a name wins */
    size_t file_count;
    const char *checkout; /* the source tree of this psolve, or NULL */
    Plugin **plugins;     /* those described so far */
    size_t plugin_count;
    bool reads_own_names; /* those of a bundled plugin, for which no file hides a bundled one */
} Catalog;

/* Adds a folder that the user named, and fails if it cannot be read. */
bool catalog_add_folder(Catalog *catalog, const char *folder, Place place, Error *error);

/* Adds PSOLVE_PLUGIN_PATH, the user's folder, the checkout's and the bundled plugins. `prefix` is
 * the folder above this program's `bin`. */
bool catalog_add_standard_folders(Catalog *catalog, const char *prefix, Error *error);

/* Finds and describes a plugin. A reference with a slash is a path, relative to `folder`. `kind`
 * may be 0 for either. NULL on failure. */
const Plugin *catalog_find(Catalog *catalog, const char *reference, const char *folder,
                           psolve_kind kind, Place place, Error *error);

/* Whether a file has this name. Nothing is loaded. */
bool catalog_has(const Catalog *catalog, const char *name);

/* The earlier file of the same name, which hides this one, or NULL. */
const PluginFile *catalog_hider(const Catalog *catalog, const PluginFile *file);

#endif
