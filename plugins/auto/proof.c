/* The searches that prove a solution shortest. */
#include "auto.h"

#define IDASTAR(heuristic) \
    "{strategy: {name: idastar, pruning: automaton}, heuristic: " heuristic "}"
#define PLAIN_IDASTAR "{strategy: idastar, heuristic: linear-conflict}"
#define NARROW_BEAM(heuristic) "{strategy: {name: beam, width: 1000}, heuristic: " heuristic "}"
#define SMALL_4X4_TABLES "{name: pdb, partition: 6-6-3-tuned}"

/* The nodes that a search may take before a dearer one is prepared. */
#define NODES_BEFORE_TABLES 1e7
#define NODES_BEFORE_WIDE_BEAMS 2e7
#define NODES_BEFORE_LARGE_TABLES 6e7
#define UNTABLED_WORK 1e9     /* nodes times cells */
#define GLANCE 1e6            /* likewise */
#define GLANCE_BEAM 3e5       /* in the units of improve.c */
#define BEAM_BEFORE_PROOF 3e7 /* likewise */

/* The widest gaps that are worth a search: without tables, though there are some; from the start
 * alone; and on a board too large for tables, if its bound is at most MOST_UNTABLED_BOUND. */
enum { GAP_WITHOUT_TABLES = 4, GAP_WITHOUT_MEETING = 2, UNTABLED_GAP = 20 };
enum { MOST_UNTABLED_BOUND = 100 };

void prove_if_easy(Progress *progress)
{
    attempt(progress, PLAIN_IDASTAR, MOMENT / progress->search->puzzle->cells);
}

bool looks_easy(Progress *progress)
{
    attempt(progress, PLAIN_IDASTAR, GLANCE / progress->search->puzzle->cells);
    try_beam(progress, GLANCE_BEAM, false);
    return gap_of(progress) <= UNTABLED_GAP;
}

void prove_if_near(Progress *progress)
{
    int cells = progress->search->puzzle->cells, gap = gap_of(progress);
    if (cells <= TABLED_CELLS) {
        if (cells > SOON_PROVED_CELLS && gap <= GAP_WITHOUT_TABLES) /* they take seconds to build */
            attempt(progress, IDASTAR("linear-conflict"), NODES_BEFORE_TABLES);
        attempt(progress, IDASTAR("pdb"), NODES_BEFORE_WIDE_BEAMS);
    } else if (progress->bound <= MOST_UNTABLED_BOUND &&
               (gap <= UNTABLED_GAP || gap > progress->bound)) {
        /* A gap wider than the bound means that the beams were lost. */
        attempt(progress, IDASTAR("linear-conflict"), UNTABLED_WORK / cells);
    }
}

/* Only the hardest need the large tables. If those do not fit, the small ones must do. */
static void prove_4x4(Progress *progress)
{
    attempt(progress, IDASTAR(SMALL_4X4_TABLES), NODES_BEFORE_LARGE_TABLES);
    attempt(progress, IDASTAR("{name: pdb, partition: 7-8}"), UNLIMITED);
    attempt(progress, NARROW_BEAM(SMALL_4X4_TABLES), UNLIMITED);
    attempt(progress, IDASTAR(SMALL_4X4_TABLES), UNLIMITED);
}

static void prove_small(Progress *progress)
{
    attempt(progress, NARROW_BEAM("pdb"), UNLIMITED);
    attempt(progress, IDASTAR("pdb"), UNLIMITED);
}

static void prove_medium(Progress *progress)
{
    if (options_of(progress->search)->optimal) {
        if (gap_of(progress) > GAP_WITHOUT_MEETING)
            prove_by_meeting(progress);
    } else if (has_learned_guide(progress->search->puzzle)) {
        try_beam(progress, BEAM_BEFORE_PROOF, true);
    } else {
        attempt(progress, "{strategy: beam, heuristic: pdb}", UNLIMITED);
    }
    attempt(progress, IDASTAR("pdb"), UNLIMITED);
}

void prove(Progress *progress)
{
    const psolve_puzzle *puzzle = progress->search->puzzle;
    int cells = puzzle->cells;
    if (puzzle->width == 4 && puzzle->height == 4)
        prove_4x4(progress);
    else if (cells <= ALWAYS_PROVED_CELLS)
        prove_small(progress);
    else if (cells <= TABLED_CELLS)
        prove_medium(progress);

    if (options_of(progress->search)->optimal || cells <= TABLED_CELLS ||
        gap_of(progress) <= UNTABLED_GAP)
        attempt(progress, IDASTAR("linear-conflict"), UNLIMITED);
}
