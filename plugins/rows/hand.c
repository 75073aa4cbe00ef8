#include "hand.h"

Hand *hand_new(psolve_search *search)
{
    Hand *hand = psolve_resize(search, NULL, sizeof *hand);
    for (int cell = 0; hand && cell < search->puzzle->cells; cell++) {
        hand->search = search;
        hand->tiles[cell] = search->start[cell];
        hand->cell_of[search->start[cell]] = (uint16_t)cell;
    }
    return hand;
}

static void note(Hand *hand, psolve_move move)
{
    if (hand->length > 0 && hand->moves[hand->length - 1] == psolve_opposite(move)) {
        hand->length--;
        return;
    }
    if (hand->length == hand->capacity) {
        hand->capacity = 2 * hand->capacity + 256;
        hand->moves = psolve_resize(hand->search, hand->moves, hand->capacity);
    }
    if (hand->moves)
        hand->moves[hand->length++] = move;
}

void hand_move(Hand *hand, psolve_move move)
{
    int blank = hand->cell_of[0],
        target = psolve_slide(hand->search->puzzle, hand->tiles, blank, move);
    if (target < 0)
        return;
    hand->cell_of[hand->tiles[blank]] = (uint16_t)blank;
    hand->cell_of[0] = (uint16_t)target;
    if (psolve_count(hand->search, (psolve_counts){1, 1}))
        note(hand, move);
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
static int find_way(Hand *hand, int first, int second, psolve_tile tile)
{
    const psolve_puzzle *puzzle = hand->search->puzzle;
    int blank = hand->cell_of[0];
    Span rows = span_of(puzzle->row, blank, first, second);
    Span columns = span_of(puzzle->column, blank, first, second);
    hand->ways[blank] = (Way){++hand->route};
    hand->queue[0] = (uint16_t)blank;
    for (int head = 0, tail = 1; head < tail; head++) {
        int cell = hand->queue[head];
        Way here = hand->ways[cell];
        if (cell == first || cell == second) {
            const Way *other = &hand->ways[first + second - cell];
            bool better = other->route == here.route && other->length == here.length &&
                          other->harm < here.harm;
            return better ? first + second - cell : cell;
        }
        for (int turn = 0; turn < 4; turn++) {
            psolve_move move = hand->search->settings->move_order[turn];
            int next = puzzle->neighbour[cell][move];
            if (next < 0 || hand->fixed[next] || hand->tiles[next] == tile ||
                !spans(rows, puzzle->row[next]) || !spans(columns, puzzle->column[next]))
                continue;
            Way *way = &hand->ways[next];
            bool is_new = way->route != here.route;
            if (!is_new && way->length <= here.length)
                continue;
            int home = puzzle->goal_cell[hand->tiles[next]];
            int harm = here.harm + psolve_distance(puzzle, cell, home) -
                       psolve_distance(puzzle, next, home);
            if (is_new)
                hand->queue[tail++] = (uint16_t)next;
            if (is_new || harm < way->harm)
                *way = (Way){here.route, (int16_t)(here.length + 1), (int16_t)harm, move};
        }
    }
    return blank;
}

static void follow_way(Hand *hand, int cell)
{
    const Way *way = &hand->ways[cell];
    if (way->length > 0) {
        follow_way(hand, hand->search->puzzle->neighbour[cell][psolve_opposite(way->move)]);
        hand_move(hand, way->move);
    }
}

void hand_route(Hand *hand, int first, int second, psolve_tile tile)
{
    follow_way(hand, find_way(hand, first, second, tile));
}

void hand_nudge(Hand *hand, psolve_tile tile, int target)
{
    const psolve_puzzle *puzzle = hand->search->puzzle;
    int cell = hand->cell_of[tile], nearer[2] = {0}, count = 0;
    for (int move = 0; move < 4; move++) {
        int next = puzzle->neighbour[cell][move];
        if (next >= 0 && !hand->fixed[next] &&
            psolve_distance(puzzle, next, target) < psolve_distance(puzzle, cell, target))
            nearer[count++] = next;
    }
    hand_route(hand, nearer[0], nearer[count > 1], tile);
    for (int move = 0, blank = hand->cell_of[0]; move < 4; move++)
        if (puzzle->neighbour[blank][move] == cell)
            hand_move(hand, (psolve_move)move);
}
