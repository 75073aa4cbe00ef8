#include "puzzle/costs.h"

#include "base/hash.h"

#include <math.h>
#include <stdlib.h>

bool cost_equal(const MoveCost *a, const MoveCost *b)
{
    bool equal = a->kind == b->kind && a->tile_count == b->tile_count;
    for (int move = 0; move < 4; move++)
        equal = equal && a->moves[move] == b->moves[move];
    for (int i = 0; equal && i < a->tile_count; i++)
        equal = a->tiles[i] == b->tiles[i];
    return equal;
}

bool cost_check(const MoveCost *cost, Size size, Place place, Error *error)
{
    return cost->kind != COST_TILES || cost->tile_count == size_cells(size) - 1 ||
           fail_at(error, place,
                   "move_cost lists %d tiles, but a %dx%d board has %d; give one cost for each, "
                   "from tile 1 on, and none for the blank",
                   cost->tile_count, size.width, size.height, size_cells(size) - 1);
}

static double tile_factor(const MoveCost *cost, int tile)
{
    switch (cost->kind) {
    case COST_HEAVY:
        return tile;
    case COST_INVERSE:
        return 1.0 / tile;
    case COST_SQRT:
        return sqrt(tile);
    case COST_TILES:
        return cost->tiles[tile - 1];
    default:
        return 1;
    }
}

double cost_of_move(const MoveCost *cost, int tile, psolve_move move)
{
    return cost->kind == COST_MOVES ? cost->moves[move] : tile_factor(cost, tile);
}

psolve_puzzle *puzzle_with_costs(const psolve_puzzle *plain, const MoveCost *cost, bool backward)
{
    struct {
        psolve_puzzle puzzle;
        psolve_costs costs;
        double tiles[];
    } *whole = malloc(sizeof *whole + (size_t)plain->cells * sizeof(double));
    if (!whole)
        return NULL;
    whole->puzzle = *plain;
    if (cost->kind == COST_UNIT)
        return &whole->puzzle;

    psolve_costs *costs = &whole->costs;
    whole->puzzle.costs = costs;
    *costs = (psolve_costs){whole->tiles, {1, 1, 1, 1}, INFINITY};
    for (psolve_move move = 0; move < 4 && cost->kind == COST_MOVES; move++)
        costs->move[move] = cost->moves[backward ? psolve_opposite(move) : move];
    whole->tiles[0] = 0;
    for (int tile = 1; tile < plain->cells; tile++) {
        whole->tiles[tile] = tile_factor(cost, tile);
        costs->cheapest =
            fmin(costs->cheapest, psolve_cheapest_move_of(&whole->puzzle, (psolve_tile)tile));
    }
    return &whole->puzzle;
}

double puzzle_path_cost(const psolve_puzzle *puzzle, const psolve_tile *start,
                        const psolve_move *moves, size_t length)
{
    if (!puzzle->costs)
        return (double)length;
    psolve_tile tiles[MAX_CELLS];
    memcpy(tiles, start, (size_t)puzzle->cells * sizeof *tiles);
    double cost = 0;
    int blank = psolve_blank(start);
    for (size_t i = 0; i < length && moves[i] < PSOLVE_NO_MOVE; i++) {
        int target = psolve_slide(puzzle, tiles, blank, moves[i]);
        if (target < 0)
            break;
        cost += psolve_move_cost(puzzle, tiles[blank], moves[i]);
        blank = target;
    }
    return cost;
}

uint64_t puzzle_hash_costs(const psolve_puzzle *puzzle, uint64_t hash)
{
    const psolve_costs *costs = puzzle->costs;
    if (!costs)
        return hash;
    return hash_bytes(hash_bytes(hash, costs->move, sizeof costs->move), costs->tile,
                      (size_t)puzzle->cells * sizeof *costs->tile);
}
