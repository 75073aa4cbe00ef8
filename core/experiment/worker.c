#include "experiment/worker.h"

#include "base/json.h"
#include "base/machine.h"
#include "base/process.h"
#include "plugin/blame.h"

#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* For the signal handlers. */
static Desk *own_desk;
static const Executor *own_executor;
static uintptr_t stack_top, stack_size;

static void copy_text(char *to, size_t size, const char *from)
{
    size_t length = strnlen(from, size - 1);
    memcpy(to, from, length);
    to[length] = '\0';
}

static void leave_last_words(void)
{
    LastWords *words = &own_desk->last_words;
    const Plugin *plugin = blame.plugin;
    const psolve_tile *tiles = blame.tiles;
    if (!plugin)
        return;
    copy_text(words->plugin, sizeof words->plugin, plugin->name);
    copy_text(words->callback, sizeof words->callback, blame.callback);
    words->kind = plugin->kind;
    size_t bytes = size_bytes(own_executor->board.start.size);
    if (tiles && bytes <= sizeof words->tiles) {
        memcpy(words->tiles, tiles, bytes);
        words->has_tiles = true;
    }
}

static void on_fatal_signal(int signal_number, siginfo_t *information, void *context)
{
    (void)context;
    uintptr_t address = (uintptr_t)information->si_addr;
    if (signal_number == SIGSEGV && information->si_code != SI_KERNEL && information->si_code > 0) {
        if (address < 1 << 16)
            own_desk->last_words.cause = CAUSE_NULL_POINTER;
        else if (address < stack_top && stack_top - address < 16 * stack_size)
            own_desk->last_words.cause = CAUSE_STACK_OVERFLOW;
    }
    leave_last_words();
    raise(signal_number); /* the handler has been reset, so this ends the process */
}

static void watch_for_faults(void)
{
    static char spare_stack[1 << 16]; /* the handler must run when the real one has overflowed */
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    struct rlimit stack;
    getrlimit(RLIMIT_STACK, &stack);
    stack_size = stack.rlim_cur < 1 << 30 ? stack.rlim_cur : 1 << 30;
    stack_top = (uintptr_t)__builtin_frame_address(0);

    struct sigaction action = {.sa_sigaction = on_fatal_signal,
                               .sa_flags = (int)(SA_SIGINFO | SA_ONSTACK | SA_RESETHAND)};
    const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGNAL_CONFESS};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++)
        sigaction(fatal[i], &action, NULL);
    atexit(leave_last_words);
    signal(SIGINT, SIG_IGN); /* the host decides what an interrupt means */
    signal(SIGTERM, SIG_IGN);

    /* If the machine runs out of memory, the kernel should take this process, not the host. */
    int score = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC);
    if (score >= 0) {
        write_all(score, "900", 3);
        close(score);
    }
}

static void enter(Phase phase, void *context)
{
    Desk *desk = context;
    long ticket = desk->ticket;
    desk->deadline = INFINITY;
    if (ticket == CONDEMNED || !atomic_compare_exchange_strong(&desk->ticket, &ticket, ticket + 1))
        child_exit();
    const Settings *settings = &plan_run_of(own_executor->plan, desk->job)->settings;
    double now = machine_now();
    desk->since = now;
    desk->phase = (int)phase;
    if (phase == PHASE_SETUP)
        desk->deadline = now + settings->setup_time_limit;
    else if (phase == PHASE_SEARCH) /* a search that polls gets the time to stop by itself */
        desk->deadline = now + settings->time_limit * 1.05 + 0.03;
}

void worker_main(Executor *executor, Office *office, Desk *desk, int pipe)
{
    own_desk = desk;
    own_executor = executor;
    watch_for_faults();
    executor->monitor = &desk->monitor;
    executor->enter = enter;
    executor->context = desk;

    size_t job_count = plan_job_count(executor->plan);
    Message message = {0};
    while (!desk->monitor.interrupt && (message.job = office->next_job++) < job_count) {
        desk->job = message.job;
        executor_run(executor, message.job, &message.outcome);
        char *history = json_dumps(message.outcome.history, JSON_STYLE);
        message.history_bytes = history ? strlen(history) : 0;
        if (!write_all(pipe, &message, sizeof message) ||
            !write_all(pipe, message.outcome.moves, message.outcome.length) ||
            !write_all(pipe, history, message.history_bytes))
            child_exit();
        free(history);
        outcome_free(&message.outcome);
    }
    desk->deadline = machine_now() + 10; /* for the plugins' `release` */
    executor_close(executor);
    child_exit();
}
