/* The best answer to be had, by other strategies. Cheap ones go first and dear ones only if they
 * are needed; each may shorten the solution or raise the lower bound, and when the two meet it is
 * done. Every budget is in nodes, so the result depends on the machine only if a limit cuts it
 * short. */
#include <psolve/strategy.h>

#include <psolve/costs.h>
#include <stdio.h>

#define IDASTAR(heuristic) \
    "{strategy: {name: idastar, pruning: automaton}, heuristic: " heuristic "}"

enum { UNLIMITED = 0 };

typedef struct {
    bool optimal;
} Options;

typedef struct {
    psolve_search *search;
    int shortest;      /* of the solutions so far; past the depth limit if there is none */
    psolve_move *best; /* or NULL */
    int bound;
    int parity; /* of the length of every solution */
} Progress;

static bool is_settled(const Progress *progress)
{
    return progress->search->stopped || progress->bound >= progress->shortest;
}

/* Looks for a shorter solution than is known, unless there can be none. */
static void attempt(Progress *progress, const char *run, double nodes)
{
    psolve_search *search = progress->search;
    if (is_settled(progress))
        return;
    psolve_subsearch subsearch = {sizeof subsearch, run, .node_limit = (uint64_t)nodes,
                                  .depth_limit =
                                      progress->shortest == INT32_MAX ? 0 : progress->shortest - 1};
    if (psolve_run_subsearch(search, &subsearch) == PSOLVE_UNSOLVABLE)
        psolve_exhausted(search);

    int bound = psolve_whole_moves(subsearch.lower_bound);
    bound += (bound ^ progress->parity) & 1;
    progress->bound = bound > progress->bound ? bound : progress->bound;
    psolve_prove(search, progress->bound);
    if (subsearch.ending == PSOLVE_SOLVED) {
        progress->shortest = (int)subsearch.length;
        psolve_resize(search, progress->best, 0);
        progress->best = subsearch.moves;
    }
    bool insists = ((const Options *)search->self)->optimal;
    if (progress->best && (!insists || progress->bound >= progress->shortest))
        psolve_offer(search, progress->best, (size_t)progress->shortest);
}

/* Up to 16 cells, tables always lead to a proof. Only the hardest 4x4s need the large ones. */
static void solve_small(Progress *progress)
{
    const psolve_puzzle *puzzle = progress->search->puzzle;
    if (puzzle->width == 4 && puzzle->height == 4) {
        attempt(progress, IDASTAR("pdb"), 6e7);
        attempt(progress, IDASTAR("{name: pdb, partition: 7-8}"), UNLIMITED);
    }
    attempt(progress, "{strategy: {name: beam, width: 1000}, heuristic: pdb}", UNLIMITED);
    attempt(progress, IDASTAR("pdb"), UNLIMITED);
}

static void solve_medium(Progress *progress)
{
    attempt(progress, "{strategy: {name: beam, width: 10000}, heuristic: linear-conflict}",
            UNLIMITED);
    attempt(progress, IDASTAR("linear-conflict"), 3e7);
    attempt(progress, "{strategy: beam, heuristic: pdb}", UNLIMITED);
    attempt(progress, IDASTAR("pdb"), UNLIMITED);
}

/* Beams shorten a board that is up to about 7x7 or is near its goal. On others they lose their way,
 * and are of use only in the corner that `rows` leaves. */
static void solve_large(Progress *progress)
{
    double cells = progress->search->puzzle->cells;
    if (progress->bound <= 100)
        attempt(progress, IDASTAR("linear-conflict"), 1e9 / cells);
    for (int width = 100; width <= 10000; width *= 10) {
        double effort = width * cells * progress->bound;
        int before = progress->shortest;
        char run[128];
        snprintf(run, sizeof run, "{strategy: {name: beam, width: %d}, heuristic: linear-conflict}",
                 width);
        if (effort < 2e8)
            attempt(progress, run, 8e8 / cells);
        if (progress->shortest == before && effort > 3e6)
            break;
    }
    if (cells > 36 && cells <= 1024 && progress->shortest > 2 * progress->bound)
        attempt(progress,
                "{strategy: {name: rows, corner: 6, finish: "
                "'{strategy: {name: beam, width: 5000}, heuristic: linear-conflict}'}}",
                UNLIMITED);
}

static void solve_with_costs(psolve_search *search)
{
    bool insists = ((const Options *)search->self)->optimal;
    int cells = search->puzzle->cells;
    const char *exact = "{strategy: {name: idastar, growth: budget}, heuristic: linear-conflict}";
    const struct {
        bool is_tried;
        const char *run;
        double nodes;
    } attempts[] = {
        {!insists, "{strategy: rows}", UNLIMITED},
        {!insists, exact, 3e7 / cells},
        {!insists && cells <= 49,
         "{strategy: {name: beam, width: 10000}, heuristic: linear-conflict}", 2e8 / cells},
        {insists || cells <= 16, exact, UNLIMITED},
    };
    double bound = 0;
    for (int i = 0; i < 4 && psolve_is_less(bound, search->best_cost); i++) {
        psolve_subsearch subsearch = {sizeof subsearch, attempts[i].run,
                                      .node_limit = (uint64_t)attempts[i].nodes};
        if (attempts[i].is_tried && psolve_run_subsearch(search, &subsearch) == PSOLVE_UNSOLVABLE)
            psolve_exhausted(search);
        psolve_prove(search, bound = subsearch.lower_bound);
        if (subsearch.ending == PSOLVE_SOLVED &&
            (!insists || !psolve_is_less(bound, subsearch.cost)))
            psolve_offer(search, subsearch.moves, subsearch.length);
    }
}

static void solve_by_length(psolve_search *search)
{
    const psolve_puzzle *puzzle = search->puzzle;
    bool insists = ((const Options *)search->self)->optimal;
    int depth_limit = search->settings->depth_limit;
    Progress progress = {
        search, depth_limit == PSOLVE_NO_DEPTH_LIMIT ? INT32_MAX : depth_limit + 1, NULL, 1,
        psolve_distance(puzzle, psolve_blank(search->start), puzzle->goal_cell[0]) & 1};

    if (!insists)
        attempt(&progress, "{strategy: rows}", UNLIMITED);
    attempt(&progress, "{strategy: idastar, heuristic: linear-conflict}", 3e7 / puzzle->cells);
    if (puzzle->cells <= 16)
        solve_small(&progress);
    else if (puzzle->cells <= 25)
        solve_medium(&progress);
    else
        solve_large(&progress);

    /* Each two moves between the bound and the solution make a proof some five times dearer. */
    if (insists || puzzle->cells <= 25 || progress.shortest - progress.bound <= 20)
        attempt(&progress, IDASTAR("linear-conflict"), UNLIMITED);
}

static void run(psolve_search *search)
{
    (search->puzzle->costs ? solve_with_costs : solve_by_length)(search);
}

static void review(psolve_review *run, const void *self)
{
    run->optimal = ((const Options *)self)->optimal;
    run->complete = run->optimal || run->settings->depth_limit == PSOLVE_NO_DEPTH_LIMIT;
}

static const psolve_option options[] = {
    {.name = "optimal",
     .type = PSOLVE_FLAG,
     .offset = offsetof(Options, optimal),
     .default_value = "false",
     .help = "Accept only a solution that is proved shortest, however long that takes"},
    {0},
};

PSOLVE_STRATEGY(.summary = "Chooses for you: an optimal solution if time allows, else a short one",
                .complete = true, .duplicates_allowed = 1 << PSOLVE_PARENT, .run = run,
                .review = review, .self_size = sizeof(Options), .options = options,
                .knows_costs = true);
