#include "search/walk.h"

#include "search/tree/lineage.h"
#include "search/tree/passes.h"

/* What the walk knows of each node on its path. */
typedef struct {
    union { /* under costs, no heuristic has a block form */
        uint64_t carried;
        double cost;
    };
    bool has_carried;
    uint16_t state;
} PathNode;

typedef struct {
    psolve_walk shared; /* first, so that a plugin's pointer is a pointer to this */
    Search *search;
    psolve_counts *counts; /* the caller's own, or NULL for the search's */
    psolve_move *moves;
    PathNode *path; /* by depth */
    const psolve_automaton *automaton;
    uint64_t packed[2]; /* the board, if the heuristic has a block form */
    bool packs;
    int capacity, root_depth;
    int wrong;        /* cells that differ from the goal */
    int next_turn[4]; /* by move: the place in move_order after its own */
    bool checks_path;
    Lineage lineage;
    psolve_tile tiles[];
} Walk;

static inline void slide(Walk *walk, psolve_move move)
{
    const psolve_puzzle *puzzle = walk->search->shared.puzzle;
    int blank = walk->shared.blank, target = puzzle->neighbour[blank][move];
    psolve_tile tile = walk->tiles[target];
    walk->wrong += (puzzle->goal[target] == tile) - (puzzle->goal[blank] == tile) +
                   (puzzle->goal[blank] == 0) - (puzzle->goal[target] == 0);
    if (walk->packs)
        state_slide(walk->search->encoding, walk->packed, blank, target);
    walk->tiles[blank] = tile;
    walk->tiles[target] = 0;
    walk->shared.blank = target;
    walk->shared.at_goal = walk->wrong == 0;
}

static bool make_room(Walk *walk)
{
    if (walk->capacity > INT32_MAX / 4)
        return search_stop(walk->search, STATUS_MEMORY_LIMIT, "the path is too long");
    int capacity = 2 * walk->capacity + 128;
    psolve_move *moves = search_resize(walk->search, walk->moves, (size_t)capacity);
    if (!moves)
        return false;
    walk->shared.moves = walk->moves = moves;
    PathNode *path = search_resize(walk->search, walk->path, ((size_t)capacity + 1) * sizeof *path);
    if (!path)
        return false;
    walk->path = path;
    if (walk->checks_path && !lineage_reserve(&walk->lineage, walk->search, capacity + 1))
        return false;
    walk->capacity = capacity;
    return true;
}

/* Adds the child to the lineage, unless it is there already. */
static bool join_lineage(Walk *walk, psolve_move move)
{
    Encoding encoding = walk->search->encoding;
    Lineage *lineage = &walk->lineage;
    int blank = walk->shared.blank;
    uint64_t *state = lineage_state(lineage, encoding, lineage->count);
    memcpy(state, state - encoding.words, state_bytes(encoding));
    state_slide(encoding, state, blank, walk->search->shared.puzzle->neighbour[blank][move]);
    if (lineage_contains(lineage, encoding, state, state_hash(encoding, state)))
        return false;
    lineage_extend(lineage, encoding);
    return true;
}

static inline void go_down(Walk *walk, psolve_move move)
{
    int blank = walk->shared.blank;
    slide(walk, move);
    walk->moves[walk->shared.depth++] = move;
    if (walk->automaton)
        walk->shared.state = walk->automaton[walk->shared.state].next[move];
    walk->path[walk->shared.depth] = (PathNode){.state = walk->shared.state};
    walk->shared.cost += psolve_move_cost(walk->search->shared.puzzle, walk->tiles[blank], move);
    if (walk->search->shared.puzzle->costs)
        walk->path[walk->shared.depth].cost = walk->shared.cost;
}

/* Returns the move that it took back. */
static inline psolve_move go_up(Walk *walk)
{
    psolve_move move = walk->moves[--walk->shared.depth];
    slide(walk, psolve_opposite(move));
    walk->shared.state = walk->path[walk->shared.depth].state;
    walk->shared.cost = walk->search->shared.puzzle->costs ? walk->path[walk->shared.depth].cost
                                                           : walk->shared.depth;
    lineage_shorten(&walk->lineage, walk->shared.depth + 1);
    return move;
}

/* Goes to the first child from this place in move_order on, if there is one. `passes` is NULL
 * unless the walk is traced, and these two are inlined so that only a traced walk tests it. */
__attribute__((always_inline)) static inline bool try_children(Walk *walk, int turn, Passes *passes)
{
    Search *search = walk->search;
    const psolve_settings *settings = search->shared.settings;
    const int16_t *neighbour = search->shared.puzzle->neighbour[walk->shared.blank];
    bool prunes = walk->shared.depth > 0 && settings->duplicates != PSOLVE_NONE;
    psolve_move back =
        prunes ? psolve_opposite(walk->moves[walk->shared.depth - 1]) : PSOLVE_NO_MOVE;
    for (; turn < 4; turn++) {
        psolve_move move = settings->move_order[turn];
        if (move == back || neighbour[move] < 0 ||
            (walk->automaton && !walk->automaton[walk->shared.state].next[move]))
            continue;
        if (walk->counts)
            walk->counts->generated++;
        else if (!search_count_child(search))
            return false;
        if (!walk->checks_path || join_lineage(walk, move)) {
            go_down(walk, move);
            if (passes)
                passes_child(passes);
            return true;
        }
        if (passes)
            passes_drop(passes, move);
    }
    return false;
}

