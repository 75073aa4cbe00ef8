#include "tables.h"

static Links links_of(int side, int half, int place)
{
    int cells = side * side;
    Links links;
    for (int axis = ALONG_ROW, step = 1; axis <= ALONG_COLUMN; axis++, step = side) {
        int before = (place + cells - step) % cells, after = (place + step) % cells;
        links.before[axis] =
            (Link){half * cells + before, pair_entry(cells, half, axis, before, 0, 0)};
        links.after[axis] =
            (Link){half * cells + after, pair_entry(cells, half, axis, place, 0, 0)};
    }
    return links;
}

Tables tables_of(int side, const int16_t *weights, int blank_home)
{
    Tables tables = {side, side * side, weights};
    uint16_t homes[MOST_TABLED_CELLS];
    for (int place = 0; place < tables.cells; place++) {
        homes[place] = tables.names[place] = (uint8_t)place;
        tables.hashes[place] = hash_of_tile(place);
        for (int half = TILES; half <= CELLS; half++)
            tables.links[half][place] = links_of(side, half, place);
    }
    tables.names[blank_home] = 0;
    for (int cell = blank_home, next; cell > 0; cell = next) {
        next = cell - (cell / side > cell % side ? side : 1);
        tables.names[next] = (uint8_t)cell;
    }
    uint8_t goal[2 * MOST_TABLED_CELLS] = {0};
    tables_write(&tables, homes, goal);
    tables.goal_score = tables_score(&tables, goal);
    return tables;
}

void tables_write(const Tables *tables, const uint16_t *homes, uint8_t *board)
{
    for (int cell = 0; cell < tables->cells; cell++) {
        board[cell] = tables->names[homes[cell]];
        board[tables->cells + board[cell]] = (uint8_t)cell;
    }
}

void tables_list(const Tables *tables, const uint8_t *board, int *entries)
{
    int cells = tables->cells;
    for (int place = 0; place < cells; place++) {
        *entries++ = single_entry(cells, place, board[place]);
        for (int half = TILES; half <= CELLS; half++) {
            for (int axis = ALONG_ROW; axis <= ALONG_COLUMN; axis++) {
                Link after = tables->links[half][place].after[axis];
                *entries++ = after.entry + board[half * cells + place] * cells + board[after.byte];
            }
        }
    }
}

int32_t tables_score(const Tables *tables, const uint8_t *board)
{
    int entries[ENTRIES_PER_CELL * MOST_TABLED_CELLS] = {0};
    int32_t score = 0;
    tables_list(tables, board, entries);
    for (int i = 0; i < ENTRIES_PER_CELL * tables->cells; i++)
        score += tables->weights[entries[i]];
    return score;
}

/* The weights of the four pairs that `item` would be in, at a place that has those links. */
static inline int32_t pairs_around(const int16_t *weights, ptrdiff_t cells, const uint8_t *board,
                                   const Links *links, ptrdiff_t item)
{
    const int16_t *as_first = weights + item * cells, *as_second = weights + item;
    int32_t sum = 0;
    for (int axis = ALONG_ROW; axis <= ALONG_COLUMN; axis++) {
        Link before = links->before[axis], after = links->after[axis];
        sum += as_second[before.entry + board[before.byte] * cells] +
               as_first[after.entry + board[after.byte]];
    }
    return sum;
}

/* The inner loop. Its lookups are scattered, and gathering them into vectors is slower. */
void tables_rate(const Tables *tables, const uint8_t *boards, size_t stride, size_t count, int from,
                 int to, const Rating *parents, Rating *restrict children)
{
    const int16_t *weights = tables->weights;
    const int16_t *joined = weights + single_entry(tables->cells, to, 0);
    const int16_t *left = weights + single_entry(tables->cells, from, 0);
    const Links *neighbours = tables->links[TILES], *partners = tables->links[CELLS];
    ptrdiff_t cells = tables->cells;
    uint32_t hash_step = hash_of_position((uint32_t)to) - hash_of_position((uint32_t)from);
    for (size_t i = 0; i < count; i++, boards += stride) {
        ptrdiff_t tile = boards[from];
        int32_t change = joined[tile] - left[tile] +
                         pairs_around(weights, cells, boards, &neighbours[to], tile) -
                         pairs_around(weights, cells, boards, &neighbours[from], tile) +
                         pairs_around(weights, cells, boards, &partners[tile], to) -
                         pairs_around(weights, cells, boards, &partners[tile], from);
        int32_t score = parents[i].score + change;
        uint32_t hash = parents[i].hash + tables->hashes[tile] * hash_step;
        children[i] = (Rating){score, score + (int32_t)(hash >> 29), hash}; /* which breaks ties */
    }
}
