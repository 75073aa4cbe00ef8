/* Surveys: counting the nodes of subtrees, hundreds at a time and in no particular order.
 *
 * Waiting nodes are kept on one pile for each cell of the blank and move that led there. All nodes
 * of a pile have the same children to make, with the same shifts, so nothing is decided node by
 * node. The top of each pile in turn is expanded into a block; the block is scored in one call; and
 * the children within the bound go onto their own piles. Taking from the top keeps it depth-first,
 * and leaving low piles for later keeps them all level; so they stay small enough for the cache. */
#include "search/blocks.h"
#include "search/kernel/kernel.h"

#include <string.h>

enum {
    MAX_PILES = 25 * 4,
    HANDFUL = 512,    /* parents taken from a pile at once */
    BLOCK_FULL = 256, /* children at which the block is scored */
    BLOCK_ROOM = BLOCK_FULL + 3 * HANDFUL + PSOLVE_BLOCK_PADDING,
    MAX_WEIGHT = 256,
    MAX_BOUND = 1 << 29, /* so that every f fits in 32 bits */
};

typedef struct Pile {
    Lanes lanes;
    size_t count, capacity;
    int blank, child_count;
    struct Pile *children[3]; /* where its nodes' children go */
} Pile;

/* Children in the block that came from one pile by one move. */
typedef struct {
    Pile *pile;
    size_t first, count;
} Segment;

typedef struct Surveyor {
    _Alignas(64) uint64_t columns[MAX_COLUMNS][BLOCK_ROOM];
    int32_t depths[BLOCK_ROOM], estimates[BLOCK_ROOM];
    uint8_t blanks[BLOCK_ROOM], parent_blanks[BLOCK_ROOM];
    size_t block_count, segment_count;
    Segment segments[3 * MAX_PILES];

    Search *search;
    const Kernel *kernel;
    Shape shape;
    psolve_packed goal;
    Pile piles[MAX_PILES]; /* piles[4 * blank + move] */
    int32_t least_beyond;
} Surveyor;

static Lanes lanes_from(const Surveyor *surveyor, Lanes lanes, size_t first)
{
    for (int column = 0; column < surveyor->shape.columns; column++)
        lanes.columns[column] += first;
    lanes.depths += first;
    return lanes;
}

static Lanes block_from(Surveyor *surveyor, size_t first)
{
    return (Lanes){
        {surveyor->columns[0] + first, surveyor->columns[1] + first, surveyor->columns[2] + first},
        surveyor->depths + first};
}

static bool grow_pile(Surveyor *surveyor, Pile *pile, size_t needed)
{
    size_t capacity = (needed + needed / 2 + 63) / 16 * 16,
           columns = (size_t)surveyor->shape.columns;
    uint64_t *memory = search_resize(surveyor->search, NULL,
                                     capacity * (columns * sizeof(uint64_t) + sizeof(int32_t)));
    if (!memory)
        return false;
    Lanes old = pile->lanes;
    pile->capacity = capacity;
    pile->lanes.depths = (int32_t *)(memory + columns * capacity);
    for (size_t column = 0; column < columns; column++) {
        pile->lanes.columns[column] = memory + column * capacity;
        if (pile->count > 0)
            memcpy(pile->lanes.columns[column], old.columns[column],
                   pile->count * sizeof(uint64_t));
    }
    if (pile->count > 0)
        memcpy(pile->lanes.depths, old.depths, pile->count * sizeof(int32_t));
    search_resize(surveyor->search, old.columns[0], 0);
    return true;
}

static bool reserve(Surveyor *surveyor, Pile *pile, size_t more)
{
    size_t needed = pile->count + more + PSOLVE_BLOCK_PADDING;
    return needed <= pile->capacity || grow_pile(surveyor, pile, needed);
}

static void score_block(Surveyor *surveyor, bool has_parents)
{
    bool carries = surveyor->shape.columns > surveyor->shape.words;
    blocks_score(&surveyor->search->shared,
                 &(psolve_block){
                     .count = surveyor->block_count,
                     .words = {surveyor->columns[0], surveyor->columns[1]},
                     .blanks = surveyor->blanks,
                     .estimates = surveyor->estimates,
                     .carried = carries ? surveyor->columns[surveyor->shape.words] : NULL,
                     .parent_blanks = carries && has_parents ? surveyor->parent_blanks : NULL,
                 });
}

