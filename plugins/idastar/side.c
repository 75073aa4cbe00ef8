#include "side.h"

enum { PARENTS = MAX_VISITED / 4, ROOM = MAX_VISITED + PSOLVE_BLOCK_PADDING };

__extension__ typedef unsigned __int128 Bits;

/* A block for one of the heuristics. */
typedef struct {
    size_t count;
    uint64_t words[2 + PSOLVE_MAX_CARRIED_WORDS][ROOM];
    int32_t estimates[ROOM];
    uint32_t parents[ROOM];
    uint8_t blanks[ROOM], parent_blanks[ROOM];
} Children;

/* A thread's stack, and the children of the nodes that it took last. */
typedef struct {
    psolve_search *search;
    const Side *side;
    psolve_counts *counts;
    Nodes stack;
    int word_count, first_to_root; /* the word where that heuristic's start */

    Children all, hopeful; /* those of them that their estimates to the target do not rule out */
    int32_t limits[ROOM];
    uint32_t rim[ROOM], chosen[ROOM], kept[ROOM];
    size_t rim_count;
    Facts facts[ROOM];
    uint64_t rim_words[2][ROOM];
    Facts rim_facts[ROOM];
} Work;

/* ---- Nodes ---- */

static bool reserve(const Work *work, Nodes *nodes, size_t more)
{
    if (nodes->count + more <= nodes->capacity)
        return true;
    nodes->capacity = (nodes->count + more) * 3 / 2;
    for (int word = 0; word < work->word_count; word++)
        if (!(nodes->words[word] = psolve_resize(work->search, nodes->words[word],
                                                 nodes->capacity * sizeof(uint64_t))))
            return false;
    nodes->facts = psolve_resize(work->search, nodes->facts, nodes->capacity * sizeof(Facts));
    return nodes->facts != NULL;
}

static bool push(const Work *work, Nodes *nodes, const Nodes *from, size_t index)
{
    if (!reserve(work, nodes, 1))
        return false;
    for (int word = 0; word < work->word_count; word++)
        nodes->words[word][nodes->count] = from->words[word][index];
    nodes->facts[nodes->count++] = from->facts[index];
    return true;
}

void free_nodes(psolve_search *search, Nodes *nodes)
{
    for (int word = 0; word < MAX_WORDS; word++)
        psolve_resize(search, nodes->words[word], 0);
    psolve_resize(search, nodes->facts, 0);
    *nodes = (Nodes){0};
}

static inline void gather(uint64_t *restrict to, const uint64_t *from, const uint32_t *indices,
                          size_t count)
{
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        to[i] = from[indices[i]];
}

/* ---- Expanding ---- */

static void make_children(Work *work, const Nodes *parents)
{
    const psolve_puzzle *puzzle = work->search->puzzle;
    const Side side = *work->side;
    Children *all = &work->all;
    const Facts *known = parents->facts;
    const int16_t(*neighbour)[4] = puzzle->neighbour;
    size_t count = 0;
    for (uint32_t parent = 0, end = (uint32_t)parents->count; parent < end; parent++) {
        const uint16_t *states = side.automaton[known[parent].state].next;
        const int16_t *targets = neighbour[known[parent].blank];
        for (int move = 0; move < 4; move++) {
            uint16_t state = states[move];
            int16_t target = targets[move];
            all->parents[count] = parent;
            work->facts[count].state = state;
            all->blanks[count] = (uint8_t)target;
            count += (uint32_t)(-state & ~target) >> 31; /* neither pruned nor off the board */
        }
    }
    all->count = count;

    int bits = psolve_packed_bits(puzzle);
    Bits units[25];
    for (int cell = 0; cell < puzzle->cells; cell++)
        units[cell] = (Bits)1 << bits * cell;
    const uint64_t *lows = parents->words[0], *highs = parents->words[1];
    for (size_t i = 0; i < count; i++) {
        size_t parent = all->parents[i];
        Facts facts = known[parent];
        uint8_t blank = all->blanks[i];
        Bits board = (Bits)highs[parent] << 64 | lows[parent];
        board += ((uint64_t)(board >> bits * blank) & ((1U << bits) - 1)) *
                 (units[facts.blank] - units[blank]);
        all->words[0][i] = (uint64_t)board;
        all->words[1][i] = (uint64_t)(board >> 64);
        all->parent_blanks[i] = facts.blank;
        int depth = facts.depth + 1;
        work->facts[i].depth = (int16_t)depth;
        /* At best, the estimate to the root rises by 1. */
        int by_b = side.limit - 2 * depth + facts.to_root + 1, by_f = side.length - depth;
        work->limits[i] = by_b < by_f ? by_b : by_f;
    }
}

