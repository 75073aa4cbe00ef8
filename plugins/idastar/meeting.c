/* IDA* from both ends, which meets in the middle on the priority of BAE* (Sadhukhan, 2013):
 *
 *     b = 2g + (estimate to the side's target) - (estimate to its root).
 *
 * With consistent heuristics b never falls along a path, and at a node of a solution of length C
 * the two sides' values add up to 2C. So let their limits add up to 2C - 1. The first node of the
 * solution that is past one side's limit is then within the other's. A pass stores that other side
 * as fingerprints, and looks for them on the rim of the first. A match is only believed once its
 * path has been found. Any limits with that sum will do, so each pass takes those that promise the
 * fewest nodes, among those whose stored side fits in memory. */
#include "fingerprints.h"
#include "idastar.h"

#include <math.h>

enum {
    NODES_PER_ROOT = 2000,
    MAX_ROOTS = 1 << 17,
    ROOTS_PER_TASK = 16,
    TURNS_PER_SHARE = 256, /* between two updates of the counts */
    LEAST_BUCKETS = 128,
    BYTES_PER_ROOT = 1000, /* of memory_limit, to leave ample room for them */
    MAX_LENGTH = 1024,
};

/* The nodes that a side expands: so many under one limit, and `growth` times more for each 2 more.
 */
typedef struct {
    int least; /* b of the root */
    int limit;
    double nodes, growth;
    double correction; /* a factor, after a side that did not fit */
} Forecast;

/* Checkpoints know a task by these bytes, and store its result. */
typedef struct {
    int32_t length, stored, limits[2], root_count, first_root;
} RimTask;

typedef struct {
    psolve_counts counts;
    psolve_packed board; /* where the sides met */
    int64_t depth;       /* of that on the rim's side, or 0 if they did not */
} RimResult;

_Static_assert(sizeof(RimTask) == 24 && offsetof(RimResult, board) == 16 &&
                   offsetof(RimResult, depth) == 32 && sizeof(RimResult) == 40,
               "checkpoints store this layout");

typedef struct {
    Side sides[2]; /* from the start, and from the goal */
    Forecast forecasts[2];
    size_t most_buckets, most_roots;

    /* The pass. */
    int stored; /* which side is */
    Fingerprints fingerprints;
    Nodes roots;
    size_t first_root;                    /* of the latest turns */
    _Atomic uint64_t expanded, generated; /* by those */
    RimResult result;
} Meeting;

/* ---- Choosing the limits ---- */

static double nodes_under(const Forecast *forecast, int limit)
{
    return limit < forecast->least ? 1
                                   : forecast->correction * forecast->nodes *
                                         pow(forecast->growth, (limit - forecast->limit) / 2.0);
}

static void learn(Forecast *forecast, int limit, uint64_t nodes)
{
    if (limit < forecast->least)
        return;
    if (limit != forecast->limit && nodes > 1000)
        forecast->growth = fmin(
            10, fmax(1.5, pow((double)nodes / forecast->nodes, 2.0 / (limit - forecast->limit))));
    forecast->limit = limit;
    forecast->nodes = (double)nodes;
    forecast->correction = 1;
}

/* Returns how many nodes the pass is likely to expand. */
static double plan_pass(Meeting *meeting, int length)
{
    double best = INFINITY, room = (double)meeting->most_buckets * BOARDS_PER_BUCKET;
    for (int stored = 0; stored < 2; stored++) {
        const Forecast *own = &meeting->forecasts[stored], *other = &meeting->forecasts[!stored];
        meeting->sides[stored].length = length;
        for (int limit = own->least - 2; limit < 2 * length; limit += 2) {
            int rest = 2 * length - 1 - limit, even_rest = rest - ((rest - other->least) & 1);
            double nodes = nodes_under(own, limit),
                   all = 1.01 * nodes + nodes_under(other, even_rest);
            if (1.1 * nodes > room)
                break;
            if (all < best || isinf(best)) {
                best = all;
                meeting->stored = stored;
                meeting->sides[stored].limit = limit;
                meeting->sides[!stored].limit = rest;
            }
        }
    }
    return best;
}

static size_t roots_for(const Meeting *meeting, int side)
{
    double nodes = nodes_under(&meeting->forecasts[side], meeting->sides[side].limit);
    return (size_t)fmin((double)meeting->most_roots, nodes / NODES_PER_ROOT);
}

/* ---- The stored side ---- */

static bool store(psolve_search *search, const Nodes *nodes, void *fingerprints)
{
    return add_fingerprints(fingerprints, nodes);
}

static Side storing_side(Meeting *meeting)
{
    Side side = meeting->sides[meeting->stored];
    side.visit_inside = store;
    side.context = &meeting->fingerprints;
    return side;
}

