/* What the benchmark's files share. Any failure here ends the program. */
#ifndef BENCH_H
#define BENCH_H

#include "experiment/boards.h"

#include <stdio.h>

typedef struct {
    BoardSet boards;
    const char *eaburns; /* the path of its 15md_solver, or NULL */
} Bench;

/* Sums over the boards. */
typedef struct {
    double seconds, setup_seconds, generated, length;
    double bytes_per_node;               /* the worst board's; 0 if it is not known */
    double wall_seconds, resident_bytes; /* of the whole program */
} Measure;

typedef Measure Solver(const Bench *bench, const Case *board);

PRINTF_LIKE(1) _Noreturn void die(const char *format, ...);

/* Runs psolve on the boards with these settings, in YAML. `isa` may be NULL. */
Measure measure_psolve(const Bench *bench, const char *isa, const char *settings);

/* Runs psolve on a whole config. */
Measure measure_config(const char *isa, const char *config);

Measure measure_each(const Bench *bench, Solver *solver);

/* Peers. All of them try moves in the order up, left, right, down. */
Solver eaburns_idastar, eaburns_astar;
Solver fused_idastar, fused_astar;  /* Manhattan distance, updated move by move */
Solver fused_idastar_with_estimate; /* calls a plugin's `estimate` for each node */

#endif
