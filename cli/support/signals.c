#include "support/signals.h"

#include <signal.h>

static Monitor monitor;

static void on_interrupt(int signal_number)
{
    (void)signal_number;
    monitor.interrupt = true;
}

Monitor *signals_watch(bool in_process)
{
    struct sigaction action = {.sa_handler = on_interrupt,
                               .sa_flags = (int)(SA_RESTART | (in_process ? SA_RESETHAND : 0))};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    return &monitor;
}
