#include "search/tree/open.h"

#include <math.h>

void open_init(Open *open, Search *search, psolve_order order)
{
    const Settings *settings = search->problem->settings;
    *open = (Open){.search = search, .scale = (double)settings->shared.weight_scale};
    if (order != PSOLVE_PRIORITY) {
        open->form = AS_DEQUE;
        open->tie_break = order == PSOLVE_QUEUE ? PSOLVE_FIFO : PSOLVE_LIFO;
        return;
    }
    bool buckets = settings->open == OPEN_AUTO || settings->open == OPEN_BUCKETS;
    open->form = buckets ? AS_BUCKETS : AS_PRIORITY_QUEUE;
    open->tie_break = settings->shared.tie_break;
    open->queue = (PriorityQueue){.kind = buckets ? OPEN_HEAP : settings->open, open->tie_break};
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
