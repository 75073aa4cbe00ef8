/* The baseline for pattern databases: a plain recursive IDA* over psolve's own tables. It updates
 * the estimate from the parent's, as a program of that kind would, but one node at a time. */
#include "bench.h"

#include "base/machine.h"
#include "plugin/setup.h"
#include "puzzle/puzzle.h"
#include "search/context.h"

#include <stdlib.h>

typedef struct {
    const psolve_puzzle *puzzle;
    const Instance *heuristic;
    Encoding encoding;
    int bound, next_bound;
    uint64_t expanded, generated;
} Recursion;

typedef struct {
    psolve_packed board;
    uint64_t carried;
    int blank, estimate;
} State;

static void score(const Recursion *recursion, State *state, int parent_blank)
{
    uint64_t words[3][PSOLVE_BLOCK_PADDING];
    uint8_t blanks[2][PSOLVE_BLOCK_PADDING];
    int32_t estimates[PSOLVE_BLOCK_PADDING];
    words[0][0] = state->board.words[0];
    words[1][0] = state->board.words[1];
    words[2][0] = state->carried;
    blanks[0][0] = (uint8_t)state->blank;
    blanks[1][0] = (uint8_t)parent_blank;
    recursion->heuristic->scorer(recursion->puzzle,
                                 &(psolve_block){1,
                                                 {words[0], words[1]},
                                                 blanks[0],
                                                 estimates,
                                                 words[2],
                                                 parent_blank < 0 ? NULL : blanks[1]},
                                 recursion->heuristic->self);
    state->carried = words[2][0];
    state->estimate = estimates[0];
}

static bool descend(Recursion *recursion, const State *state, int previous, int depth)
{
    static const psolve_move order[] = {PSOLVE_UP, PSOLVE_LEFT, PSOLVE_RIGHT, PSOLVE_DOWN};
    recursion->expanded += state->estimate > 0;
    for (int turn = 0; turn < 4 && state->estimate > 0; turn++) {
        State child = *state;
        child.blank = recursion->puzzle->neighbour[state->blank][order[turn]];
        if (child.blank < 0 || child.blank == previous)
            continue;
        recursion->generated++;
        state_slide(recursion->encoding, child.board.words, state->blank, child.blank);
        score(recursion, &child, state->blank);
        int f = depth + 1 + child.estimate;
        if (f <= recursion->bound && descend(recursion, &child, state->blank, depth + 1))
            return true;
        if (f > recursion->bound && f < recursion->next_bound)
            recursion->next_bound = f;
    }
    return state->estimate == 0;
}

Measure recursive_idastar(const Bench *bench, const char *heuristic)
{
    Case board;
    boards_get(&bench->boards, 0, &board);
    psolve_puzzle *puzzle = puzzle_new(board.goal);
    Instance *instance = open_plugin(heuristic, puzzle);

    Measure measure = {.seconds = -machine_now()};
    for (size_t i = 0; i < bench->boards.count; i++) {
        boards_get(&bench->boards, i, &board);
        if (!board_equal(board.goal, puzzle_board(puzzle, puzzle->goal)))
            die("this baseline needs one goal for all boards");
        Recursion recursion = {puzzle, instance, encoding_for(puzzle->cells), .generated = 1};
        State start = {psolve_pack(puzzle, board.start.tiles),
                       .blank = psolve_blank(board.start.tiles)};
        score(&recursion, &start, -1);
        recursion.next_bound = start.estimate;
        do {
            recursion.bound = recursion.next_bound;
            recursion.next_bound = INT32_MAX;
        } while (!descend(&recursion, &start, -1, 0));
        measure.expanded += (double)recursion.expanded;
        measure.generated += (double)recursion.generated;
        measure.length += recursion.bound;
    }
    measure.seconds += machine_now();
    instance_close(instance);
    free(puzzle);
    return measure;
}