/* `carried` is what the parents carry for this heuristic. */
static void score(psolve_search *search, const psolve_block_heuristic *heuristic,
                  Children *children, uint64_t *const *carried, const int32_t *limits)
{
    for (int word = 0; word < heuristic->carried_words; word++)
        gather(children->words[2 + word], carried[word], children->parents, children->count);
    heuristic->score(heuristic, search,
                     &(psolve_block){children->count,
                                     {children->words[0], children->words[1]},
                                     children->blanks,
                                     children->estimates,
                                     children->words[2],
                                     children->parent_blanks},
                     (psolve_limits){limits, ROOM});
}

/* About half of all children are past a limit whatever their estimate to the root is. */
static void choose_hopeful(Work *work)
{
    const Children *all = &work->all;
    Children *hopeful = &work->hopeful;
    size_t count = 0, rim_count = 0;
    int length = work->side->length;
    for (uint32_t i = 0, end = (uint32_t)all->count; i < end; i++) {
        int32_t estimate = all->estimates[i];
        bool stays = estimate <= work->limits[i];
        work->rim[rim_count] = work->chosen[count] = i;
        rim_count += !stays & (estimate + work->facts[i].depth <= length);
        count += stays;
    }
    work->rim_count = rim_count;
    hopeful->count = count;
    for (size_t i = 0; i < count; i++) {
        size_t from = work->chosen[i];
        hopeful->words[0][i] = all->words[0][from];
        hopeful->words[1][i] = all->words[1][from];
        hopeful->parents[i] = all->parents[from];
        hopeful->blanks[i] = all->blanks[from];
        hopeful->parent_blanks[i] = all->parent_blanks[from];
    }
}

static void push_those_within(Work *work, Nodes *stack)
{
    const Children *hopeful = &work->hopeful;
    size_t count = 0, rim_count = work->rim_count;
    int limit = work->side->limit;
    Facts *pushed = stack->facts + stack->count;
    for (uint32_t i = 0, end = (uint32_t)hopeful->count; i < end; i++) {
        uint32_t child = work->chosen[i];
        Facts facts = work->facts[child];
        int to_target = work->all.estimates[child],
            slack = limit - (2 * facts.depth + to_target - hopeful->estimates[i]);
        pushed[count] = facts;
        pushed[count].to_root = (int16_t)hopeful->estimates[i];
        pushed[count].blank = hopeful->blanks[i];
        pushed[count].slack = (uint8_t)slack;
        work->rim[rim_count] = work->chosen[count] = child;
        work->kept[count] = i;
        rim_count += (slack < 0) | (to_target == 0);
        count += slack >= 0;
    }
    work->rim_count = rim_count;
    for (int word = 0; word < work->first_to_root; word++)
        gather(stack->words[word] + stack->count, work->all.words[word], work->chosen, count);
    for (int word = work->first_to_root; word < work->word_count; word++)
        gather(stack->words[word] + stack->count, hopeful->words[2 + word - work->first_to_root],
               work->kept, count);
    stack->count += count;
}

static bool visit_rim(Work *work)
{
    Nodes rim = {work->rim_count, .words = {work->rim_words[0], work->rim_words[1]},
                 .facts = work->rim_facts};
    for (size_t i = 0; i < rim.count; i++) {
        size_t child = work->rim[i];
        work->rim_words[0][i] = work->all.words[0][child];
        work->rim_words[1][i] = work->all.words[1][child];
        work->rim_facts[i] = work->facts[child];
    }
    return work->side->visit_rim(work->search, &rim, work->side->context);
}