static void store_subtrees(psolve_search *search, size_t turn, void *context)
{
    Meeting *meeting = context;
    Side side = storing_side(meeting);
    psolve_counts counts = {0};
    size_t first = meeting->first_root + turn * ROOTS_PER_TASK;
    search_side(search, &side, &meeting->roots, first, first + ROOTS_PER_TASK, &counts);
    meeting->expanded += counts.expanded;
    meeting->generated += counts.generated;
}

/* False if it does not fit. Turns that overflow are not counted, since where they stop depends on
 * the threads. */
static bool store_side(psolve_search *search, Meeting *meeting)
{
    Side side = storing_side(meeting);
    Fingerprints *set = &meeting->fingerprints;
    Forecast *forecast = &meeting->forecasts[meeting->stored];
    double likely = nodes_under(forecast, side.limit);
    set->bucket_count =
        (size_t)fmin((double)meeting->most_buckets,
                     (likely < 1e6 ? 3 : 1.5) * likely / BOARDS_PER_BUCKET + LEAST_BUCKETS);
    size_t capacity = set->bucket_count * BOARDS_PER_BUCKET;
    set->added = 0;
    if (!(set->buckets = psolve_resize(search, NULL, set->bucket_count * sizeof(Bucket))))
        return false;

    psolve_counts top = {0};
    cut_side(search, &side, roots_for(meeting, meeting->stored), &meeting->roots, &top);
    psolve_count(search, top);
    for (meeting->first_root = 0;
         meeting->first_root < meeting->roots.count && set->added <= capacity && !search->stopped;
         meeting->first_root += (size_t)TURNS_PER_SHARE * ROOTS_PER_TASK) {
        size_t turns = (meeting->roots.count - meeting->first_root - 1) / ROOTS_PER_TASK + 1;
        meeting->expanded = meeting->generated = 0;
        psolve_share(search, turns < TURNS_PER_SHARE ? turns : TURNS_PER_SHARE, store_subtrees,
                     meeting);
        if (set->added <= capacity)
            psolve_count(search, (psolve_counts){meeting->expanded, meeting->generated});
    }
    free_nodes(search, &meeting->roots);
    if (set->added > capacity)
        forecast->correction *= 1.5 * (double)capacity / likely;
    else
        learn(forecast, side.limit, set->added);
    return set->added <= capacity && !search->stopped;
}

/* ---- The other side ---- */

typedef struct {
    const Meeting *meeting;
    RimResult *result;
} Lookout;

static bool look_for_meeting(psolve_search *search, const Nodes *rim, void *context)
{
    const Lookout *lookout = context;
    const Side *stored = &lookout->meeting->sides[lookout->meeting->stored];
    for (size_t i = 0; (i = find_fingerprint(&lookout->meeting->fingerprints, rim, i)) < rim->count;
         i++) {
        psolve_packed board = {{rim->words[0][i], rim->words[1][i]}};
        psolve_move moves[MAX_LENGTH];
        if (retrace(search, stored, board, stored->length - rim->facts[i].depth, moves)) {
            lookout->result->board = board;
            lookout->result->depth = rim->facts[i].depth;
            return false;
        }
    }
    return true;
}

static Side looking_side(Lookout *lookout)
{
    Side side = lookout->meeting->sides[!lookout->meeting->stored];
    side.visit_rim = look_for_meeting;
    side.context = lookout;
    return side;
}

static void look_in_subtrees(psolve_search *search, const void *task, void *result, void *context)
{
    Lookout lookout = {context, result};
    Side side = looking_side(&lookout);
    size_t first = (size_t)((const RimTask *)task)->first_root;
    search_side(search, &side, &lookout.meeting->roots, first, first + ROOTS_PER_TASK,
                &lookout.result->counts);
}

static bool collect(psolve_search *search, size_t index, const void *result, void *context)
{
    Meeting *meeting = context;
    meeting->result = *(const RimResult *)result;
    return psolve_count(search, meeting->result.counts) && meeting->result.depth == 0;
}

