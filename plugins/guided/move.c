/* What one move does to the score. This is the inner loop. */
#include "guide.h"

/* What the terms of a single tile gain as it goes from one position to another. */
static inline int32_t tile_change(const Guide *guide, int tile, int from, int to)
{
    TileWeights weights = guide->tiles[tile];
    return weights.distance * (guide->offsets[tile - to] - guide->offsets[tile - from]) +
           weights.misplaced * ((tile == from) - (tile == to));
}

/* A line that the tile leaves or enters. A tile belongs in it if its `mask` bits are `bits`. */
typedef struct {
    int first, cell, end, step;
    int mask, bits;
    const int32_t *weight;
} Line;

static Line line_through(const Guide *guide, int cell, bool is_column)
{
    int width = guide->width, row = cell / width, column = cell % width;
    int mask = (1 << guide->shift) - 1;
    if (is_column)
        return (Line){column, cell,   width * guide->height,       width,
                      mask,   column, &guide->conflicts[1][column]};
    return (Line){row * width,
                  cell,
                  (row + 1) * width,
                  1,
                  ~mask,
                  row << guide->shift,
                  &guide->conflicts[0][row]};
}

static inline int32_t conflicts_in(const Line *line, const Position *tiles, int tile)
{
    int count = 0;
    for (int cell = line->first; cell < line->cell; cell += line->step)
        count += ((tiles[cell] & line->mask) == line->bits) & (tiles[cell] > tile);
    for (int cell = line->cell + line->step; cell < line->end; cell += line->step)
        count += ((tiles[cell] & line->mask) == line->bits) & (tiles[cell] < tile);
    return count * *line->weight;
}

/* Those of a cell, but for the one in the direction `skipped`. Past an edge stands `absent`. */
typedef struct {
    int cells[3], positions[3];
    const int32_t *pairs[3];
    int count;
} Neighbours;

static Neighbours neighbours_of(const Guide *guide, int cell, psolve_move skipped, int absent)
{
    const int32_t *any = guide->pairs[0]; /* a tile paired with itself scores 0 */
    Neighbours found = {{absent, absent, absent}, {0}, {any, any, any}};
    for (psolve_move move = 0; move < 4; move++) {
        if (move != skipped && can_move(guide->width, guide->height, cell, move)) {
            found.cells[found.count] = cell + step_of(guide->width, move);
            found.positions[found.count] = position_of(guide, found.cells[found.count]);
            found.pairs[found.count++] = guide->pairs[move];
        }
    }
    return found;
}

static inline int32_t pairs_with(const Neighbours *near, const Position *tiles, int tile)
{
    return near->pairs[0][tiles[near->cells[0]] - tile] +
           near->pairs[1][tiles[near->cells[1]] - tile] +
           near->pairs[2][tiles[near->cells[2]] - tile];
}

/* All that depends only on the blank's cell and the move. */
struct Slide {
    int cell, from, to; /* the tile's cell, and its two positions */
    Line lines[2];      /* that it leaves, and that it enters */
    Neighbours left, joined;
};

bool guide_plan_slides(psolve_search *search, Guide *guide)
{
    int cells = guide->width * guide->height;
    guide->slides = psolve_resize(search, NULL, (size_t)cells * (4 * sizeof(struct Slide) + 1));
    if (!guide->slides)
        return false;
    guide->moves = (uint8_t *)(guide->slides + 4 * cells);
    for (int blank = 0; blank < cells; blank++) {
        for (psolve_move move = 0; move < 4; move++) {
            if (!can_move(guide->width, guide->height, blank, move))
                continue;
            int cell = blank + step_of(guide->width, move);
            bool is_sideways = move == PSOLVE_LEFT || move == PSOLVE_RIGHT;
            guide->moves[blank] |= (uint8_t)(1 << move);
            guide->slides[4 * blank + move] = (struct Slide){
                cell,
                position_of(guide, cell),
                position_of(guide, blank),
                {line_through(guide, cell, is_sideways), line_through(guide, blank, is_sideways)},
                neighbours_of(guide, cell, psolve_opposite(move), cell),
                neighbours_of(guide, blank, move, cell)};
        }
    }
    return true;
}

void guide_rate(const Guide *guide, const Position *tiles, size_t stride, size_t count, int blank,
                psolve_move move, int32_t handicap, const Rating *parents,
                Rating *restrict children)
{
    const struct Slide *slide = &guide->slides[4 * blank + move];
    const Neighbours *left = &slide->left;
    const Line *lines = slide->lines;
    int cell = slide->cell, from = slide->from, to = slide->to;
    handicap += guide->blanks[cell];
    uint32_t hash_step = hash_of_position((uint32_t)to) - hash_of_position((uint32_t)from);
    for (size_t i = 0; i < count; i++, tiles += stride) {
        int tile = tiles[cell], bits = tile & lines->mask;
        int32_t score = parents[i].score + tile_change(guide, tile, from, to) +
                        pairs_with(&slide->joined, tiles, tile) - pairs_with(left, tiles, tile);
        if ((bits == lines[0].bits) | (bits == lines[1].bits)) {
            int enters = bits == lines[1].bits;
            score += (2 * enters - 1) * conflicts_in(&lines[enters], tiles, tile);
        }

        int32_t next = left->count > 0 ? INT32_MAX : 0;
        for (int k = 0; k < left->count; k++) {
            int32_t change = tile_change(guide, tiles[left->cells[k]], left->positions[k], from);
            next = change < next ? change : next;
        }
        uint32_t hash = parents[i].hash + guide->tiles[tile].hash * hash_step;
        /* Bits of the hash break ties, which would otherwise be kept or dropped all together. */
        children[i] = (Rating){
            score, score + handicap + (next >> 8) * guide->look_ahead + (int32_t)(hash >> 26),
            hash};
    }
}
