/* Walking distance (Ken'ichiro Takahashi). Forget the columns, and ask only how many tiles in each
 * row belong in each row. A vertical move takes one tile into the blank's row. The fewest such
 * moves that sort the rows are found by a breadth-first search at the start. The same goes for
 * columns and horizontal moves, and since no move is both, the two can be added. */
#include <psolve/heuristic.h>

typedef struct {
    uint64_t counts; /* `bits` bits for each pair of a line and a home line */
    int blank_line, distance;
} Entry;

/* For rows, or for columns. */
typedef struct {
    const uint8_t *line_of; /* by cell */
    int lines, bits;
    Entry *entries;  /* in the order in which the search found them */
    uint32_t *slots; /* a hash table of their places plus 1, twice as large */
    size_t count, capacity;
} Axis;

static uint64_t one_tile(const Axis *axis, int line, int home)
{
    return UINT64_C(1) << (line * axis->lines + home) * axis->bits;
}

static uint64_t counts_of(const Axis *axis, const psolve_puzzle *puzzle, const psolve_tile *tiles)
{
    uint64_t counts = 0;
    for (int cell = 0; cell < puzzle->cells; cell++)
        if (tiles[cell] != 0)
            counts +=
                one_tile(axis, axis->line_of[cell], axis->line_of[puzzle->goal_cell[tiles[cell]]]);
    return counts;
}

/* The slot that holds these counts, or the empty one where they belong. */
static uint32_t *slot_for(const Axis *axis, uint64_t counts)
{
    size_t mask = 2 * axis->capacity - 1,
           slot = (counts ^ counts >> 29) * 0x9E3779B97F4A7C15 >> 32 & mask;
    while (axis->slots[slot] && axis->entries[axis->slots[slot] - 1].counts != counts)
        slot = (slot + 1) & mask;
    return &axis->slots[slot];
}

static bool add(psolve_setup *setup, Axis *axis, Entry entry)
{
    if (axis->count == axis->capacity) {
        const Entry *old = axis->entries;
        axis->capacity = axis->capacity ? 4 * axis->capacity : 512;
        axis->entries = psolve_setup_allocate(setup, axis->capacity * sizeof(Entry));
        axis->slots = psolve_setup_allocate(setup, 2 * axis->capacity * sizeof(uint32_t));
        if (!axis->entries || !axis->slots)
            return false;
        for (size_t i = 0; i < axis->count; i++) {
            axis->entries[i] = old[i];
            *slot_for(axis, old[i].counts) = (uint32_t)i + 1;
        }
    }
    uint32_t *slot = slot_for(axis, entry.counts);
    if (!*slot) {
        axis->entries[axis->count++] = entry;
        *slot = (uint32_t)axis->count;
    }
    return true;
}

static bool search_from_goal(psolve_setup *setup, Axis *axis)
{
    const psolve_puzzle *puzzle = setup->puzzle;
    bool added =
        add(setup, axis,
            (Entry){counts_of(axis, puzzle, puzzle->goal), axis->line_of[puzzle->goal_cell[0]], 0});
    for (size_t next = 0; added && next < axis->count; next++) {
        Entry from = axis->entries[next];
        for (int line = from.blank_line - 1; line <= from.blank_line + 1; line += 2) {
            for (int home = 0; added && line >= 0 && line < axis->lines && home < axis->lines;
                 home++) {
                uint64_t leaving = one_tile(axis, line, home),
                         arriving = one_tile(axis, from.blank_line, home);
                if (from.counts & leaving * ((1U << axis->bits) - 1))
                    added = add(setup, axis,
                                (Entry){from.counts - leaving + arriving, line, from.distance + 1});
            }
        }
    }
    return added;
}

static bool prepare(psolve_setup *setup, void *self)
{
    const psolve_puzzle *puzzle = setup->puzzle;
    Axis *axes = self;
    axes[0] = (Axis){.line_of = puzzle->row, .lines = puzzle->height};
    axes[1] = (Axis){.line_of = puzzle->column, .lines = puzzle->width};
    for (Axis *axis = axes; axis < axes + 2; axis++) {
        while (1 << axis->bits <= puzzle->cells / axis->lines)
            axis->bits++;
        if (axis->lines * axis->lines * axis->bits > 64)
            return psolve_decline(setup, "its tables serve boards up to 4x4, 5x3 and 3x5");
    }
    return search_from_goal(setup, &axes[0]) && search_from_goal(setup, &axes[1]);
}

static double estimate(const psolve_puzzle *puzzle, const psolve_tile *tiles, const void *self)
{
    const Axis *axes = self;
    int sum = 0;
    for (const Axis *axis = axes; axis < axes + 2; axis++) {
        uint32_t place = *slot_for(axis, counts_of(axis, puzzle, tiles));
        sum += place ? axis->entries[place - 1].distance : 0; /* a single row may be unsolvable */
    }
    return sum;
}

PSOLVE_HEURISTIC(.summary = "Moves to sort the rows, plus moves to sort the columns",
                 .admissible = true, .consistent = true, .thread_safe = true, .estimate = estimate,
                 .self_size = 2 * sizeof(Axis), .prepare = prepare);