static void search_other_side(psolve_search *search, Meeting *meeting)
{
    uint64_t before = search->counts.expanded;
    RimResult top = {{0}};
    Lookout lookout = {meeting, &top};
    Side side = looking_side(&lookout);
    Forecast *forecast = &meeting->forecasts[!meeting->stored];
    cut_side(search, &side, roots_for(meeting, !meeting->stored), &meeting->roots, &top.counts);

    size_t count = (meeting->roots.count + ROOTS_PER_TASK - 1) / ROOTS_PER_TASK;
    RimTask *tasks = collect(search, 0, &top, meeting)
                         ? psolve_resize(search, NULL, count * sizeof *tasks)
                         : NULL;
    for (size_t i = 0; tasks && i < count; i++)
        tasks[i] = (RimTask){side.length,
                             meeting->stored,
                             {meeting->sides[0].limit, meeting->sides[1].limit},
                             (int32_t)meeting->roots.count,
                             (int32_t)(i * ROOTS_PER_TASK)};
    if (tasks)
        psolve_run_local_tasks(search,
                               &(psolve_tasks){tasks, count, sizeof *tasks, sizeof(RimResult),
                                               collect, meeting,
                                               meeting->roots.count * NODES_PER_ROOT},
                               look_in_subtrees);
    psolve_resize(search, tasks, 0);
    free_nodes(search, &meeting->roots);
    learn(forecast, side.limit - ((side.limit - forecast->least) & 1),
          search->counts.expanded - before);
}

/* ---- The search ---- */

static void hand_in(psolve_search *search, const Meeting *meeting, int length)
{
    const RimResult *met = &meeting->result;
    int forward = meeting->stored ? (int)met->depth : length - (int)met->depth;
    psolve_move moves[MAX_LENGTH], back[MAX_LENGTH];
    if (!retrace(search, &meeting->sides[0], met->board, forward, moves) ||
        !retrace(search, &meeting->sides[1], met->board, length - forward, back))
        return;
    for (int i = 0; i < length - forward; i++)
        moves[length - 1 - i] = psolve_opposite(back[i]);
    psolve_solved(search, moves, (size_t)length);
}

/* Returns the least length that the estimates allow. */
static int begin(psolve_search *search, Meeting *meeting,
                 const psolve_block_heuristic *const *heuristics)
{
    /* State 1 is the root's, and 2 + move forbids the move back. */
    static const psolve_automaton no_way_back[] = {{{0}},          {{2, 3, 4, 5}}, {{2, 3, 4, 0}},
                                                   {{2, 3, 0, 5}}, {{2, 0, 4, 5}}, {{0, 3, 4, 5}}};
    const psolve_automaton *automaton = ((const Idastar *)search->self)->automaton;
    const psolve_puzzle *puzzle = search->puzzle;
    int length = 1;
    for (int i = 0; i < 2; i++) {
        const psolve_tile *root = i ? puzzle->goal : search->start;
        meeting->sides[i] =
            (Side){root, heuristics[i], heuristics[!i], automaton ? automaton : no_way_back};
        int least = estimate_one(search, heuristics[i], psolve_pack(puzzle, root),
                                 psolve_blank(root), NULL);
        meeting->forecasts[i] = (Forecast){least, least, 10, 8, 1};
        length = least > length ? least : length;
    }
    double allowance = (double)psolve_memory_allowance(search);
    meeting->most_buckets =
        (size_t)fmin(UINT32_MAX, fmax(LEAST_BUCKETS, (0.8 * allowance - 3e6) / sizeof(Bucket)));
    meeting->most_roots = (size_t)fmin(MAX_ROOTS, 0.2 * allowance / BYTES_PER_ROOT);
    return length +
           ((length ^ psolve_distance(puzzle, psolve_blank(search->start), puzzle->goal_cell[0])) &
            1);
}

bool can_meet(const psolve_search *search)
{
    const psolve_settings *settings = search->settings;
    const psolve_puzzle *puzzle = search->puzzle;
    bool branches = puzzle->width > 1 && puzzle->height > 1 && puzzle->cells > 4;
    return branches && psolve_search_blocks(search) && search->admissible && search->consistent &&
           !search->traced && settings->g_weight == settings->h_weight &&
           settings->duplicates == PSOLVE_PARENT;
}

void search_from_both_ends(psolve_search *search)
{
    const psolve_blocks *blocks = psolve_search_blocks(search);
    const psolve_block_heuristic *heuristics[2];
    for (int i = 0; i < 2; i++)
        if (!(heuristics[i] = blocks->heuristic(search, i)))
            return;
    Meeting meeting = {0};
    for (int length = begin(search, &meeting, heuristics); !search->stopped; length += 2) {
        psolve_prove(search, length);
        if (length > search->settings->depth_limit || length > MAX_LENGTH)
            return;
        psolve_iteration(search, length, 2.2 * plan_pass(&meeting, length));
        while (!store_side(search, &meeting) && !search->stopped) {
            psolve_resize(search, meeting.fingerprints.buckets, 0);
            plan_pass(&meeting, length);
        }
        if (!search->stopped)
            search_other_side(search, &meeting);
        psolve_resize(search, meeting.fingerprints.buckets, 0);
        if (meeting.result.depth > 0 && !search->stopped) {
            hand_in(search, &meeting, length);
            return;
        }
    }
}
