/* Names of files and folders. */
#ifndef BASE_PATH_H
#define BASE_PATH_H

#include "base/arena.h"

#include <jansson.h>
#include <limits.h>

/* What follows the last slash. */
const char *path_file_name(const char *path);

/* What follows the last dot of that; "" if it has none. */
const char *path_extension(const char *path);

/* The folder that holds `path`: "" for the current one, else ending in a slash. */
const char *path_folder(Arena *arena, const char *path);

/* `path` as seen from such a folder. A leading "~/" is the user's home. */
const char *path_resolve(Arena *arena, const char *folder, const char *path);

/* "$VARIABLE/rest", or "$HOME/fallback/rest" if that is not set. False if neither is. */
bool path_in_home(char path[PATH_MAX], const char *variable, const char *fallback,
                  const char *rest);

bool path_same_file(const char *a, const char *b);

/* From now on, in this process and its children, a config may name only the paths that are keys of
 * this object, exactly as they are written there. It is borrowed, and may grow. */
void path_restrict(const json_t *allowed);

/* Whatever takes a path from a config asks this before it touches the file. */
bool path_check(const char *written, Place place, Error *error);

/* Whether text has a slash or an extension, or names something in the current folder. */
bool path_may_be_file(const char *text);

#endif
