/* Shortest solutions of 5x5 boards, as `psolve solve --optimal` finds them on two threads. */
#include "bench.h"

#include <math.h>
#include <stdlib.h>

#define OPTIMAL "strategy: {name: auto, optimal: true}\nthreads: 2\n"
#define COMPOUND "heuristic: {name: pdb, partition: compound}\n"

enum { ALLOWED_SECONDS = 20 * 60, PROBE_SECONDS = 8, CALIBRATING_BOARDS = 8 };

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

/* The seconds of all passes below the published length, if they grow as the first few do. */
static double extrapolate(const Bench *bench, size_t index)
{
    Case board;
    boards_get(&bench->boards, index, &board);
    if (board.shortest < 0)
        die("a forecast needs boards with their shortest lengths");
    char settings[256];
    snprintf(settings, sizeof settings,
             "strategy: {name: idastar, pruning: automaton, direction: both}\n" COMPOUND
             "threads: 2\ntime_limit: %ds",
             PROBE_SECONDS);
    Measure probe = measure_board(bench, index, program, settings);
    const PassMeasure *passes = probe.passes;
    double growth = sqrt(passes[0].generated / passes[2].generated);
    return passes[0].seconds * pow(growth, (board.shortest - 2 - passes[0].bound) / 2) * growth /
           (growth - 1);
}

/* The last boards that were proved show how real times compare with extrapolated ones. */
static void forecast(const Bench *bench, size_t proved, const double *seconds, double spent)
{
    double real = 0, extrapolated = 0, rest = 0;
    for (size_t i = proved > CALIBRATING_BOARDS ? proved - CALIBRATING_BOARDS : 0;
         i < bench->boards.count; i++) {
        double guess = extrapolate(bench, i);
        printf("%3zu: extrapolated to %.0f s\n", i + 1, guess);
        real += i < proved ? seconds[i] : 0;
        *(i < proved ? &extrapolated : &rest) += guess;
    }
    printf("real times are %.2f of extrapolated ones; FORECAST for all boards: %.1f hours\n",
           real / extrapolated, (spent + rest * real / extrapolated) / 3600);
}

/* Times are the whole program's, with the loading of tables. */
void prove_in_turn(const Bench *bench)
{
    build_tables();
    double *seconds = calloc(bench->boards.count, sizeof *seconds), spent = 0, other_spent = 0;
    size_t proved = 0;
    for (; seconds && proved < bench->boards.count; proved++) {
        char settings[128];
        snprintf(settings, sizeof settings, OPTIMAL "time_limit: %.0fs",
                 ceil(ALLOWED_SECONDS - spent));
        Measure own = measure_board(bench, proved, program, settings);
        if (!own.proved || spent + own.wall_seconds >= ALLOWED_SECONDS)
            break;
        spent += seconds[proved] = own.wall_seconds;
        printf("%3zu: %3.0f moves %9.1f M nodes %7.1f s", proved + 1, own.length,
               own.generated / 1e6, own.wall_seconds);
        if (bench->release) {
            Measure other = measure_board(bench, proved, bench->release, OPTIMAL);
            if (other.length != own.length)
                die("the lengths differ: %.0f against %.0f", own.length, other.length);
            other_spent += other.wall_seconds;
            printf("; the release: %9.1f M nodes %7.1f s", other.generated / 1e6,
                   other.wall_seconds);
        }
        putchar('\n');
    }
    printf("%zu of %zu proved in %.0f s", proved, bench->boards.count, spent);
    printf(bench->release ? ", %.2fx the release\n" : "\n", other_spent / spent);
    if (proved > 0 && proved < bench->boards.count)
        forecast(bench, proved, seconds, spent);
    free(seconds);
}
