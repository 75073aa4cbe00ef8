/* One beam from its start to its end: the guide's weights as the board comes together, the test for
 * the goal, and the way back. */
#include "beam.h"

#include "layer.h"
#include "weights.h"

#include <stdlib.h>
#include <string.h>

/* The weights change in steps, as the mean distance of a tile falls from SCRAMBLED to 0. */
enum { PHASES = 6, SCRAMBLED = 3 };

/* The lineages of every LINEAGE_MOVES-th layer, each followed by their number. */
typedef struct {
    Lineage *items;
    size_t length, capacity;
} Trail;

/* Enough to find the moves to a node, after its layer has gone. */
typedef struct {
    size_t depth, trail_length;
    Lineage lineage;
} Mark;

static Lineage lineage_at(const Beam *beam, size_t index)
{
    Lineage lineage;
    memcpy(&lineage, node_at(beam, &beam->layer, index), sizeof lineage);
    return lineage;
}

static bool extend_trail(const Beam *beam, Trail *trail)
{
    size_t count = beam->layer.count;
    if (trail->length + count + 1 > trail->capacity) {
        size_t capacity = (trail->length + count + 1) * 5 / 4;
        Lineage *items = psolve_resize(beam->search, trail->items, capacity * sizeof *items);
        if (!items)
            return false;
        *trail = (Trail){items, trail->length, capacity};
    }
    for (size_t index = 0; index < count; index++)
        trail->items[trail->length++] = lineage_at(beam, index);
    trail->items[trail->length++] = count;
    return true;
}

static void retrace(const Trail *trail, Mark mark, psolve_move *moves)
{
    for (size_t depth = mark.depth; depth-- > 0;) {
        moves[depth] = mark.lineage >> (INDEX_BITS + 2 * (depth % LINEAGE_MOVES)) & 3;
        if (depth % LINEAGE_MOVES == 0 && depth > 0) {
            mark.trail_length -= trail->items[mark.trail_length - 1] + 1;
            mark.lineage = trail->items[mark.trail_length + mark.lineage % MAX_NODES];
        }
    }
}

static int distance_of(const Beam *beam, size_t index, int blank)
{
    const Guide *guide = &beam->guide;
    const Position *tiles = node_at(beam, &beam->layer, index) + LINEAGE_POSITIONS;
    int sum = 0, mask = (1 << guide->shift) - 1;
    for (int row = 0, cell = 0; row < guide->height; row++)
        for (int column = 0; column < guide->width; column++, cell++)
            sum += (cell != blank) *
                   (abs((tiles[cell] >> guide->shift) - row) + abs((tiles[cell] & mask) - column));
    return sum;
}

static int phase_of(int distance, int cells)
{
    int phase = PHASES * distance / (SCRAMBLED * cells);
    return phase < PHASES ? phase : PHASES;
}

static void weigh(Beam *beam, const double *weights, int phase)
{
    double blend[TERM_COUNT];
    for (int term = 0; term < TERM_COUNT; term++)
        blend[term] = weights[term] + (weights[TERM_COUNT + term] - weights[term]) * phase / PHASES;
    guide_weigh(&beam->guide, blend);
}

static const BlankGroup *best_group(const Layer *layer)
{
    const BlankGroup *best = layer->groups;
    for (const BlankGroup *group = best; group < layer->groups + layer->group_count; group++)
        best = group->least < best->least ? group : best;
    return best;
}

static bool is_goal(const Beam *beam, size_t index, int blank)
{
    if (!beam->tables.weights)
        return distance_of(beam, index, blank) == 0;
    return !memcmp(tabled_board(node_at(beam, &beam->layer, index)), beam->tables.names,
                   (size_t)beam->tables.cells);
}

/* Other boards may score as little as the goal. */
static bool find_goal(const Beam *beam, size_t *index)
{
    const BlankGroup *group = beam->group_at[beam->guide.blank_home];
    if (!group || beam->base + group->least > beam->tables.goal_score)
        return false;
    for (*index = group->first; *index < group->first + group->count; ++*index)
        if (is_goal(beam, *index, group->blank))
            return true;
    return false;
}

/* Returns the goal, or else the best node. */
static Mark descend(Beam *beam, Effort effort, const Board *board, Trail *trail)
{
    int cells = cells_of(board), phase = phase_of(board_distance(board), cells);
    const double *weights = effort.weights ? effort.weights : fitted_weights(cells);
    size_t patience = 20 + 4 * (size_t)(board->width + board->height), goal;
    Mark best = {0};
    if (!beam->tables.weights)
        weigh(beam, weights, phase);
    if (!layer_begin(beam, board))
        return best;
    for (int64_t record = beam->base;
         beam->depth < effort.depth_limit && beam->depth < best.depth + patience;) {
        if (beam->depth > 0 && beam->depth % LINEAGE_MOVES == 0 && !extend_trail(beam, trail))
            break;
        if (!layer_advance(beam) || beam->layer.count == 0)
            break;
        if (effort.watch)
            effort.watch(beam);
        if (find_goal(beam, &goal))
            return (Mark){beam->depth, trail->length, lineage_at(beam, goal)};
        const BlankGroup *group = best_group(&beam->layer);
        size_t index = group->first + group->best;
        if (beam->base + group->least < record) {
            record = beam->base + group->least;
            best = (Mark){beam->depth, trail->length, lineage_at(beam, index)};
        }
        if (!beam->tables.weights && beam->depth % (size_t)(cells / 16 + 1) == 0 &&
            phase_of(distance_of(beam, index, group->blank), cells) < phase) {
            weigh(beam, weights, --phase);
            beam->rescores = true;
            record = INT64_MAX;
        }
    }
    return best;
}

/* The mirror that makes cell 0 the corner nearest the blank's home. */
static Mirror mirror_for_tables(const Board *board)
{
    int home = board->homes[board->blank];
    return (Mirror){2 * (home % board->width) >= board->width,
                    2 * (home / board->width) >= board->height};
}

bool run_beam(psolve_search *search, Effort effort, Board *board, Path *path)
{
    Beam beam = {search, .width = effort.width};
    const int16_t *weights =
        effort.learned && board->width == board->height ? learned_weights(board->width) : NULL;
    Mirror mirror = weights ? mirror_for_tables(board) : (Mirror){0};
    board_reflect(board, mirror);
    if (weights)
        beam.tables = tables_of(board->width, weights, board->homes[board->blank]);
    Trail trail = {psolve_resize(search, NULL, sizeof(Lineage)), 0, 1};
    if (!trail.items || !guide_open(search, &beam.guide, board))
        return false;
    Mark end = descend(&beam, effort, board, &trail);
    board_reflect(board, mirror);
    psolve_move *moves = search->stopped ? NULL : psolve_resize(search, NULL, end.depth + 1);
    if (moves) {
        retrace(&trail, end, moves);
        reflect_moves(moves, end.depth, mirror);
        board_play(board, moves, end.depth);
        path_append(search, path, moves, end.depth);
    }
    layer_close(&beam);
    guide_close(search, &beam.guide);
    psolve_resize(search, trail.items, 0);
    psolve_resize(search, moves, 0);
    return !search->stopped;
}
