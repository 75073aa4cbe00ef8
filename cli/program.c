#include "program.h"

#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

bool program_check(Program program, Error *error)
{
    for (const char *folders = getenv("PATH"); folders && *folders;) {
        char path[PATH_MAX];
        int length = (int)strcspn(folders, ":");
        snprintf(path, sizeof path, "%.*s/%s", length, folders, program.name);
        if (access(path, X_OK) == 0)
            return true;
        folders += length + (folders[length] == ':');
    }
    return fail(error, "this picture needs the program `%s`; install the package %s", program.name,
                program.package);
}

bool program_run(Program program, const char *const *arguments, FILE *input, const char *output,
                 Error *error)
{
    const char *words[8] = {program.name};
    for (int i = 0; i < 6 && arguments[i]; i++)
        words[i + 1] = arguments[i];
    rewind(input);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    pid_t child = 0;
    int cause = posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
    if (!cause)
        cause = posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output,
                                                 O_WRONLY | O_CREAT | O_TRUNC, 0666);
    if (!cause)
        cause = posix_spawnp(&child, program.name, &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (cause)
        return fail(error, "cannot have `%s` write %s: %s", program.name, output, strerror(cause));

    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    if (status == 0)
        return true;
    error_set(error, (Place){0}, "while writing %s, `%s` ", output, program.name);
    child_describe_end(status, error);
    return false;
}
