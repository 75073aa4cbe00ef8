/* There is a block of bits for each cell of the blank, with a bit for each order of the tiles. A
 * horizontal move leaves the order alone, so it is an OR of two blocks. A vertical move rotates a
 * few neighbours in the order, which changes only their digits of its rank. */
#include "puzzle/census.h"

#include "base/account.h"
#include "base/parallel.h"
#include "base/quantity.h"
#include "puzzle/layers.h"

#include <math.h>
#include <string.h>

enum { MAX_CENSUS_CELLS = 18 };

/* A vertical move. It adds shifts[rank / unit % span] to a rank. */
typedef struct {
    uint64_t unit, span;
    int64_t *shifts;
} Rotation;

typedef struct {
    Size size;
    int tiles, parity; /* of the blank's cells in the layer that is being made */
    size_t words;      /* of a block */
    uint64_t *visited, *frontier;
    Rotation from_above[MAX_CENSUS_CELLS],
        from_below[MAX_CENSUS_CELLS]; /* by the blank's new cell */
    uint64_t counts[MAX_CENSUS_CELLS];
} Counter;

/* Each digit of a rank says how many later tiles are smaller. */
static uint64_t rank_of(const psolve_tile *order, int count)
{
    uint64_t rank = 0;
    for (int i = 0; i < count; i++) {
        rank *= (uint64_t)(count - i);
        for (int later = i + 1; later < count; later++)
            rank += order[later] < order[i];
    }
    return rank;
}

static void order_of(uint64_t rank, int count, psolve_tile *order)
{
    for (int i = count - 1; i >= 0; i--) {
        order[i] = (psolve_tile)(rank % (uint64_t)(count - i) + 1);
        rank /= (uint64_t)(count - i);
        for (int later = i + 1; later < count; later++)
            if (order[later] >= order[i])
                order[later]++;
    }
}

/* For the tile that goes from the place `from` in the order to the place `to`. */
static bool make_rotation(const Counter *counter, int from, int to, Account *account,
                          Rotation *rotation)
{
    int first = from < to ? from : to, last = from < to ? to : from;
    *rotation = (Rotation){1, 1, NULL};
    for (int place = first; place < counter->tiles; place++)
        *(place <= last ? &rotation->span : &rotation->unit) *= (uint64_t)(counter->tiles - place);
    rotation->shifts = account_resize(account, NULL, rotation->span * sizeof(int64_t));
    for (uint64_t digits = 0; rotation->shifts && digits < rotation->span; digits++) {
        psolve_tile order[MAX_CENSUS_CELLS] = {0};
        order_of(digits * rotation->unit, counter->tiles, order);
        psolve_tile tile = order[from];
        memmove(order + first + (from > to), order + first + (from < to),
                (size_t)(last - first) * sizeof *order);
        order[to] = tile;
        rotation->shifts[digits] =
            (int64_t)(rank_of(order, counter->tiles) - digits * rotation->unit);
    }
    return rotation->shifts != NULL;
}

static void rotate(const uint64_t *restrict from, uint64_t *restrict to, size_t words,
                   Rotation rotation)
{
    uint64_t run_end = 0, shift = 0; /* ranks come in runs of `unit` with the same shift */
    for (size_t word = 0; word < words; word++) {
        for (uint64_t bits = from[word]; bits; bits &= bits - 1) {
            uint64_t rank = 64 * word + (uint64_t)__builtin_ctzll(bits);
            if (rotation.unit < 64 || rank >= run_end) {
                run_end = (rank / rotation.unit + 1) * rotation.unit;
                shift = (uint64_t)rotation.shifts[rank / rotation.unit % rotation.span];
            }
            to[(rank + shift) / 64] |= UINT64_C(1) << (rank + shift) % 64;
        }
    }
}

static int parity_of(const Counter *counter, int blank)
{
    return (blank / counter->size.width + blank % counter->size.width) % 2;
}

/* A move changes the blank's parity, so one plane holds the latest layer and the next. */
static void advance(size_t index, void *context)
{
    Counter *counter = context;
    int blank = (int)index, width = counter->size.width;
    size_t words = counter->words, row = (size_t)width * words;
    uint64_t *own = counter->frontier + index * words, *visited = counter->visited + index * words,
             count = 0;
    counter->counts[blank] = 0;
    if (parity_of(counter, blank) != counter->parity)
        return;
    if (blank >= width)
        rotate(own - row, own, words, counter->from_above[blank]);
    if (blank + width <= counter->tiles)
        rotate(own + row, own, words, counter->from_below[blank]);
    const uint64_t *left = blank % width > 0 ? own - words : own,
                   *right = (blank + 1) % width > 0 ? own + words : own;
    for (size_t word = 0; word < words; word++) {
        own[word] = (own[word] | left[word] | right[word]) & ~visited[word];
        visited[word] |= own[word];
        count += own[word] ? (uint64_t)__builtin_popcountll(own[word]) : 0;
    }
    counter->counts[blank] = count;
}

