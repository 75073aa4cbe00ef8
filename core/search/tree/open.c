#include "search/tree/open.h"

#include <math.h>

void open_init(Open *open, Search *search, const Nodes *nodes, psolve_order order)
{
    const Settings *settings = search->problem->settings;
    psolve_tie_break rule = order == PSOLVE_PRIORITY ? settings->shared.tie_break
                            : order == PSOLVE_QUEUE  ? PSOLVE_FIFO
                                                     : PSOLVE_LIFO;
    bool buckets = settings->open == OPEN_AUTO || settings->open == OPEN_BUCKETS;
    *open = (Open){.search = search,
                   .form = order != PSOLVE_PRIORITY         ? AS_DEQUE
                           : buckets && rule <= PSOLVE_LIFO ? AS_BUCKETS
                                                            : AS_PRIORITY_QUEUE,
                   .tie_break = rule,
                   .scale = (double)settings->shared.weight_scale,
                   .queue = {buckets ? OPEN_HEAP : settings->open,
                             {rule, nodes, search->encoding,
                              rule == PSOLVE_RANDOM ? search_random(search) : 0}}};
}

bool open_leave_buckets(Open *open, double priority)
{
    Search *search = open->search;
    double scaled = priority * open->scale;
    if (search->problem->settings->open == OPEN_BUCKETS && fabs(scaled - round(scaled)) > 1e-6)
        return search_stop(search, STATUS_UNSUPPORTED,
                           "`open: buckets` needs whole-number estimates, but a node has f = %g",
                           priority);

    /* Number the entries as they leave, so that their ties are broken as before. */
    uint64_t count = open->pushes = open->count;
    for (uint64_t i = 0; i < count; i++) {
        Upcoming upcoming;
        OpenEntry entry = open_pop(open, &upcoming);
        entry.sequence = open->tie_break == PSOLVE_FIFO ? i + 1 : count - i;
        if (!priority_queue_push(&open->queue, search, entry))
            return false;
    }
    open->count = count;
    open->form = AS_PRIORITY_QUEUE;
    return true;
}