__attribute__((always_inline)) static inline bool advance(psolve_walk *shared, bool descend,
                                                          Passes *passes)
{
    Walk *walk = (Walk *)shared;
    Search *search = walk->search;
    if (descend) {
        if (!search_poll(search) || (shared->depth == walk->capacity && !make_room(walk)))
            return false;
        (walk->counts ? walk->counts : &search->shared.counts)->expanded++;
        if (passes)
            passes_expand(passes);
        if (try_children(walk, 0, passes))
            return true;
    }
    while (shared->depth > walk->root_depth && !search->shared.stopped)
        if (try_children(walk, walk->next_turn[go_up(walk)], passes))
            return true;
    return false;
}

static bool step(psolve_walk *shared, bool descend)
{
    return advance(shared, descend, NULL);
}

static bool make_move(psolve_walk *shared, psolve_move move)
{
    Walk *walk = (Walk *)shared;
    bool made = move < PSOLVE_NO_MOVE &&
                walk->search->shared.puzzle->neighbour[shared->blank][move] >= 0 &&
                (shared->depth < walk->capacity || make_room(walk)) &&
                (!walk->checks_path || join_lineage(walk, move));
    if (made)
        go_down(walk, move);
    return made;
}

static void undo_move(psolve_walk *shared)
{
    if (shared->depth > 0)
        go_up((Walk *)shared);
}

static void restart(psolve_walk *shared, const psolve_move *moves, int length)
{
    Walk *walk = (Walk *)shared;
    int common = 0; /* neighbouring roots share most of their paths */
    while (common < length && common < shared->depth && walk->moves[common] == moves[common])
        common++;
    while (shared->depth > common)
        go_up(walk);

    while (shared->depth < length && make_move(shared, moves[shared->depth]))
        continue;
    if (shared->depth < length)
        (void)search_misuse(walk->search, "gave psolve_restart a path whose move %d is not legal",
                            shared->depth + 1);
    walk->root_depth = shared->depth;
}

static int32_t estimate(psolve_walk *shared)
{
    Walk *walk = (Walk *)shared;
    Search *search = walk->search;
    if (!walk->packs)
        return psolve_whole_moves(search_estimate(search, walk->tiles));

    const Instance *heuristic = search->problem->heuristic;
    PathNode *node = &walk->path[shared->depth];
    bool inherits = heuristic->carries && shared->depth > 0 && node[-1].has_carried;
    uint64_t words[3][PSOLVE_BLOCK_PADDING];
    uint8_t blanks[2][PSOLVE_BLOCK_PADDING];
    int32_t estimates[PSOLVE_BLOCK_PADDING];
    words[0][0] = walk->packed[0];
    words[1][0] = walk->packed[1];
    words[2][0] = inherits ? node[-1].carried : 0;
    blanks[0][0] = (uint8_t)shared->blank;
    if (inherits)
        blanks[1][0] =
            (uint8_t)search->shared.puzzle
                ->neighbour[shared->blank][psolve_opposite(walk->moves[shared->depth - 1])];
    instance_score(heuristic, &(psolve_block){1,
                                              {words[0], words[1]},
                                              blanks[0],
                                              estimates,
                                              heuristic->carries ? words[2] : NULL,
                                              inherits ? blanks[1] : NULL});
    node->carried = words[2][0];
    node->has_carried = true;
    return estimates[0];
}

static void prune(psolve_walk *shared, const psolve_automaton *automaton)
{
    Walk *walk = (Walk *)shared;
    walk->automaton = automaton;
    walk->path[0].state = shared->state = 1;
}

static void free_walk(psolve_walk *shared)
{
    Walk *walk = (Walk *)shared;
    Search *search = walk->search;
    void *parts[] = {walk->moves,          walk->path,           walk->lineage.ancestors,
                     walk->lineage.states, walk->lineage.chains, walk};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        search_resize(search, parts[i], 0);
}

static const struct psolve_walk_calls calls = {
    sizeof calls, step, restart, free_walk, estimate, prune, make_move, undo_move,
};

static bool traced_step(psolve_walk *shared, bool descend)
{
    Passes *passes = ((Walk *)shared)->search->passes;
    if (passes_follow(passes, shared))
        return advance(shared, descend, passes);
    shared->calls = &calls;
    return step(shared, descend);
}

static int32_t traced_estimate(psolve_walk *shared)
{
    int32_t value = estimate(shared);
    passes_estimate(((Walk *)shared)->search->passes, shared->tiles, value);
    return value;
}

static const struct psolve_walk_calls traced_calls = {
    sizeof calls, traced_step, restart, free_walk, traced_estimate, prune, make_move, undo_move,
};

psolve_walk *walk_new(psolve_search *shared, psolve_counts *counts)
{
    Search *search = search_of(shared);
    const psolve_puzzle *puzzle = shared->puzzle;
    Walk *walk =
        search_resize(search, NULL, sizeof *walk + (size_t)puzzle->cells * sizeof(psolve_tile));
    if (!walk)
        return NULL;
    walk->search = search;
    walk->counts = counts;
    walk->checks_path = shared->settings->duplicates == PSOLVE_PATH;
    for (int cell = 0; cell < puzzle->cells; cell++) {
        walk->tiles[cell] = shared->start[cell];
        walk->wrong += shared->start[cell] != puzzle->goal[cell];
    }
    for (int turn = 0; turn < 4; turn++)
        walk->next_turn[shared->settings->move_order[turn]] = turn + 1;
    walk->shared = (psolve_walk){.calls = shared->traced && !counts ? &traced_calls : &calls,
                                 .tiles = walk->tiles,
                                 .blank = psolve_blank(walk->tiles),
                                 .at_goal = walk->wrong == 0};
    walk->packs = search->problem->heuristic && search->problem->heuristic->scorer;
    if (walk->packs)
        encode(search->encoding, walk->tiles, walk->packed);
    if (!make_room(walk))
        return NULL;
    if (walk->checks_path) {
        encode(search->encoding, walk->tiles, walk->lineage.states);
        lineage_extend(&walk->lineage, search->encoding);
    }
    return &walk->shared;
}
