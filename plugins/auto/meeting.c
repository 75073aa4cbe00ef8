/* A proof that will take long is worth preparing. Short probes choose the partition that suits the
 * board, and beams look for the shortest solution, since with that the last pass is needless. */
#include "auto.h"

#include <math.h>
#include <stdio.h>

#define GROWTH 5.8 /* of a pass over the one before */

/* Only the first serves any size. `cost` is the time of a node. */
static const struct {
    const char *name;
    double cost;
} partitions[] = {
    {"auto", 1},
    {"compound-2", 1},
    {"compound-1", 1},
    {"compound-6", 1},
    {"compound-5", 1},
    {"[compound-1, compound-6]", 1.5},
    {"[compound-2, compound-5]", 1.6},
    {"[compound-1, compound-2, compound-5, compound-6]", 2.4},
};

static RunText meeting(size_t partition)
{
    RunText run;
    snprintf(run.text, sizeof run.text,
             "{strategy: {name: idastar, pruning: automaton, direction: both}, "
             "heuristic: {name: pdb, partition: %s}}",
             partitions[partition].name);
    return run;
}

/* What the passes up to a length that has no solution cost; infinity if it is more than `most`. */
static double probe(psolve_search *search, size_t partition, int length, double most)
{
    uint64_t before = search->counts.generated;
    RunText run = meeting(partition);
    psolve_subsearch subsearch = {sizeof subsearch, run.text, .depth_limit = length,
                                  .node_limit = 1 + (uint64_t)(most / partitions[partition].cost)};
    if (search->stopped || psolve_run_subsearch(search, &subsearch) != PSOLVE_NOT_FOUND)
        return INFINITY;
    return partitions[partition].cost * (double)(search->counts.generated - before);
}

void prove_by_meeting(Progress *progress)
{
    psolve_search *search = progress->search;
    bool is_5x5 = search->puzzle->width == 5 && search->puzzle->height == 5;
    int length = progress->bound - (progress->shortest - progress->bound > 8 ? 2 : 4);
    size_t best = 0, count = is_5x5 ? sizeof partitions / sizeof *partitions : 1;
    double least = 1e8;
    for (size_t i = 0; i < count && length > 0; i++) {
        double cost = probe(search, i, length, least);
        best = cost < least ? i : best;
        least = fmin(cost, least);
    }

    /* A unit of a beam's work takes half as long as a node, so the last gets a tenth of the time.
     */
    for (int round = 0; round < 7 && progress->best && !is_settled(progress); round++) {
        double work = 2e7 * pow(2.5, round);
        if (work > 0.2 * least * pow(GROWTH, (progress->shortest - 2 - length) / 2.0))
            break;
        try_beam(progress, work, round % 2 == 0);
    }
    attempt(progress, meeting(best).text, UNLIMITED);
}
