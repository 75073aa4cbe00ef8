#include "support/program.h"

#include "base/process.h"
#include "support/console.h"

#include <errno.h>
#include <limits.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

const Program graphviz = {"dot", "graphviz"};

FILE *program_new_file(Error *error)
{
    FILE *file = tmpfile();
    if (!file)
        error_set(error, (Place){0}, "cannot make a temporary file: %s", strerror(errno));
    return file;
}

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

bool program_run(Program program, const char *const *arguments, FILE *input, FILE *output,
                 Error *error)
{
    const char *words[8] = {program.name};
    for (int i = 0; i < 6 && arguments[i]; i++)
        words[i + 1] = arguments[i];
    if (!console_check_stream(input, "a temporary file", error))
        return false;
    rewind(input);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    pid_t child = 0;
    int cause = posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
    if (!cause)
        cause = posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    if (!cause)
        cause = posix_spawnp(&child, program.name, &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (cause)
        return fail(error, "cannot run `%s`: %s", program.name, strerror(cause));

    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    if (status == 0)
        return true;
    error_set(error, (Place){0}, "while drawing, `%s` ", program.name);
    child_describe_end(status, error);
    return false;
}
