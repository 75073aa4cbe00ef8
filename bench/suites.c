/* What each suite measures, and beside what. */
#include "bench.h"

#include "base/machine.h"
#include "base/quantity.h"

#include <stdlib.h>

static Quantity count_text(double count)
{
    return count > 0 ? format_count((uint64_t)count) : (Quantity){"unreported"};
}

Measure report(const char *name, Measure measure, const Measure *peer)
{
    printf("%-24s %10s %14s expanded %14s generated", name, format_seconds(measure.seconds).text,
           count_text(measure.expanded).text, count_text(measure.generated).text);
    if (peer)
        printf(" %6.2fx", peer->seconds / measure.seconds);
    if (measure.bytes_per_node > 0)
        printf("  %.1f bytes a node", measure.bytes_per_node);
    putchar('\n');
    if (peer && peer->length != measure.length)
        die("the lengths differ: %.0f against %.0f", measure.length, peer->length);
    return measure;
}

static Measure report_peer(const Bench *bench, Solver *eaburns, Solver *fused)
{
    return report(bench->eaburns ? "eaburns/search" : "fused C",
                  measure_each(bench, bench->eaburns ? eaburns : fused), NULL);
}

static void idastar(const Bench *bench)
{
    static const char *const names[] = {"portable", "avx2", "avx512"};
    Measure peer = report_peer(bench, eaburns_idastar, fused_idastar);
    for (psolve_isa isa = PSOLVE_PORTABLE; isa <= PSOLVE_AVX512; isa++) {
        if (isa > machine_isa())
            printf("%-24s not on this processor\n", names[isa]);
        else if (report(names[isa],
                        measure_psolve(bench, names[isa], "strategy: idastar\nthreads: 1"), &peer)
                     .generated != peer.generated)
            die("the node counts differ");
    }
}

static void astar(const Bench *bench)
{
    Measure peer = report_peer(bench, eaburns_astar, fused_astar);
    if (bench->release)
        report("the release", measure_release(bench, "strategy: astar"), &peer);
    report("psolve", measure_psolve(bench, NULL, "strategy: astar"), &peer);
}

/* The peer gets the name of the algorithm. Without one, each stands beside psolve's A*. */
static void bidirectional(const Bench *bench)
{
    Measure peer = bench->peer
                       ? (Measure){0}
                       : report("astar", measure_psolve(bench, NULL, "strategy: astar"), NULL);
    for (int i = 0; i < 3; i++) {
        Name name = choice_name("bae|mm|nbs", i);
        if (bench->peer)
            peer = report(string_format("the peer's %s", name.text).text,
                          measure_peer(bench, name.text), NULL);
        report(name.text,
               measure_psolve(bench, NULL, string_format("strategy: %s", name.text).text), &peer);
    }
}

static void estimate(const Bench *bench)
{
    Measure peer = report("fused C", measure_each(bench, fused_idastar_with_estimate), NULL);
    report("psolve", measure_psolve(bench, NULL, "strategy: idastar\nheuristic: plain\nthreads: 1"),
           &peer);
}

static void overhead(const Bench *bench)
{
    (void)bench;
    for (int count = 10000; count <= 100000; count *= 10) {
        char config[128];
        snprintf(config, sizeof config,
                 "boards: {random: %d, size: 3x3, walk: 8}\ngoal: blank-last", count);
        Measure measure = measure_config(NULL, config);
        /* The search runs beside the host, so none of its time is taken off. */
        printf("%7s boards: %s in all, %.1f us a record, of which %.1f us search; %s resident\n",
               format_count((uint64_t)count).text, format_seconds(measure.wall_seconds).text,
               1e6 * measure.wall_seconds / count, 1e6 * measure.seconds / count,
               format_bytes((uint64_t)measure.resident_bytes).text);
    }
}

static void threads(const Bench *bench)
{
    Measure one =
        report("1 thread", measure_psolve(bench, NULL, "strategy: idastar\nthreads: 1"), NULL);
    report("2 threads", measure_psolve(bench, NULL, "strategy: idastar\nthreads: 2"), &one);
}

