/* psolve-bench: psolve beside a peer, in one run. docs/performance.md has the figures. */
#include "bench.h"

#include "base/machine.h"
#include "base/quantity.h"
#include "base/text.h"
#include "experiment/sources.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void die(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("psolve-bench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputs("\n", stderr);
    va_end(arguments);
    exit(2);
}

/* Prints a row. `peer` is the row that it is compared with, or NULL if it is that row. */
static Measure report(const char *name, Measure measure, const Measure *peer)
{
    printf("%-24s %10s %17s nodes %7.1f M/s", name, format_seconds(measure.seconds).text,
           format_count((uint64_t)measure.generated).text,
           measure.generated / measure.seconds / 1e6);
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
    report("psolve", measure_psolve(bench, NULL, "strategy: astar"), &peer);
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

static const struct {
    const char *name;
    void (*run)(const Bench *bench);
    const char *boards; /* when no file is given */
} suites[] = {
    {"idastar", idastar, "{random: 8, size: 4x4, seed: 1, goal: blank-first}"},
    {"astar", astar, "{random: 6, size: 4x4, seed: 2, walk: 110, goal: blank-first}"},
    {"estimate", estimate, "{random: 6, size: 4x4, seed: 2, walk: 34, goal: blank-first}"},
    {"overhead", overhead, NULL},
};

static void read_boards_from(const Value *item, BoardSet *set)
{
    Error error;
    bool used_default_goal = false;
    if (!sources_read_board(
            (Scope){
                .set = set, .folder = "", .used_default_goal = &used_default_goal, .error = &error},
            item))
        die("%s", error.text);
}

/* Keeps the boards at these places, as in "1-10" or "2,4,6". */
static void pick(const char *places, BoardSet *set)
{
    BoardSet all = *set;
    *set = (BoardSet){.arena = all.arena};
    for (char *end; *places; places = end + (*end == ',')) {
        size_t first = strtoul(places, &end, 10),
               last = *end == '-' ? strtoul(end + 1, &end, 10) : first;
        if (first < 1 || last > all.count)
            die("--pick takes places from 1 to %zu, as in 1-10 or 2,4,6", all.count);
        for (const Stretch *stretch = all.stretches; first <= last; first++) {
            Error error;
            while (first > stretch->first + stretch->count)
                stretch++;
            if (!stretch->entries ||
                !boards_add_entry(set, &stretch->entries[first - 1 - stretch->first], &error))
                die("--pick needs --boards");
        }
    }
}

_Noreturn static void usage(void)
{
    fputs(
        "Usage: psolve-bench SUITE [--boards FILE [--pick 1-10]] [--eaburns 15md_solver]\nSuites:",
        stderr);
    for (size_t i = 0; i < sizeof suites / sizeof *suites; i++)
        fprintf(stderr, " %s", suites[i].name);
    fputs("\n", stderr);
    exit(2);
}

int main(int count, char **words)
{
    size_t suite = 0;
    while (suite < sizeof suites / sizeof *suites &&
           (count < 2 || strcmp(words[1], suites[suite].name) != 0))
        suite++;
    if (suite == sizeof suites / sizeof *suites || count % 2)
        usage();
    const char *flags[3] = {0};
    for (int i = 2; i < count; i += 2) {
        int flag = choice_index("boards|pick|eaburns", words[i]);
        if (flag < 0)
            usage();
        flags[flag] = words[i + 1];
    }

    static Arena arena;
    Error error;
    Bench bench = {{.arena = &arena}, flags[2]};
    Pair file = {&(Value){.text = "file"}, &(Value){.text = flags[0]}, false};
    if (flags[0])
        read_boards_from(&(Value){.type = MAP, .count = 1, .pairs = &file}, &bench.boards);
    else if (suites[suite].boards)
        read_boards_from(document_parse(suites[suite].boards, (Place){0}, &arena, &error),
                         &bench.boards);
    if (flags[1])
        pick(flags[1], &bench.boards);

    char machine[192];
    machine_describe(machine, sizeof machine);
    setvbuf(stdout, NULL, _IOLBF, 0);
    printf("%s on %s\n", suites[suite].name, machine);
    suites[suite].run(&bench);
    return 0;
}
