#include "base/process.h"

#include "base/machine.h"
#include "base/platform.h"
#include "base/quantity.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void become_child(pid_t parent)
{
    platform_die_with_parent();
    if (getppid() != parent)
        _exit(1);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}); /* a dump of a big search takes minutes */
    signal(SIGXFSZ, SIG_IGN); /* a file that grows too large is then an error like a full disk */
    int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    dup2(nothing, STDIN_FILENO);
    close(nothing);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    setvbuf(stdout, NULL, _IONBF, 0); /* so that a printf just before a crash is seen */
}

bool child_start(Child *child, Error *error)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return fail(error, "cannot make a pipe: %s", strerror(errno));
    fflush(NULL); /* or a plugin's exit() would write the parent's buffers again */
    pid_t parent = getpid();
    child->pid = fork();
    if (child->pid < 0) {
        error_set(error, (Place){0}, "cannot start a process: %s", strerror(errno));
        close(ends[0]);
        close(ends[1]);
        child->pid = 0;
        return false;
    }
    child->pipe = ends[child->pid == 0];
    close(ends[child->pid != 0]);
    if (child->pid == 0)
        become_child(parent);
    return true;
}

void child_exit(void)
{
    fflush(NULL);
    _exit(0);
}

int child_finish(Child *child)
{
    int status = 0;
    kill(child->pid, SIGKILL); /* one that is already on its way out keeps its own status */
    while (waitpid(child->pid, &status, 0) < 0 && errno == EINTR)
        continue;
    close(child->pipe);
    *child = (Child){0, -1};
    return status;
}

bool child_was_killed(int status)
{
    return WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
}

void *shared_memory(size_t bytes)
{
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

void child_describe_end(int status, Error *error)
{
    if (WIFEXITED(status))
        error_append(error, "exited with status %d", WEXITSTATUS(status));
    else if (child_was_killed(status))
        error_append(error, "was killed");
    else
        error_append(error, "crashed (%s)", strsignal(WTERMSIG(status)));
}

bool write_all(int descriptor, const void *bytes, size_t count)
{
    for (const char *next = bytes; count > 0;) {
        ssize_t written = write(descriptor, next, count);
        if (written < 0 && errno != EINTR)
            return false;
        next += written > 0 ? written : 0;
        count -= written > 0 ? (size_t)written : 0;
    }
    return true;
}

_Noreturn static void answer(int pipe, ChildCall *call, const void *context)
{
    Error error = {0};
    json_t *value = call(context, &error);
    json_t *reply = json_pack("{s:o*, s:s, s:b}", "answer", value, "error", error.text, "memory",
                              error.out_of_memory);
    FILE *stream = fdopen(pipe, "w");
    if (!stream || json_dumpf(reply, stream, JSON_COMPACT) != 0)
        dprintf(pipe, "{\"memory\": true}");
    child_exit();
}

typedef struct {
    int pipe;
    double deadline;
    bool timed_out, ended;
} ReplyReader;

static size_t read_reply(void *buffer, size_t size, void *context)
{
    ReplyReader *reader = context;
    for (double left; (left = reader->deadline - machine_now()) > 0;) {
        struct pollfd waiting = {reader->pipe, POLLIN, 0};
        if (poll(&waiting, 1, (int)ceil(fmin(left, 60) * 1e3)) <= 0)
            continue;
        ssize_t count = read(reader->pipe, buffer, size);
        reader->ended = count <= 0;
        return count > 0 ? (size_t)count : 0;
    }
    reader->timed_out = true;
    return 0;
}

ChildResult child_call(ChildCall *call, const void *context, double seconds, Error *error)
{
    Child child;
    return child_call_start(&child, call, context, error) ? child_call_finish(child, seconds, error)
                                                          : (ChildResult){0};
}

bool child_call_start(Child *child, ChildCall *call, const void *context, Error *error)
{
    if (!child_start(child, error))
        return false;
    if (child->pid == 0)
        answer(child->pipe, call, context);
    return true;
}

ChildResult child_call_finish(Child child, double seconds, Error *error)
{
    ReplyReader reader = {.pipe = child.pipe, .deadline = machine_now() + seconds};
    json_t *reply = json_load_callback(read_reply, &reader, JSON_DISABLE_EOF_CHECK, NULL);
    if (!reply && reader.timed_out && kill(child.pid, SIGNAL_REPORT) == 0)
        poll(&(struct pollfd){child.pipe, POLLIN, 0}, 1, 250);
    ChildResult end = {.answer = json_incref(json_object_get(reply, "answer")),
                       .died = !reply && reader.ended,
                       .timed_out = !reply && reader.timed_out,
                       .status = child_finish(&child)};
    const char *text = json_string_value(json_object_get(reply, "error"));
    if (end.died) {
        *error = (Error){0};
        child_describe_end(end.status, error);
    } else if (end.timed_out) {
        error_set(error, (Place){0}, "did not finish within %s", format_seconds(seconds).text);
    } else if (!text || json_is_true(json_object_get(reply, "memory"))) {
        fail_memory(error);
    } else if (!end.answer) {
        error_set(error, (Place){0}, "%s", text);
    }
    json_decref(reply);
    return end;
}
