/* True costs, by Dijkstra's algorithm from the goal. It shares nothing with the searches that it is
 * to judge. A board may be on the heap several times, and only its first exit counts. */
#include "check/truth.h"

#include "base/array.h"
#include "puzzle/puzzle.h"

#include <stdlib.h>

/* The board that this move leads to from a board of the truth. */
typedef struct {
    double distance;
    uint32_t from;
    psolve_move move;
} Candidate;

typedef struct {
    Candidate *items;
    size_t count, capacity;
} Heap;

static bool heap_push(Heap *heap, Candidate candidate)
{
    if (!array_reserve(heap->items, heap->capacity, heap->count + 1))
        return false;
    size_t hole = heap->count++;
    for (; hole > 0 && candidate.distance < heap->items[(hole - 1) / 2].distance;
         hole = (hole - 1) / 2)
        heap->items[hole] = heap->items[(hole - 1) / 2];
    heap->items[hole] = candidate;
    return true;
}

static Candidate heap_pop(Heap *heap)
{
    Candidate *items = heap->items, first = items[0], last = items[--heap->count];
    size_t hole = 0;
    for (size_t child = 1; child < heap->count; hole = child, child = 2 * hole + 1) {
        child += child + 1 < heap->count && items[child + 1].distance < items[child].distance;
        if (items[child].distance >= last.distance)
            break;
        items[hole] = items[child];
    }
    items[hole] = last;
    return first;
}

/* Notes the board just past the truth's last in `slots`, a hash table of places plus 1. */
static bool is_new(const Truth *truth, uint32_t *slots, size_t slot_count)
{
    uint32_t *slot = truth_slot(truth, slots, slot_count, truth_board(truth, truth->count).tiles);
    if (*slot)
        return false;
    *slot = (uint32_t)truth->count + 1;
    return true;
}

bool truth_add_by_dijkstra(Truth *truth, size_t room, Error *error)
{
    Heap heap = {0};
    uint32_t *slots = calloc(2 * room, sizeof *slots);
    psolve_puzzle *plain = puzzle_new(truth->goal),
                  *puzzle = plain ? puzzle_with_costs(plain, &truth->cost, false) : NULL;
    bool valid = slots && puzzle && heap_push(&heap, (Candidate){.move = PSOLVE_NO_MOVE});
    while (valid && heap.count > 0 && truth->count < room) {
        Candidate next = heap_pop(&heap);
        psolve_tile *tiles = truth->tiles + truth->count * (size_t)puzzle->cells;
        memcpy(tiles, (truth->count ? truth_board(truth, next.from) : truth->goal).tiles,
               size_bytes(truth->goal.size));
        puzzle_replay(puzzle, tiles, &next.move, 1);
        if (!is_new(truth, slots, 2 * room))
            continue;
        const int16_t *neighbour = puzzle->neighbour[psolve_blank(tiles)];
        for (psolve_move move = 0; valid && move < 4; move++)
            if (neighbour[move] >= 0 && move != psolve_opposite(next.move))
                valid = heap_push(
                    &heap,
                    (Candidate){next.distance + psolve_move_cost(puzzle, tiles[neighbour[move]],
                                                                 psolve_opposite(move)),
                                (uint32_t)truth->count, move});
        truth->distances[truth->count++] = next.distance;
    }
    free(heap.items);
    free(slots);
    free(puzzle);
    free(plain);
    return valid || fail_memory(error);
}
