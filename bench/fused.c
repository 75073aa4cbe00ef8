/* Baselines in plain C, with search and heuristic in one loop and no plugin boundary. */
#include "bench.h"

#include "base/machine.h"
#include "puzzle/encoding.h"
#include "puzzle/puzzle.h"

#include <dlfcn.h>
#include <psolve/heuristic.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CELLS = 25, MOST_COST = 256 };

typedef struct {
    psolve_puzzle *puzzle;
    int targets[MOST_CELLS][5];           /* by the blank's cell, ending with -1 */
    int distance[MOST_CELLS][MOST_CELLS]; /* by tile and cell */
    psolve_tile tiles[MOST_CELLS];
    int estimate, bound, next_bound;
    uint64_t expanded, generated;
    double started;
    const psolve_heuristic *heuristic;
} Fused;

static void begin(Fused *fused, const Case *board, int most_cells)
{
    static const psolve_move order[] = {PSOLVE_UP, PSOLVE_LEFT, PSOLVE_RIGHT, PSOLVE_DOWN};
    *fused = (Fused){.puzzle = puzzle_new(board->goal), .generated = 1, .started = machine_now()};
    const psolve_puzzle *puzzle = fused->puzzle;
    if (!puzzle || puzzle->cells > most_cells)
        die("this baseline takes boards of up to %d cells", most_cells);
    for (int cell = 0; cell < puzzle->cells; cell++) {
        int count = 0;
        for (int turn = 0; turn < 4; turn++)
            if (puzzle->neighbour[cell][order[turn]] >= 0)
                fused->targets[cell][count++] = puzzle->neighbour[cell][order[turn]];
        fused->targets[cell][count] = -1;
        for (int tile = 1; tile < puzzle->cells; tile++)
            fused->distance[tile][cell] = psolve_distance(puzzle, cell, puzzle->goal_cell[tile]);
        fused->tiles[cell] = board->start.tiles[cell];
        fused->estimate += fused->distance[fused->tiles[cell]][cell];
    }
}

static Measure end(Fused *fused, int length)
{
    free(fused->puzzle);
    return (Measure){machine_now() - fused->started, .generated = (double)fused->generated,
                     .length = length, .expanded = (double)fused->expanded};
}

/* ---- IDA* ---- */

static bool descend(Fused *fused, int blank, int previous, int depth, int estimate)
{
    if (estimate == 0)
        return true;
    fused->expanded++;
    for (const int *target = fused->targets[blank]; *target >= 0; target++) {
        if (*target == previous)
            continue;
        fused->generated++;
        psolve_tile tile = fused->tiles[*target];
        fused->tiles[blank] = tile;
        fused->tiles[*target] = 0;
        int next = fused->heuristic
                       ? (int)fused->heuristic->estimate(fused->puzzle, fused->tiles, NULL)
                       : estimate + fused->distance[tile][blank] - fused->distance[tile][*target];
        int f = depth + 1 + next;
        if (f <= fused->bound && descend(fused, *target, blank, depth + 1, next))
            return true;
        if (f > fused->bound && f < fused->next_bound)
            fused->next_bound = f;
        fused->tiles[*target] = tile;
    }
    fused->tiles[blank] = 0;
    return false;
}

static Measure idastar(const Case *board, const psolve_heuristic *heuristic)
{
    Fused fused;
    begin(&fused, board, MOST_CELLS);
    fused.heuristic = heuristic;
    if (heuristic)
        fused.estimate = (int)heuristic->estimate(fused.puzzle, fused.tiles, NULL);
    fused.next_bound = fused.estimate;
    do {
        fused.bound = fused.next_bound;
        fused.next_bound = INT32_MAX;
    } while (!descend(&fused, psolve_blank(fused.tiles), -1, 0, fused.estimate));
    return end(&fused, fused.bound);
}

Measure fused_idastar(const Bench *bench, const Case *board)
{
    (void)bench;
    return idastar(board, NULL);
}

Measure fused_idastar_with_estimate(const Bench *bench, const Case *board)
{
    (void)bench;
    void *library = dlopen(BUILD_FOLDER "/bench/plain.so", RTLD_NOW);
    void *symbol = library ? dlsym(library, "psolve_plugin_entry") : NULL;
    if (!symbol)
        die("%s", dlerror());
    const psolve_heuristic *(*entry)(void);
    memcpy(&entry, &symbol, sizeof entry);
    return idastar(board, entry());
}

/* ---- A*: a chained hash table, and a stack for each f and g ---- */

typedef struct {
    uint64_t state;
    uint32_t parent, chain, below; /* `below` is the next on its stack */
    uint8_t depth, estimate, blank, stale;
} Node;

enum { CHAIN_BITS = 25, MOST_NODES = 1 << 28 };

typedef struct {
    Node *nodes;
    uint32_t *chains, count, stacks[MOST_COST][MOST_COST];
} Store;

static void add(Store *store, Encoding encoding, Node node)
{
    uint32_t *chain = &store->chains[state_hash(encoding, &node.state) >> (64 - CHAIN_BITS)];
    uint32_t twin = *chain;
    while (twin && store->nodes[twin].state != node.state)
        twin = store->nodes[twin].chain;
    if (twin && store->nodes[twin].depth <= node.depth)
        return;
    if (++store->count == MOST_NODES)
        die("this board is too hard for the A* baseline");
    uint32_t *stack = &store->stacks[node.depth + node.estimate][node.depth];
    store->nodes[twin].stale = true;
    node.chain = *chain;
    node.below = *stack;
    store->nodes[ *chain = *stack = store->count] = node;
}

Measure fused_astar(const Bench *bench, const Case *board)
{
    (void)bench;
    Fused fused;
    begin(&fused, board, 16);
    Encoding encoding = encoding_of_one_word(encoding_for(fused.puzzle->cells));
    Store store = {calloc(MOST_NODES, sizeof(Node)), calloc(1 << CHAIN_BITS, sizeof(uint32_t))};
    if (!store.nodes || !store.chains)
        die("out of memory");
    Node node = {.estimate = (uint8_t)fused.estimate, .blank = (uint8_t)psolve_blank(fused.tiles)};
    encode(encoding, fused.tiles, &node.state);
    add(&store, encoding, node);

    for (int f = fused.estimate, depth = 0; node.estimate > 0; depth++) {
        while (!store.stacks[f][depth])
            depth = depth > 0 ? depth - 1 : ++f;
        uint32_t index = store.stacks[f][depth];
        node = store.nodes[index];
        store.stacks[f][depth] = node.below;
        fused.expanded += !node.stale && node.estimate > 0;
        for (const int *target = fused.targets[node.blank]; *target >= 0 && !node.stale; target++) {
            if (node.parent && *target == store.nodes[node.parent].blank)
                continue;
            const int *distance = fused.distance[state_tile(encoding, &node.state, *target)];
            Node child = {
                node.state, index, .depth = (uint8_t)(depth + 1), .blank = (uint8_t)*target,
                .estimate = (uint8_t)(node.estimate + distance[node.blank] - distance[*target])};
            state_slide(encoding, &child.state, node.blank, *target);
            fused.generated++;
            add(&store, encoding, child);
        }
    }
    free(store.nodes);
    free(store.chains);
    return end(&fused, node.depth);
}
