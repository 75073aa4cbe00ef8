#include "mover.h"

Mover *mover_new(psolve_search *search)
{
    Mover *mover = psolve_resize(search, NULL, sizeof *mover);
    for (int cell = 0; mover && cell < search->puzzle->cells; cell++) {
        mover->search = search;
        mover->tiles[cell] = search->start[cell];
        mover->cell_of[search->start[cell]] = (uint16_t)cell;
    }
    return mover;
}

static void note(Mover *mover, psolve_move move)
{
    if (mover->length > 0 && mover->moves[mover->length - 1] == psolve_opposite(move)) {
        mover->length--;
        return;
    }
    if (mover->length == mover->capacity) {
        mover->capacity = 2 * mover->capacity + 256;
        mover->moves = psolve_resize(mover->search, mover->moves, mover->capacity);
    }
    if (mover->moves)
        mover->moves[mover->length++] = move;
}

void mover_move(Mover *mover, psolve_move move)
{
    int blank = mover->cell_of[0],
        target = psolve_slide(mover->search->puzzle, mover->tiles, blank, move);
    if (target < 0)
        return;
    mover->cell_of[mover->tiles[blank]] = (uint16_t)blank;
    mover->cell_of[0] = (uint16_t)target;
    if (psolve_count(mover->search, (psolve_counts){1, 1}))
        note(mover, move);
}

typedef struct {
    int least, most;
} Span;

/* The rows or columns of three cells, and one more on each side. */
static Span span_of(const uint8_t *line, int a, int b, int c)
{
    Span span = {line[a] < line[b] ? line[a] : line[b], line[a] > line[b] ? line[a] : line[b]};
    return (Span){(line[c] < span.least ? line[c] : span.least) - 1,
                  (line[c] > span.most ? line[c] : span.most) + 1};
}

static bool spans(Span span, int line)
{
    return line >= span.least && line <= span.most;
}

/* Breadth-first search, which of equally short ways keeps the least harmful. Returns the target
 * that it reaches. */
static int find_way(Mover *mover, int first, int second, psolve_tile tile)
{
    const psolve_puzzle *puzzle = mover->search->puzzle;
    int blank = mover->cell_of[0];
    Span rows = span_of(puzzle->row, blank, first, second);
    Span columns = span_of(puzzle->column, blank, first, second);
    mover->ways[blank] = (Way){++mover->route};
    mover->queue[0] = (uint16_t)blank;
    for (int head = 0, tail = 1; head < tail; head++) {
        int cell = mover->queue[head];
        Way here = mover->ways[cell];
        if (cell == first || cell == second) {
            const Way *other = &mover->ways[first + second - cell];
            bool better = other->route == here.route && other->length == here.length &&
                          other->harm < here.harm;
            return better ? first + second - cell : cell;
        }
        for (int turn = 0; turn < 4; turn++) {
            psolve_move move = mover->search->settings->move_order[turn];
            int next = puzzle->neighbour[cell][move];
            if (next < 0 || mover->fixed[next] || mover->tiles[next] == tile ||
                !spans(rows, puzzle->row[next]) || !spans(columns, puzzle->column[next]))
                continue;
            Way *way = &mover->ways[next];
            bool is_new = way->route != here.route;
            if (!is_new && way->length <= here.length)
                continue;
            int home = puzzle->goal_cell[mover->tiles[next]];
            int harm = here.harm + psolve_distance(puzzle, cell, home) -
                       psolve_distance(puzzle, next, home);
            if (is_new)
                mover->queue[tail++] = (uint16_t)next;
            if (is_new || harm < way->harm)
                *way = (Way){here.route, (int16_t)(here.length + 1), (int16_t)harm, move};
        }
    }
    return blank;
}

static void follow_way(Mover *mover, int cell)
{
    const Way *way = &mover->ways[cell];
    if (way->length > 0) {
        follow_way(mover, mover->search->puzzle->neighbour[cell][psolve_opposite(way->move)]);
        mover_move(mover, way->move);
    }
}

void mover_route(Mover *mover, int first, int second, psolve_tile tile)
{
    follow_way(mover, find_way(mover, first, second, tile));
}

void mover_advance_tile(Mover *mover, psolve_tile tile, int target)
{
    const psolve_puzzle *puzzle = mover->search->puzzle;
    int cell = mover->cell_of[tile], nearer[2] = {0}, count = 0;
    for (int move = 0; move < 4; move++) {
        int next = puzzle->neighbour[cell][move];
        if (next >= 0 && !mover->fixed[next] &&
            psolve_distance(puzzle, next, target) < psolve_distance(puzzle, cell, target))
            nearer[count++] = next;
    }
    mover_route(mover, nearer[0], nearer[count > 1], tile);
    for (int move = 0, blank = mover->cell_of[0]; move < 4; move++)
        if (puzzle->neighbour[blank][move] == cell)
            mover_move(mover, (psolve_move)move);
}
