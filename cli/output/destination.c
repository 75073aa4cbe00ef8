#include "output/destination.h"

#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool destination_check(const char *path, const Plan *plan, Error *error)
{
    bool is_input = false;
    for (size_t i = 0; i < plan->boards.file_count; i++)
        is_input |= path_same_file(path, plan->boards.files[i]);
    for (size_t i = 0; i < plan->catalog.plugin_count; i++)
        is_input |= path_same_file(path, plan->catalog.plugins[i]->path);
    return !is_input || fail(error, "%s is one of the inputs, so it cannot be an output", path);
}

static bool claim(int descriptor, const char *path, bool force, Error *error)
{
    struct stat status;
    if (fstat(descriptor, &status) == 0 && !S_ISREG(status.st_mode))
        return true;
    /* This kind of lock belongs to one process, so workers do not inherit it. */
    if (lockf(descriptor, F_TLOCK, 0) != 0 && (errno == EAGAIN || errno == EACCES))
        return fail(error, "another psolve is writing %s", path);
    if (lseek(descriptor, 0, SEEK_END) > 0 && !force)
        return fail(error, "%s exists; choose another name, or overwrite it with --force", path);
    return (ftruncate(descriptor, 0) == 0 && lseek(descriptor, 0, SEEK_SET) == 0) ||
           fail(error, "cannot write to %s: %s", path, strerror(errno));
}

FILE *destination_open(const char *path, const Plan *plan, bool force, Error *error)
{
    if (!destination_check(path, plan, error))
        return NULL;
    int descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        error_set(error, (Place){0}, "cannot write to %s: %s", path, strerror(errno));
        return NULL;
    }
    FILE *stream = NULL;
    if (claim(descriptor, path, force, error) && !(stream = fdopen(descriptor, "w")))
        fail_memory(error);
    if (!stream)
        close(descriptor);
    return stream;
}
