#include "output/destination.h"

#include "base/path.h"
#include "support/console.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool cannot_write(const char *path, Error *error)
{
    return fail(error, "cannot write to %s: %s", path, strerror(errno));
}

static bool add_path(ReservedPaths *reserved, const char *path, Error *error)
{
    const char *copy = arena_format(&reserved->arena, "%s", path);
    const char **paths =
        copy ? arena_extend(&reserved->arena, reserved->paths, reserved->count, sizeof *paths)
             : NULL;
    if (!paths)
        return fail_memory(error);
    reserved->paths = paths;
    paths[reserved->count++] = copy;
    return true;
}

bool destination_note_input(ReservedPaths *reserved, const char *path, Error *error)
{
    reserved->input_count++;
    return add_path(reserved, path, error);
}

bool destination_note_inputs(ReservedPaths *reserved, const Plan *plan, Error *error)
{
    bool noted = true;
    for (size_t i = 0; noted && i < plan->boards.file_count; i++)
        noted = destination_note_input(reserved, plan->boards.files[i], error);
    for (size_t i = 0; noted && i < plan->catalog.plugin_count; i++)
        noted = destination_note_input(reserved, plan->catalog.plugins[i]->path, error);
    return noted;
}

bool destination_reserve(ReservedPaths *reserved, const char *path, Error *error)
{
    char folder[PATH_MAX];
    struct stat status;
    bool exists = stat(path, &status) == 0;
    for (size_t i = 0; i < reserved->count; i++)
        if (strcmp(path, reserved->paths[i]) == 0 ||
            (exists && path_same_file(path, reserved->paths[i])))
            return fail(error,
                        i < reserved->input_count
                            ? "%s is one of the inputs, so it cannot be an output"
                            : "%s cannot be two outputs at once",
                        path);
    snprintf(folder, sizeof folder, "%.*s.", (int)(path_file_name(path) - path), path);
    errno = EISDIR;
    if ((exists && S_ISDIR(status.st_mode)) || access(exists ? path : folder, W_OK) != 0)
        return cannot_write(path, error);
    return add_path(reserved, path, error);
}

static bool claim(int descriptor, const char *path, IfExisting if_existing, Error *error)
{
    struct stat status;
    if (fstat(descriptor, &status) == 0 && !S_ISREG(status.st_mode))
        return if_existing != IF_EXISTING_KEEP ||
               fail(error, "%s is not a file that can be read back", path);
    /* This kind of lock belongs to one process, so workers do not inherit it. */
    if (lockf(descriptor, F_TLOCK, 0) != 0 && (errno == EAGAIN || errno == EACCES))
        return fail(error, "another psolve is writing %s", path);
    if (if_existing == IF_EXISTING_KEEP)
        return true;
    if (lseek(descriptor, 0, SEEK_END) > 0 && if_existing == IF_EXISTING_REFUSE)
        return fail(error,
                    "%s exists; choose another name, overwrite it with --force, or, if it is JSON "
                    "Lines, go on with --resume",
                    path);
    return (ftruncate(descriptor, 0) == 0 && lseek(descriptor, 0, SEEK_SET) == 0) ||
           cannot_write(path, error);
}

FILE *destination_open(const char *path, IfExisting if_existing, Error *error)
{
    bool reads = if_existing == IF_EXISTING_KEEP;
    int descriptor = open(path, (reads ? O_RDWR : O_WRONLY) | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        cannot_write(path, error);
        return NULL;
    }
    FILE *stream = NULL;
    if (claim(descriptor, path, if_existing, error) &&
        !(stream = fdopen(descriptor, reads ? "r+" : "w")))
        fail_memory(error);
    if (!stream)
        close(descriptor);
    return stream;
}

bool destination_finish(FILE *draft, bool complete, const char *path, Error *error)
{
    FILE *file = NULL;
    bool written = complete && console_check_stream(draft, "a temporary file", error) &&
                   ((file = fopen(path, "we")) || cannot_write(path, error));
    char buffer[1 << 16];
    rewind(draft);
    for (size_t count; written && (count = fread(buffer, 1, sizeof buffer, draft)) > 0;)
        fwrite(buffer, 1, count, file);
    written = written && console_check_stream(file, path, error);
    if (file && fclose(file) != 0 && written)
        written = cannot_write(path, error);
    fclose(draft);
    return written;
}