/* Takes nodes off the stack, and pushes their children onto `to`, which may be the stack too. */
static bool expand_top(Work *work, Nodes *to)
{
    const Side *side = work->side;
    Nodes *stack = &work->stack, parents = {stack->count < PARENTS ? stack->count : PARENTS};
    stack->count -= parents.count;
    parents.facts = stack->facts + stack->count;
    for (int word = 0; word < work->word_count; word++)
        parents.words[word] = stack->words[word] + stack->count;
    if (side->visit_inside && !side->visit_inside(work->search, &parents, side->context))
        return false;

    make_children(work, &parents);
    work->counts->expanded += parents.count;
    work->counts->generated += work->all.count;
    score(work->search, side->to_target, &work->all, parents.words + 2, work->limits);
    choose_hopeful(work);
    score(work->search, side->to_root, &work->hopeful, parents.words + work->first_to_root, NULL);
    if (!reserve(work, to, work->hopeful.count + 1))
        return false;
    push_those_within(work, to);
    return psolve_poll(work->search) && (!side->visit_rim || visit_rim(work));
}

/* ---- Searching ---- */

static Work *begin(psolve_search *search, const Side *side, psolve_counts *counts)
{
    Work *work = psolve_resize(search, NULL, sizeof *work);
    if (work) {
        work->search = search;
        work->side = side;
        work->counts = counts;
        work->first_to_root = 2 + side->to_target->carried_words;
        work->word_count = work->first_to_root + side->to_root->carried_words;
    }
    return work;
}

static bool finish(Work *work, bool goes_on)
{
    psolve_search *search = work->search;
    if (search->stopped)
        return false;
    free_nodes(search, &work->stack);
    psolve_resize(search, work, 0);
    return goes_on;
}

int estimate_one(psolve_search *search, const psolve_block_heuristic *heuristic,
                 psolve_packed board, int blank, uint64_t *carried)
{
    enum { PADDED = PSOLVE_BLOCK_PADDING };
    uint64_t words[2 + PSOLVE_MAX_CARRIED_WORDS][PADDED] = {{board.words[0]}, {board.words[1]}};
    uint8_t blanks[PADDED] = {(uint8_t)blank};
    int32_t estimates[PADDED];
    heuristic->score(heuristic, search,
                     &(psolve_block){1, {words[0], words[1]}, blanks, estimates, words[2]},
                     (psolve_limits){NULL, PADDED});
    for (int word = 0; carried && word < heuristic->carried_words; word++)
        carried[word] = words[2 + word][0];
    return estimates[0];
}

static bool push_root(Work *work, Nodes *nodes)
{
    const Side *side = work->side;
    psolve_packed board = psolve_pack(work->search->puzzle, side->root);
    int blank = psolve_blank(side->root);
    uint64_t words[MAX_WORDS] = {board.words[0], board.words[1]};
    estimate_one(work->search, side->to_target, board, blank, words + 2);
    int to_root =
        estimate_one(work->search, side->to_root, board, blank, words + work->first_to_root);
    Nodes root = {.facts =
                      &(Facts){.state = 1, .to_root = (int16_t)to_root, .blank = (uint8_t)blank}};
    for (int word = 0; word < MAX_WORDS; word++)
        root.words[word] = &words[word];
    return push(work, nodes, &root, 0);
}

/* Roots with the most slack have by far the largest subtrees, so their children take their place.
 */
static bool deepen(Work *work, Nodes *roots)
{
    size_t count = roots->count;
    int most = 0;
    for (size_t i = 0; i < count; i++)
        most = roots->facts[i].slack > most ? roots->facts[i].slack : most;
    roots->count = 0;
    for (size_t i = 0; i < count; i++)
        if (!push(work, roots->facts[i].slack + 2 >= most ? &work->stack : roots, roots, i))
            return false;
    while (work->stack.count > 0)
        if (!expand_top(work, roots))
            return false;
    return true;
}

bool cut_side(psolve_search *search, const Side *side, size_t wanted, Nodes *roots,
              psolve_counts *counts)
{
    Work *work = begin(search, side, counts);
    bool goes_on = work && push_root(work, roots);
    while (goes_on && roots->count > 0 && roots->count < wanted)
        goes_on = deepen(work, roots);
    return work && finish(work, goes_on);
}

bool search_side(psolve_search *search, const Side *side, const Nodes *roots, size_t first,
                 size_t end, psolve_counts *counts)
{
    Work *work = begin(search, side, counts);
    bool goes_on = work != NULL;
    for (size_t i = first; goes_on && i < end && i < roots->count; i++)
        goes_on = push(work, &work->stack, roots, i);
    while (goes_on && work->stack.count > 0)
        goes_on = expand_top(work, &work->stack);
    return work && finish(work, goes_on);
}
