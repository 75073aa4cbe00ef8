/* Shortest solutions of 5x5 boards, as `psolve solve --optimal` finds them on two threads. */
#include "bench.h"

#include <math.h>
#include <stdlib.h>

#define OPTIMAL "strategy: {name: auto, optimal: true}\nthreads: 2\n"
#define COMPOUND "heuristic: {name: pdb, partition: compound}\n"

enum { ALLOWED_SECONDS = 20 * 60, PROBE_SECONDS = 4, CALIBRATING_BOARDS = 12 };

typedef struct {
    size_t index;
    double extrapolated, real; /* seconds */
} Proof;

/* Tables depend only on the goal's blank, and these cells are all there are but for reflections. */
static void build_tables(void)
{
    Measure measure =
        measure_config(NULL, "heuristic: [pdb, {name: pdb, partition: compound}]\nboards:\n"
                             "- {random: 1, size: 5x5, walk: 0, goal: blank-at-0}\n"
                             "- {random: 1, size: 5x5, walk: 0, goal: blank-at-1}\n"
                             "- {random: 1, size: 5x5, walk: 0, goal: blank-at-2}\n"
                             "- {random: 1, size: 5x5, walk: 0, goal: blank-at-6}\n"
                             "- {random: 1, size: 5x5, walk: 0, goal: blank-at-7}\n"
                             "- {random: 1, size: 5x5, walk: 0, goal: blank-at-12}");
    printf("building or loading the tables: %.0f s\n", measure.wall_seconds);
}

/* The seconds of all passes below the published length, if they grow as the first few do. 0 if
 * there is no such length. */
static double extrapolate(const Bench *bench, size_t index)
{
    Case board;
    boards_get(&bench->boards, index, &board);
    if (board.shortest < 0)
        return 0;
    char settings[256];
    snprintf(settings, sizeof settings,
             "strategy: {name: idastar, pruning: automaton, direction: both}\n" COMPOUND
             "threads: 2\ntime_limit: %ds",
             PROBE_SECONDS);
    Measure probe = measure_board(bench, index, program, settings);
    const PassMeasure *passes = probe.passes;
    double growth = passes[0].generated / passes[1].generated;
    return passes[0].seconds * pow(growth, (board.shortest - 2 - passes[0].bound) / 2) * growth /
           (growth - 1);
}

static int compare_proofs(const void *a, const void *b)
{
    const Proof *first = a, *second = b;
    if (first->extrapolated != second->extrapolated)
        return first->extrapolated < second->extrapolated ? -1 : 1;
    return first->index < second->index ? -1 : 1;
}

/* The last boards that were proved show how real times compare with extrapolated ones. */
static void forecast(const Proof *proofs, size_t proved, size_t count, double spent)
{
    double real = 0, extrapolated = 0, rest = 0;
    for (size_t i = proved > CALIBRATING_BOARDS ? proved - CALIBRATING_BOARDS : 0; i < count; i++) {
        real += proofs[i].real;
        *(i < proved ? &extrapolated : &rest) += proofs[i].extrapolated;
        if (i >= proved)
            printf("%3zu: extrapolated to %.0f s\n", proofs[i].index + 1, proofs[i].extrapolated);
    }
    printf("real times are %.2f of extrapolated ones; a forecast for all boards: %.1f hours\n",
           real / extrapolated, (spent + rest * real / extrapolated) / 3600);
}

/* Returns the release's seconds. */
static double compare_release(const Bench *bench, size_t index, Measure own)
{
    Measure other = measure_board(bench, index, bench->release, OPTIMAL);
    if (other.length != own.length)
        die("the lengths differ: %.0f against %.0f", own.length, other.length);
    printf("     the release %9.1f M nodes %7.1f s\n", other.generated / 1e6, other.wall_seconds);
    return other.wall_seconds;
}

/* The easiest go first. Times are the whole program's, with the loading of tables. */
void prove_in_turn(const Bench *bench)
{
    size_t count = bench->boards.count, proved = 0;
    Proof *proofs = calloc(count, sizeof *proofs);
    if (!proofs)
        die("out of memory");
    build_tables();
    for (size_t i = 0; i < count; i++)
        proofs[i] = (Proof){i, extrapolate(bench, i)};
    qsort(proofs, count, sizeof *proofs, compare_proofs);

    double spent = 0, other_spent = 0;
    for (Proof *proof = proofs; proved < count; proved++, proof++) {
        char settings[128];
        snprintf(settings, sizeof settings, OPTIMAL "time_limit: %.0fs",
                 ceil(ALLOWED_SECONDS - spent));
        Measure own = measure_board(bench, proof->index, program, settings);
        if (!own.proved || spent + own.wall_seconds >= ALLOWED_SECONDS)
            break;
        Case board;
        boards_get(&bench->boards, proof->index, &board);
        if (board.shortest >= 0 && own.length != board.shortest)
            die("%.0f moves were called shortest, and not %d", own.length, board.shortest);
        spent += proof->real = own.wall_seconds;
        printf("%3zu: %3.0f moves   %9.1f M nodes %7.1f s; extrapolated to %.0f s\n",
               proof->index + 1, own.length, own.generated / 1e6, proof->real, proof->extrapolated);
        other_spent += bench->release ? compare_release(bench, proof->index, own) : 0;
    }
    printf("%zu of %zu proved in %.0f s", proved, count, spent);
    printf(bench->release ? ", %.2fx the release\n" : "\n", other_spent / spent);
    if (proved > 0 && proved < count && proofs->extrapolated > 0)
        forecast(proofs, proved, count, spent);
    free(proofs);
}