/* Scores the block and moves the children within the bound to their piles. */
static bool empty_block(Surveyor *surveyor)
{
    score_block(surveyor, true);
    for (size_t i = 0; i < surveyor->segment_count; i++) {
        const Segment *segment = &surveyor->segments[i];
        Pile *pile = segment->pile;
        if (!reserve(surveyor, pile, segment->count))
            return false;
        Sift sift = {block_from(surveyor, segment->first),
                     lanes_from(surveyor, pile->lanes, pile->count),
                     surveyor->estimates + segment->first, segment->count};
        pile->count += surveyor->kernel->sift(&surveyor->shape, &sift, &surveyor->least_beyond);
    }
    surveyor->block_count = surveyor->segment_count = 0;
    return search_poll(surveyor->search);
}

static bool has_goal(const Surveyor *surveyor, Lanes lanes, size_t count)
{
    const uint64_t *goal = surveyor->goal.words;
    if (!surveyor->kernel->contains(lanes.columns[0], count, goal[0]))
        return false;
    for (size_t i = 0; i < count; i++)
        if (lanes.columns[0][i] == goal[0] &&
            (surveyor->shape.words == 1 || lanes.columns[1][i] == goal[1]))
            return true;
    return false;
}

/* Removes the nodes at the depth limit, and returns how many are left. */
static size_t drop_deepest(const Surveyor *surveyor, Lanes lanes, size_t count, int depth_limit)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        for (int column = 0; column < surveyor->shape.columns; column++)
            lanes.columns[column][kept] = lanes.columns[column][i];
        lanes.depths[kept] = lanes.depths[i];
        kept += (lanes.depths[i] & surveyor->shape.depth_mask) < depth_limit;
    }
    return kept;
}

/* Takes children to their automaton's next state, removes those that it prunes, and returns how
 * many are left. */
static inline size_t follow_automaton(int columns, Lanes lanes, size_t count,
                                      const psolve_automaton *automaton, int move)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t depth = (uint32_t)lanes.depths[i], state = automaton[depth >> 16].next[move];
        for (int column = 0; column < columns; column++)
            lanes.columns[column][kept] = lanes.columns[column][i];
        lanes.depths[kept] = (int32_t)(state << 16 | (depth & 0xFFFF));
        kept += state != 0;
    }
    return kept;
}

/* Expands the top of a pile into the block. False if one of those nodes is the goal. */
static bool expand_handful(Surveyor *surveyor, Pile *pile, psolve_survey *survey)
{
    const psolve_search *search = &surveyor->search->shared;
    const Shape *shape = &surveyor->shape;
    size_t count = pile->count < HANDFUL ? pile->count : HANDFUL;
    pile->count -= count;
    Lanes parents = lanes_from(surveyor, pile->lanes, pile->count);
    if (pile->blank == search->puzzle->goal_cell[0] && has_goal(surveyor, parents, count))
        return false;
    int depth_limit = search->settings->depth_limit;
    if ((int64_t)depth_limit * shape->g_weight <= shape->bound) {
        size_t above = drop_deepest(surveyor, parents, count, depth_limit);
        survey->cut_off |= above < count;
        count = above;
    }

    for (int i = 0; i < pile->child_count; i++) {
        size_t first = surveyor->block_count;
        int target = pile->children[i]->blank;
        surveyor->kernel->slide(
            shape, &(Slide){parents, block_from(surveyor, first), count, pile->blank, target});
        size_t made = count;
        if (survey->automaton)
            made =
                WITH_COLUMNS(shape, follow_automaton, block_from(surveyor, first), count,
                             survey->automaton, (int)((pile->children[i] - surveyor->piles) % 4));
        memset(surveyor->blanks + first, target, made);
        if (shape->columns > shape->words)
            memset(surveyor->parent_blanks + first, pile->blank, made);
        surveyor->segments[surveyor->segment_count++] = (Segment){pile->children[i], first, made};
        surveyor->block_count += made;
        survey->counts.generated += made;
    }
    survey->counts.expanded += count;
    return true;
}

/* Puts up to a handful of roots on their piles. */
static bool pile_roots(Surveyor *surveyor, const psolve_root *roots, size_t count)
{
    const Shape *shape = &surveyor->shape;
    int cells = surveyor->search->shared.puzzle->cells;
    for (size_t i = 0; i < count; i++) {
        if (roots[i].blank >= cells || roots[i].move >= PSOLVE_NO_MOVE ||
            surveyor->piles[4 * roots[i].blank + roots[i].move].blank < 0)
            return search_misuse(surveyor->search, "gave %s a root that no move leads to",
                                 "a survey");
        for (int word = 0; word < shape->words; word++)
            surveyor->columns[word][i] = roots[i].board.words[word];
        surveyor->blanks[i] = roots[i].blank;
    }
    surveyor->block_count = count;
    if (shape->columns > shape->words)
        score_block(surveyor, false); /* for what it carries */
    surveyor->block_count = 0;

    for (size_t i = 0; i < count; i++) {
        Pile *pile = &surveyor->piles[4 * roots[i].blank + roots[i].move];
        if (!reserve(surveyor, pile, 1))
            return false;
        for (int column = 0; column < shape->columns; column++)
            pile->lanes.columns[column][pile->count] = surveyor->columns[column][i];
        pile->lanes.depths[pile->count++] =
            (int32_t)((uint32_t)roots[i].depth |
                      ((uint32_t)roots[i].state << 16 & ~(uint32_t)shape->depth_mask));
    }
    return true;
}

