/* The searches that prove a solution shortest. */
#include "auto.h"

#define IDASTAR(heuristic) \
    "{strategy: {name: idastar, pruning: automaton}, heuristic: " heuristic "}"

void prove_if_easy(Progress *progress)
{
    attempt(progress, "{strategy: idastar, heuristic: linear-conflict}",
            3e7 / progress->search->puzzle->cells);
}

void prove_if_near(Progress *progress)
{
    int cells = progress->search->puzzle->cells, gap = progress->shortest - progress->bound;
    if (cells <= 25) {
        if (cells > 20 && gap <= 4) /* near enough to spare tables that take seconds to build */
            attempt(progress, IDASTAR("linear-conflict"), 1e7);
        attempt(progress, IDASTAR("pdb"), 2e7);
    } else if (progress->bound <= 100 && (gap <= 20 || gap > progress->bound)) {
        attempt(progress, IDASTAR("linear-conflict"), 1e9 / cells); /* or the beams were lost */
    }
}

/* Up to 16 cells, tables always lead to a proof. Only the hardest 4x4s need the large ones. */
static void prove_small(Progress *progress)
{
    const psolve_puzzle *puzzle = progress->search->puzzle;
    if (puzzle->width == 4 && puzzle->height == 4) {
        attempt(progress, IDASTAR("pdb"), 6e7);
        attempt(progress, IDASTAR("{name: pdb, partition: 7-8}"), UNLIMITED);
    }
    attempt(progress, "{strategy: {name: beam, width: 1000}, heuristic: pdb}", UNLIMITED);
    attempt(progress, IDASTAR("pdb"), UNLIMITED);
}

/* From 17 to 25 cells. */
static void prove_medium(Progress *progress)
{
    if (!options_of(progress->search)->optimal)
        attempt(progress, "{strategy: beam, heuristic: pdb}", UNLIMITED);
    else if (progress->shortest - progress->bound > 2)
        prove_by_meeting(progress);
    attempt(progress, IDASTAR("pdb"), UNLIMITED);
}

void prove(Progress *progress)
{
    int cells = progress->search->puzzle->cells;
    if (cells <= 16)
        prove_small(progress);
    else if (cells <= 25)
        prove_medium(progress);

    /* Each two moves between the bound and the solution make a proof some five times dearer. */
    if (options_of(progress->search)->optimal || cells <= 25 ||
        progress->shortest - progress->bound <= 20)
        attempt(progress, IDASTAR("linear-conflict"), UNLIMITED);
}