static void beside_tables(const Bench *bench, const char *heuristic, const Measure *peer)
{
    for (int run = 0; run < 4; run++) {
        char name[64], settings[256];
        const char *pruning = run < 2 ? "parent" : "automaton";
        snprintf(name, sizeof name, "%s, %d thread%s", pruning, run % 2 + 1, run % 2 ? "s" : "");
        snprintf(settings, sizeof settings,
                 "strategy: {name: idastar, pruning: %s}\nheuristic: %s\nthreads: %d", pruning,
                 heuristic, run % 2 + 1);
        report(name, measure_psolve(bench, NULL, settings), peer);
    }
}

static void fifteen(const Bench *bench)
{
    const char *heuristic = "{name: pdb, partition: 7-8}";
    Measure peer = bench->peer
                       ? report("the peer", measure_peer(bench, NULL), NULL)
                       : report("recursive IDA*", recursive_idastar(bench, heuristic), NULL);
    beside_tables(bench, heuristic, &peer);
}

static void twenty_four(const Bench *bench)
{
    const char *heuristic = "{name: pdb, partition: 6-6-6-6}";
    /* This catalogue lists the mirror, which the peer's flag -t does not add. */
    Measure peer =
        bench->clausecker
            ? report("clausecker/24puzzle", clausecker_idastar(bench, "reinefeld-t"), NULL)
            : report("recursive IDA*", recursive_idastar(bench, heuristic), NULL);
    beside_tables(bench, heuristic, &peer);
}

/* The same nodes as the other release, and on 5x5 what seven partitions cost beside one. */
static void lookups(const Bench *bench)
{
    Case board;
    boards_get(&bench->boards, 0, &board);
    bool is_large = size_cells(board.start.size) == 25;
    const char *form = "strategy: {name: idastar, pruning: %s}\nthreads: 1\n"
                       "heuristic: {name: pdb, partition: %s}";
    char settings[256];
    Measure one = {0};
    for (int i = 0; i < 2; i++) {
        Name pruning = choice_name("parent|automaton", i);
        snprintf(settings, sizeof settings, form, pruning.text, is_large ? "6-6-6-6" : "7-8");
        Measure peer = {0};
        if (bench->release)
            peer = report("the release", measure_release(bench, settings), NULL);
        one = report(pruning.text, measure_psolve(bench, NULL, settings),
                     bench->release ? &peer : NULL);
        if (bench->release && one.generated != peer.generated)
            die("the node counts differ");
    }
    if (is_large) {
        snprintf(settings, sizeof settings, form, "automaton", "compound");
        Measure seven = report("compound", measure_psolve(bench, NULL, settings), &one);
        printf("a node takes %.1f times as long\n",
               seven.seconds / seven.generated / (one.seconds / one.generated));
    }
}

static void building(const Bench *bench)
{
    double peer =
        bench->clausecker ? clausecker_idastar(bench, "reinefeld-et-al").setup_seconds : 0;
    if (peer > 0)
        printf("6-6-6-6 by clausecker/24puzzle: %s\n", format_seconds(peer).text);
    char cache[] = "/tmp/psolve-bench-XXXXXX";
    if (!mkdtemp(cache) || setenv("PSOLVE_CACHE", cache, 1) != 0)
        die("cannot make an empty cache");
    for (int side = 5; side >= 4; side--) {
        char config[256];
        const char *partition = side == 5 ? "6-6-6-6" : "7-8";
        snprintf(config, sizeof config,
                 "boards: {random: 1, size: %d, walk: 0}\ngoal: blank-first\nheuristic: {name: "
                 "pdb, partition: %s}",
                 side, partition);
        Measure measure = measure_config(NULL, config);
        printf("%s: %s, %s resident", partition, format_seconds(measure.setup_seconds).text,
               format_bytes((uint64_t)measure.resident_bytes).text);
        printf(side == 5 && peer > 0 ? ", %.1fx\n" : "\n", peer / measure.setup_seconds);
    }
    remove_cache(cache);
}

static void enumerating(const Bench *bench)
{
    (void)bench;
    Measure measure = measure_enumeration("4x3");
    printf("4x3: %s, %s resident\n", format_seconds(measure.wall_seconds).text,
           format_bytes((uint64_t)measure.resident_bytes).text);
}

static void report_lengths(const Bench *bench, const char *name, const char *settings)
{
    Measure measure = measure_psolve(bench, NULL, settings);
    double count = (double)bench->boards.count;
    printf("%-24s %12.2f moves, %s nodes and %s a board; %s resident\n", name,
           measure.length / count, count_text(measure.generated / count).text,
           format_seconds(measure.seconds / count).text,
           format_bytes((uint64_t)measure.resident_bytes).text);
}

