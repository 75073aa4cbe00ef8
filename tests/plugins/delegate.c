/* Hands its board to a sub-search, and offers what comes back. It may then spin until a limit. */
#include <psolve/strategy.h>

typedef struct {
    const char *run;
    int64_t nodes;
    bool spins, spoils;
} Options;

static const psolve_option options[] = {
    {"run", PSOLVE_TEXT, offsetof(Options, run), "{strategy: delegate}"},
    {"nodes", PSOLVE_INTEGER, offsetof(Options, nodes), "0"},
    {"spins", PSOLVE_FLAG, offsetof(Options, spins), "false"},
    {"spoils", PSOLVE_FLAG, offsetof(Options, spoils), "false"},
    {0},
};

static void run(psolve_search *search)
{
    static const psolve_tile blanks[PSOLVE_MAX_CELLS];
    const Options *self = search->self;
    psolve_subsearch subsearch = {sizeof subsearch, self->run,
                                  .start = self->spoils ? blanks : NULL,
                                  .node_limit = (uint64_t)self->nodes};
    if (psolve_run_subsearch(search, &subsearch) == PSOLVE_SOLVED)
        psolve_offer(search, subsearch.moves, subsearch.length);
    psolve_prove(search, subsearch.lower_bound);
    while (self->spins && psolve_poll(search))
        continue;
}

PSOLVE_STRATEGY(.summary = "Delegates", .run = run, .self_size = sizeof(Options),
                .options = options);