/* True if it got to the end. */
static bool count_subtrees(Surveyor *surveyor, psolve_survey *survey)
{
    Pile *end = surveyor->piles + 4 * (size_t)surveyor->search->shared.puzzle->cells;
    for (Pile *pile = surveyor->piles; pile < end; pile++)
        pile->count = 0;
    surveyor->block_count = surveyor->segment_count = 0;
    for (size_t done = 0; done < survey->root_count; done += HANDFUL) {
        size_t left = survey->root_count - done;
        if (!pile_roots(surveyor, survey->roots + done, left < HANDFUL ? left : HANDFUL))
            return false;
    }

    for (;;) {
        size_t tallest = 0;
        for (const Pile *pile = surveyor->piles; pile < end; pile++)
            tallest = pile->count > tallest ? pile->count : tallest;
        if (tallest == 0)
            return true;
        for (Pile *pile = surveyor->piles; pile < end; pile++) {
            if (pile->count == 0 || pile->count + HANDFUL < tallest)
                continue;
            if (!expand_handful(surveyor, pile, survey) ||
                (surveyor->block_count >= BLOCK_FULL && !empty_block(surveyor)))
                return false;
        }
        if (!empty_block(surveyor) || survey->counts.generated > survey->node_budget)
            return false;
    }
}

static void link_piles(Surveyor *surveyor, const psolve_puzzle *puzzle)
{
    for (int index = 0; index < 4 * puzzle->cells; index++) {
        Pile *pile = &surveyor->piles[index];
        int blank = index / 4;
        psolve_move back = psolve_opposite((psolve_move)(index % 4));
        pile->blank = puzzle->neighbour[blank][back] < 0 ? -1 : blank;
        for (psolve_move move = 0; move < 4; move++)
            if (move != back && puzzle->neighbour[blank][move] >= 0)
                pile->children[pile->child_count++] =
                    &surveyor->piles[4 * puzzle->neighbour[blank][move] + move];
    }
}

static Surveyor *new_surveyor(Search *search)
{
    Surveyor *surveyor = search_resize(search, NULL, sizeof *surveyor);
    if (!surveyor)
        return NULL;
    const psolve_puzzle *puzzle = search->shared.puzzle;
    const psolve_settings *settings = search->shared.settings;
    const Instance *heuristic = search->problem->heuristic;
    surveyor->search = search;
    surveyor->kernel = &kernel_portable;
#ifdef __x86_64__
    if (search->blocks->isa >= PSOLVE_AVX2)
        surveyor->kernel = search->blocks->isa == PSOLVE_AVX2 ? &kernel_avx2 : &kernel_avx512;
#endif
    surveyor->shape = (Shape){.words = search->encoding.words,
                              .columns = search->encoding.words + (heuristic && heuristic->carries),
                              .g_weight = (int32_t)settings->g_weight,
                              .h_weight = (int32_t)settings->h_weight};
    surveyor->goal = psolve_pack(puzzle, puzzle->goal);
    link_piles(surveyor, puzzle);
    return surveyor;
}

bool blocks_survey(psolve_search *shared, psolve_survey *survey)
{
    Search *search = search_of(shared);
    if (shared->settings->g_weight > MAX_WEIGHT || shared->settings->h_weight > MAX_WEIGHT ||
        survey->bound > MAX_BOUND || survey->bound < 0 ||
        (survey->automaton && survey->bound >= 0xFFFF * shared->settings->g_weight))
        return false;
    survey->finished = survey->cut_off = false;
    survey->counts = (psolve_counts){0};
    survey->next_bound = INT64_MAX;
    if (!search->surveyor && !(search->surveyor = new_surveyor(search)))
        return true;

    Surveyor *surveyor = search->surveyor;
    surveyor->shape.bound = (int32_t)survey->bound;
    surveyor->shape.depth_mask = survey->automaton ? 0xFFFF : -1;
    surveyor->least_beyond = INT32_MAX;
    survey->finished = count_subtrees(surveyor, survey);
    if (surveyor->least_beyond < INT32_MAX)
        survey->next_bound = surveyor->least_beyond;
    return true;
}
