/* An automaton that prunes needless move sequences (Taylor and Korf, 1993).
 *
 * Sequences are tried on a board without edges, shortest first and then in alphabetical order. One
 * is needless if an earlier one has the same effect and stays within the rectangle that it covers,
 * since that one is then legal wherever it is. The least of all shortest paths to a board can hold
 * no needless part, so pruning keeps a shortest path to every board. */
#include "idastar.h"

#include <stdlib.h>

enum {
    LONGEST = 12, /* longer sequences prune a little more, but the automaton outgrows the cache */
    SIDE = 2 * LONGEST + 1,
    SLOT_BITS = 20,
    MAX_SEQUENCES = 1 << 19, /* more than there are, for LONGEST */
    NEEDLESS = -1,
};

typedef struct {
    uint8_t left, top, right, bottom;
} Box;

typedef struct {
    uint64_t effect[2]; /* a hash of where every tile has gone */
    Box box;
    int32_t parent, same_slot;
    int32_t longer[4]; /* by move: the longer sequence, NEEDLESS, or 0 if there is none */
    int32_t state;     /* its number, if it starts a needless sequence */
    uint8_t length;
    psolve_move move;
} Sequence;

typedef struct {
    Sequence sequences[MAX_SEQUENCES]; /* 0 is none, and 1 is the empty one */
    int32_t slots[1 << SLOT_BITS], count;
    uint16_t tiles[SIDE * SIDE];
} Catalogue;

static uint64_t scramble(uint64_t bits)
{
    for (int round = 0; round < 3; round++)
        bits = (bits ^ bits >> 29) * 0x9E3779B97F4A7C15 + 1;
    return bits;
}

static int step_of(psolve_move move)
{
    return move == PSOLVE_LEFT ? -1 : move == PSOLVE_RIGHT ? 1 : move == PSOLVE_UP ? -SIDE : SIDE;
}

/* Makes the sequence's moves on the tiles, and returns the blank's cell. */
static int play(Catalogue *catalogue, int32_t index)
{
    if (index == 1)
        return SIDE * SIDE / 2;
    int blank = play(catalogue, catalogue->sequences[index].parent),
        target = blank + step_of(catalogue->sequences[index].move);
    catalogue->tiles[blank] = catalogue->tiles[target];
    return target;
}

static void reset_tiles(Catalogue *catalogue, Box box)
{
    for (int y = box.top; y <= box.bottom; y++)
        for (int cell = y * SIDE + box.left; cell <= y * SIDE + box.right; cell++)
            catalogue->tiles[cell] = (uint16_t)cell;
}

static bool is_within(Box inner, Box outer)
{
    return inner.left >= outer.left && inner.top >= outer.top && inner.right <= outer.right &&
           inner.bottom <= outer.bottom;
}

/* Returns the sequence's index, or NEEDLESS. */
static int32_t add(Catalogue *catalogue, Sequence sequence)
{
    int32_t *slot = &catalogue->slots[sequence.effect[0] >> (64 - SLOT_BITS)];
    for (int32_t index = *slot; index; index = catalogue->sequences[index].same_slot) {
        const Sequence *earlier = &catalogue->sequences[index];
        if (earlier->effect[0] == sequence.effect[0] && earlier->effect[1] == sequence.effect[1] &&
            is_within(earlier->box, sequence.box))
            return NEEDLESS;
    }
    sequence.same_slot = *slot;
    catalogue->sequences[ *slot = ++catalogue->count] = sequence;
    return catalogue->count;
}

/* Whether the sequence, with one more move, ends in a shorter one that is known to be needless. */
static bool ends_needlessly(const Catalogue *catalogue, const int32_t *suffixes, int32_t index,
                            psolve_move move)
{
    return index > 1 && catalogue->sequences[suffixes[index]].longer[move] <= 0;
}

static void extend(Catalogue *catalogue, int32_t *suffixes, int32_t index,
                   const psolve_puzzle *puzzle)
{
    Sequence *parent = &catalogue->sequences[index];
    int blank = play(catalogue, index);
    for (psolve_move move = 0; move < 4 && catalogue->count + 1 < MAX_SEQUENCES; move++) {
        int target = blank + step_of(move), x = target % SIDE, y = target / SIDE;
        Box box = parent->box;
        box = (Box){(uint8_t)(x < box.left ? x : box.left), (uint8_t)(y < box.top ? y : box.top),
                    (uint8_t)(x > box.right ? x : box.right),
                    (uint8_t)(y > box.bottom ? y : box.bottom)};
        if (box.right - box.left >= puzzle->width || box.bottom - box.top >= puzzle->height ||
            ends_needlessly(catalogue, suffixes, index, move))
            continue;
        Sequence longer = {
            .box = box, .parent = index, .length = (uint8_t)(parent->length + 1), .move = move};
        for (uint64_t half = 0, tile = catalogue->tiles[target]; half < 2; half++)
            longer.effect[half] = parent->effect[half] ^
                                  scramble(half << 32 | tile << 16 | (uint64_t)target) ^
                                  scramble(half << 32 | tile << 16 | (uint64_t)blank);
        int32_t added = parent->longer[move] = add(catalogue, longer);
        if (added != NEEDLESS)
            suffixes[added] = index == 1 ? 1 : catalogue->sequences[suffixes[index]].longer[move];
        for (int32_t start = index; added == NEEDLESS && start;
             start = catalogue->sequences[start].parent)
            catalogue->sequences[start].state = 1;
    }
    reset_tiles(catalogue, parent->box);
}

/* A state stands for the longest end of the path so far that starts some needless sequence. */
static psolve_automaton *link_states(psolve_setup *setup, Catalogue *catalogue,
                                     const int32_t *suffixes)
{
    Sequence *sequences = catalogue->sequences;
    int32_t states = 0;
    for (int32_t index = 1; index <= catalogue->count; index++)
        sequences[index].state = sequences[index].state || index == 1 ? ++states : 0;
    psolve_automaton *automaton =
        psolve_setup_allocate(setup, ((size_t)states + 1) * sizeof *automaton);
    for (int32_t index = 1; automaton && index <= catalogue->count; index++) {
        int32_t shorter = suffixes[index];
        while (sequences[index].state && shorter && !sequences[shorter].state)
            shorter = suffixes[shorter];
        for (int move = 0; sequences[index].state && move < 4; move++) {
            int32_t longer = sequences[index].longer[move];
            automaton[sequences[index].state].next[move] =
                (uint16_t)(longer == NEEDLESS                  ? 0
                           : longer && sequences[longer].state ? sequences[longer].state
                           : shorter ? automaton[sequences[shorter].state].next[move]
                                     : 1);
        }
    }
    return automaton;
}

const psolve_automaton *make_automaton(psolve_setup *setup)
{
    Catalogue *catalogue = calloc(1, sizeof *catalogue);
    int32_t *suffixes =
        calloc(MAX_SEQUENCES, sizeof *suffixes); /* each sequence less its first move */
    psolve_automaton *automaton = NULL;
    if (catalogue && suffixes) {
        reset_tiles(catalogue, (Box){0, 0, SIDE - 1, SIDE - 1});
        add(catalogue, (Sequence){.box = {LONGEST, LONGEST, LONGEST, LONGEST}});
        for (int32_t index = 1;
             index <= catalogue->count && catalogue->sequences[index].length < LONGEST; index++)
            extend(catalogue, suffixes, index, setup->puzzle);
        automaton = link_states(setup, catalogue, suffixes);
    } else {
        psolve_decline(setup, "there is no memory to make the automaton");
    }
    free(catalogue);
    free(suffixes);
    return automaton;
}