static void beam(const Bench *bench)
{
    report_lengths(bench, "linear-conflict", "strategy: beam\nheuristic: linear-conflict");
    report_lengths(bench, "pdb", "strategy: beam\nheuristic: pdb");
}

static void rows(const Bench *bench)
{
    report_lengths(bench, "rows", "strategy: rows");
}

static void reporting(const Bench *bench)
{
    (void)bench;
    for (int boards = 413; boards <= 4130; boards *= 10) {
        char config[256];
        snprintf(config, sizeof config,
                 "boards: {random: %d, size: 4x4, depth: 12}\ngoal: blank-last\nheuristic: "
                 "[misplaced, manhattan]\n"
                 "tie_break: [deep, fifo, lifo]\nmove_order: [LUDR, RDUL, ULRD]",
                 boards);
        printf("%s records: ", format_count(18 * (uint64_t)boards).text);
        measure_report(config);
    }
}

static void ranks(const Bench *bench)
{
    const char *settings = "strategy: " FASTEST_STRATEGY "\nheuristic: pdb\nthreads: 1";
    Measure one = report("1 rank", measure_ranks(bench, 1, settings), NULL);
    if (report("2 ranks", measure_ranks(bench, 2, settings), &one).generated != one.generated)
        die("the node counts differ");
}

static void scaling(const Bench *bench)
{
    if (bench->boards.count != 1 || bench->boards.ranges->entries->shortest < 0)
        die("scaling needs one board with its shortest length, from --boards and --pick");
    double round_trip = measure_ranks(bench, 2, "strategy: relay\nthreads: 1").generated / 1e6;
    printf("between two tasks, a helper waits %s\n", format_seconds(round_trip).text);
    model_scaling(bench, round_trip);
}

const Suite suites[] = {
    {"textbook", compare_textbook_searches,
     "{random: 100, size: 3x3, seed: 1, depth: 24, goal: blank-first}"},
    {"configs", compare_shipped_configs, NULL},
    {"sliding", compare_sliding_with_classic,
     "{random: 100, size: 3x3, seed: 1, depth: 24, goal: blank-first}"},
    {"pancake", compare_pancakes, NULL},
    {"idastar", idastar, "{random: 8, size: 4x4, seed: 1, goal: blank-first}"},
    {"astar", astar, "{random: 6, size: 4x4, seed: 2, walk: 110, goal: blank-first}"},
    {"bidirectional", bidirectional,
     "{random: 6, size: 4x4, seed: 2, walk: 110, goal: blank-first}"},
    {"estimate", estimate, "{random: 6, size: 4x4, seed: 2, walk: 34, goal: blank-first}"},
    {"overhead", overhead, NULL},
    {"threads", threads, "{random: 8, size: 4x4, seed: 1, goal: blank-first}"},
    {"fifteen", fifteen, "{random: 300, size: 4x4, seed: 1, goal: blank-first}"},
    {"twenty-four", twenty_four, "{random: 10, size: 5x5, seed: 1, walk: 90, goal: blank-first}"},
    {"lookups", lookups, "{random: 10, size: 5x5, seed: 1, walk: 90, goal: blank-first}"},
    {"optimal", prove_in_turn, "{random: 10, size: 5x5, seed: 1, walk: 200, goal: blank-first}"},
    {"building", building, NULL},
    {"enumerating", enumerating, NULL},
    {"beam", beam, "{random: 10, size: 5x5, seed: 1, goal: blank-first}"},
    {"solve", compare_solving,
     "[{random: 3, size: 10x10, seed: 1}, {random: 3, size: 20x20, seed: 1},"
     " {random: 3, size: 100x100, seed: 1}]"},
    {"rows", rows, "{random: 10, size: 100x100, seed: 1}"},
    {"report", reporting, NULL},
    {"ranks", ranks, "{random: 1, size: 5x5, seed: 15, walk: 260, goal: blank-first}"},
    {"scaling", scaling, NULL},
    {"python-call", python_call, "{random: 100, size: 3x3, seed: 1, depth: 18}"},
    {"python-astar", python_astar, "{random: 500, size: 3x3, seed: 1}"},
    {"python-beam", python_beam, "{random: 3, size: 4x4, seed: 1}"},
    {"python-batch", python_batch, "{random: 3, size: 4x4, seed: 1}"},
    {"python-package", python_package, NULL},
    {0},
};