/* Boards are counted on their side if that makes them narrower, since the rotations are then short.
 */
static int cell_on_board(const Counter *counter, Size board, int cell)
{
    return size_equal(counter->size, board)
               ? cell
               : cell % counter->size.width * board.width + cell / counter->size.width;
}

/* Tiles go by their order in the goal, which `labels` turns back into their numbers. */
static void report_farthest(const Counter *counter, const Census *census, const psolve_tile *labels)
{
    for (size_t word = 0; word < counter->words * (size_t)(counter->tiles + 1); word++) {
        int blank = (int)(word / counter->words);
        for (uint64_t bits = counter->frontier[word]; bits; bits &= bits - 1) {
            psolve_tile order[MAX_CENSUS_CELLS] = {0}, tiles[MAX_CENSUS_CELLS];
            order_of(64 * (word % counter->words) + (uint64_t)__builtin_ctzll(bits), counter->tiles,
                     order);
            for (int cell = 0; cell <= counter->tiles; cell++)
                tiles[cell_on_board(counter, census->goal.size, cell)] =
                    cell == blank ? 0 : labels[order[cell - (cell > blank)]];
            census->take_farthest((Board){census->goal.size, tiles}, census->context);
        }
    }
}

static void count_layers(Counter *counter, const Census *census)
{
    psolve_tile labels[MAX_CENSUS_CELLS] = {0};
    int blank = 0;
    for (int cell = 0, label = 1; cell <= counter->tiles; cell++) {
        psolve_tile tile = census->goal.tiles[cell_on_board(counter, census->goal.size, cell)];
        if (tile)
            labels[label++] = tile;
        else
            blank = cell;
    }
    counter->frontier[(size_t)blank * counter->words] =
        counter->visited[(size_t)blank * counter->words] = 1;
    counter->parity = parity_of(counter, blank);
    uint64_t count = 1;
    for (int distance = 0; count > 0; distance++) {
        census->take_layer(distance, count, census->context);
        counter->parity ^= 1;
        parallel_for(census->threads, (size_t)counter->tiles + 1, advance, counter);
        count = 0;
        for (int cell = 0; cell <= counter->tiles; cell++)
            count += counter->counts[cell];
    }
    report_farthest(counter, census, labels);
}

/* A single row has as few boards as cells. */
static bool count_line(const Census *census, Error *error)
{
    Layers layers;
    bool valid = layers_open(&layers, census->goal, census->memory_limit, error);
    for (; valid && layers.current.count > 0;
         valid = layers_advance(&layers, layers.depth + 1, (Place){0}, error))
        census->take_layer(layers.depth, layers.current.count, census->context);
    for (size_t i = 0; valid && i < layers.previous.count; i++) {
        psolve_tile tiles[MAX_SIDE];
        decode(layers.encoding, layers.previous.states + i * (size_t)layers.encoding.words, tiles);
        census->take_farthest((Board){census->goal.size, tiles}, census->context);
    }
    layers_close(&layers);
    return valid;
}

bool census_take(const Census *census, Error *error)
{
    Size size = census->goal.size;
    int cells = size_cells(size);
    if (size.width == 1 || size.height == 1)
        return count_line(census, error);
    double bytes = tgamma(cells + 1) / 4;
    if (cells > MAX_CENSUS_CELLS || bytes > (double)census->memory_limit)
        return fail(error, "to count the %dx%d boards would take %s of memory, and %s is available",
                    size.width, size.height,
                    cells > MAX_CENSUS_CELLS ? "more than 10,000 TB"
                                             : format_bytes((uint64_t)bytes).text,
                    format_bytes(census->memory_limit).text);

    Account account = {.budget = &(Budget){.limit = SIZE_MAX}};
    Counter counter = {size.width > size.height ? (Size){size.height, size.width} : size, cells - 1,
                       .words = (size_t)(tgamma(cells) / 64) + 1};
    int width = counter.size.width;
    counter.visited =
        account_resize(&account, NULL, (size_t)cells * counter.words * sizeof(uint64_t));
    counter.frontier =
        account_resize(&account, NULL, (size_t)cells * counter.words * sizeof(uint64_t));
    bool ready = counter.visited && counter.frontier;
    for (int blank = 0; ready && blank + width < cells; blank++)
        ready =
            make_rotation(&counter, blank + width - 1, blank, &account,
                          &counter.from_above[blank + width]) &&
            make_rotation(&counter, blank, blank + width - 1, &account, &counter.from_below[blank]);
    if (ready)
        count_layers(&counter, census);
    account_close(&account);
    return ready || fail_memory(error);
}
