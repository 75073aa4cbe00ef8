#include "base/path.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const json_t *allowed_paths; /* NULL for all */

const char *path_file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_folder(Arena *arena, const char *path)
{
    return arena_text(arena, path, (size_t)(path_file_name(path) - path));
}

const char *path_resolve(Arena *arena, const char *folder, const char *path)
{
    const char *home = getenv("HOME");
    if (home && strncmp(path, "~/", 2) == 0)
        return arena_format(arena, "%s%s", home, path + 1);
    return arena_format(arena, "%s%s", path[0] == '/' ? "" : folder, path);
}

bool path_in_home(char path[PATH_MAX], const char *variable, const char *fallback, const char *rest)
{
    const char *base = getenv(variable), *home = getenv("HOME");
    if (base && base[0] == '/')
        return snprintf(path, PATH_MAX, "%s/%s", base, rest) < PATH_MAX;
    return home && *home && snprintf(path, PATH_MAX, "%s/%s/%s", home, fallback, rest) < PATH_MAX;
}

bool path_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

const char *path_extension(const char *path)
{
    const char *dot = strrchr(path_file_name(path), '.');
    return dot ? dot + 1 : "";
}

void path_restrict(const json_t *allowed)
{
    allowed_paths = allowed;
}

bool path_check(const char *written, Place place, Error *error)
{
    return !allowed_paths || json_object_get(allowed_paths, written) ||
           fail_at(error, place,
                   "only the command line and its config may name a file or a folder, and they do "
                   "not name '%.200s'",
                   written);
}

bool path_may_be_file(const char *text)
{
    return strchr(text, '/') || isalpha((unsigned char)*path_extension(text)) ||
           access(text, F_OK) == 0;
}
