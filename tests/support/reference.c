#include "support/reference.h"

#include "support/harness.h"

#include <stdio.h>
#include <stdlib.h>

Grid grid_parse(int width, int height, const char *digits)
{
    Grid grid = {width, height, {0}};
    for (int cell = 0; cell < width * height; cell++)
        grid.tiles[cell] =
            (uint8_t)(digits[cell] <= '9' ? digits[cell] - '0' : digits[cell] - 'a' + 10);
    return grid;
}

size_t factorial(int number)
{
    return number < 2 ? 1 : (size_t)number * factorial(number - 1);
}

Grid grid_of_rank(int width, int height, size_t rank)
{
    Grid grid = {width, height, {0}};
    int cells = width * height;
    for (int cell = cells - 1; cell >= 0; cell--) {
        grid.tiles[cell] = (uint8_t)(rank % (size_t)(cells - cell));
        rank /= (size_t)(cells - cell);
        for (int later = cell + 1; later < cells; later++)
            if (grid.tiles[later] >= grid.tiles[cell])
                grid.tiles[later]++;
    }
    return grid;
}

static size_t rank_of(Grid grid)
{
    size_t rank = 0;
    int cells = grid.width * grid.height;
    for (int cell = 0; cell < cells; cell++) {
        rank *= (size_t)(cells - cell);
        for (int later = cell + 1; later < cells; later++)
            rank += grid.tiles[later] < grid.tiles[cell];
    }
    return rank;
}

Grid grid_shuffled(int width, int height, Random *random)
{
    return grid_of_rank(width, height, random_below(random, factorial(width * height)));
}

const char *grid_text(Grid grid)
{
    char buffer[64], *out = buffer;
    for (int cell = 0; cell < grid.width * grid.height; cell++)
        out += sprintf(out, "%d%c", grid.tiles[cell], (cell + 1) % grid.width ? ' ' : '/');
    return text("%.*s", (int)(out - buffer) - (grid.height > 1), buffer);
}

bool grid_equal(Grid a, Grid b)
{
    return memcmp(a.tiles, b.tiles, sizeof a.tiles) == 0;
}

static int cell_of(const Grid *grid, int tile)
{
    return (int)((const uint8_t *)memchr(grid->tiles, tile, sizeof grid->tiles) - grid->tiles);
}

bool grid_move(Grid *grid, char letter)
{
    int blank = cell_of(grid, 0);
    int x = blank % grid->width + (letter == 'R') - (letter == 'L');
    int y = blank / grid->width + (letter == 'D') - (letter == 'U');
    if (x < 0 || x >= grid->width || y < 0 || y >= grid->height)
        return false;
    grid->tiles[blank] = grid->tiles[y * grid->width + x];
    grid->tiles[y * grid->width + x] = 0;
    return true;
}

Grid grid_scrambled(Grid goal, int moves, Random *random)
{
    for (uint64_t last = 9; moves > 0;) {
        uint64_t move = random_below(random, 4);
        if (move + last != 3 && grid_move(&goal, "LUDR"[move])) {
            last = move;
            moves--;
        }
    }
    return goal;
}

int grid_manhattan(Grid grid, Grid goal)
{
    int sum = 0;
    for (int tile = 1; tile < grid.width * grid.height; tile++) {
        int here = cell_of(&grid, tile), home = cell_of(&goal, tile);
        sum +=
            abs(here % grid.width - home % grid.width) + abs(here / grid.width - home / grid.width);
    }
    return sum;
}

Space space_explore(Grid goal)
{
    size_t all = factorial(goal.width * goal.height);
    Space space = {1, calloc(all, sizeof(Grid)), calloc(all, sizeof(int))};
    space.grids[0] = goal;
    space.distance_by_rank[rank_of(goal)] = 1;
    for (size_t next = 0; next < space.count; next++) {
        int distance = space.distance_by_rank[rank_of(space.grids[next])];
        for (const char *letter = "LUDR"; *letter; letter++) {
            Grid child = space.grids[next];
            if (grid_move(&child, *letter) && !space.distance_by_rank[rank_of(child)]) {
                space.distance_by_rank[rank_of(child)] = distance + 1;
                space.grids[space.count++] = child;
            }
        }
    }
    return space;
}

int space_distance(const Space *space, Grid grid)
{
    return space->distance_by_rank[rank_of(grid)] - 1;
}

void space_free(Space *space)
{
    free(space->grids);
    free(space->distance_by_rank);
}
