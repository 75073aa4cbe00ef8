#include "plugin/last_words.h"

#include "base/process.h"
#include "plugin/blame.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>

/* For the signal handler. */
static LastWords *own_words;
static uintptr_t stack_top, stack_size;

static void copy_text(char *to, size_t size, const char *from)
{
    size_t length = strnlen(from, size - 1);
    memcpy(to, from, length);
    to[length] = '\0';
}

static void leave_words(void)
{
    const Instance *instance = blame.instance;
    const psolve_tile *tiles = blame.tiles;
    if (!instance)
        return;
    copy_text(own_words->plugin, sizeof own_words->plugin, instance->plugin->name);
    copy_text(own_words->callback, sizeof own_words->callback, blame.callback);
    own_words->kind = instance->plugin->kind;
    Size size = tiles ? (Size){instance->setup.puzzle->width, instance->setup.puzzle->height}
                      : (Size){0, 0};
    if (tiles && size_bytes(size) <= sizeof own_words->tiles) {
        memcpy(own_words->tiles, tiles, size_bytes(size));
        own_words->size = size;
    }
}

static void on_fatal_signal(int signal_number, siginfo_t *information, void *context)
{
    (void)context;
    uintptr_t address = (uintptr_t)information->si_addr;
    if (signal_number == SIGSEGV && information->si_code != SI_KERNEL && information->si_code > 0) {
        if (address < 1 << 16)
            own_words->cause = CAUSE_NULL_POINTER;
        else if (address < stack_top && stack_top - address < 16 * stack_size)
            own_words->cause = CAUSE_STACK_OVERFLOW;
    }
    leave_words();
    raise(signal_number); /* the handler has been reset, so this ends the process */
}

void last_words_watch(LastWords *words)
{
    static char spare_stack[1 << 16]; /* the handler must run when the real one has overflowed */
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    struct rlimit stack;
    getrlimit(RLIMIT_STACK, &stack);
    stack_size = stack.rlim_cur < 1 << 30 ? stack.rlim_cur : 1 << 30;
    stack_top = (uintptr_t)__builtin_frame_address(0);
    own_words = words;

    struct sigaction action = {.sa_sigaction = on_fatal_signal,
                               .sa_flags = (int)(SA_SIGINFO | SA_ONSTACK | SA_RESETHAND)};
    const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGNAL_CONFESS};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++)
        sigaction(fatal[i], &action, NULL);
    atexit(leave_words);
}

static const char *advice(const LastWords *words, int status)
{
    if (WIFEXITED(status))
        return "a plugin must return, and never call exit()";
    if (words->cause == CAUSE_NULL_POINTER)
        return "it used a null pointer; gdb finds the line if psolve is run with --in-process";
    if (words->cause == CAUSE_STACK_OVERFLOW)
        return "its stack overflowed: look for endless recursion or a huge local array";
    return "gdb or valgrind finds the line if psolve is run with --in-process";
}

void last_words_explain(const LastWords *words, int status, const char *limit, const char *suspects,
                        Error *reason)
{
    if (words->plugin[0])
        error_set(reason, (Place){0}, "%s '%.127s' ", kind_name(words->kind), words->plugin);
    else
        error_set(reason, (Place){0}, "%s ", suspects);
    if (!limit && child_was_killed(status)) {
        error_append(reason, "was killed from outside, most likely because memory ran out");
        return;
    }
    if (limit)
        error_append(reason, "was still busy");
    else
        child_describe_end(status, reason);

    bool has_tiles = words->size.width > 0 && size_bytes(words->size) <= sizeof words->tiles;
    char *tiles = has_tiles ? board_text((Board){words->size, words->tiles}) : NULL;
    if (words->plugin[0])
        error_append(reason, " in %.31s", words->callback);
    if (tiles)
        error_append(reason, ", on the board %s", tiles);
    free(tiles);

    if (limit)
        error_append(reason, " after the %s, and was killed; look for an endless loop", limit);
    else
        error_append(reason, "; %s", advice(words, status));
}
