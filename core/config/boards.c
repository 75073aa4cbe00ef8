#include "config/boards.h"

#include "base/hash.h"
#include "puzzle/generate.h"

#include <stdio.h>
#include <string.h>

static BoardRange *add_range(BoardSet *set)
{
    BoardRange *ranges = arena_extend(set->arena, set->ranges, set->range_count, sizeof *ranges);
    if (!ranges)
        return NULL;
    set->ranges = ranges;
    ranges[set->range_count] = (BoardRange){.first = set->count};
    return &ranges[set->range_count++];
}

bool boards_add_entry(BoardSet *set, const Entry *entry, Error *error)
{
    enum { RANGE_ENTRIES = 256 }; /* short arrays are never copied far */
    BoardRange *last = set->range_count ? &set->ranges[set->range_count - 1] : NULL;
    if (!last || !last->entries || last->count == RANGE_ENTRIES) {
        last = add_range(set);
        if (!last || !(last->entries = arena_allocate(set->arena, RANGE_ENTRIES * sizeof *entry)))
            return fail_memory(error);
    }
    last->entries[last->count++] = *entry;
    set->count++;
    return true;
}

bool boards_add_generator(BoardSet *set, Generator generator, size_t count, Place place,
                          Error *error)
{
    if (set->count + count > MAX_BOARDS)
        return fail_at(error, place, "more than the limit of %d boards", MAX_BOARDS);
    BoardRange *range = add_range(set);
    if (!range)
        return fail_memory(error);
    range->generator = generator;
    range->count = count;
    set->count += count;
    return true;
}

bool boards_add_file_name(BoardSet *set, const char *path, Error *error)
{
    set->files = arena_extend(set->arena, set->files, set->file_count, sizeof *set->files);
    if (!set->files)
        return fail_memory(error);
    set->files[set->file_count++] = path;
    return true;
}

static const BoardRange *range_of(const BoardSet *set, size_t index)
{
    size_t low = 0, high = set->range_count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(set->ranges[middle].first <= index ? &low : &high) = middle;
    }
    return &set->ranges[low];
}

void boards_get(const BoardSet *set, size_t index, Case *board)
{
    const BoardRange *range = range_of(set, index);
    const Generator *generator = &range->generator;
    Entry made = {{generator->size, board->made_start}, .goal = generator->goal, .shortest = -1};
    const Entry *entry = range->entries ? &range->entries[index - range->first] : &made;

    board->start = entry->board;
    board->goal = (Board){entry->board.size, board->made_goal};
    goal_tiles(entry->goal, entry->board.size, board->made_goal);
    board->shortest = entry->shortest;
    board->name = entry->name ? entry->name : board->made_name.text;
    if (!entry->name)
        snprintf(board->made_name.text, sizeof board->made_name.text, "board-%zu", index + 1);

    if (!range->entries) {
        Random random = random_stream(generator->seed, index - range->first);
        if (generator->walk < 0)
            generate_uniform(board->goal, &random, board->made_start);
        else
            generate_walk(board->goal, generator->walk, &random, board->made_start);
    }
}

_Static_assert(sizeof(Size) == 8 && offsetof(Size, height) == 4 && sizeof(psolve_tile) == 2 &&
                   sizeof(((Entry *)0)->shortest) == 4,
               "an experiment's hash is of these bytes");

static uint64_t hash_goal(uint64_t hash, const Goal *goal, Size size)
{
    psolve_tile tiles[MAX_CELLS];
    goal_tiles(goal, size, tiles);
    return hash_bytes(hash_bytes(hash, &size, sizeof size), tiles, size_bytes(size));
}

uint64_t boards_hash(const BoardSet *set, uint64_t hash)
{
    for (const BoardRange *range = set->ranges; range < set->ranges + set->range_count; range++) {
        const Generator *generator = &range->generator;
        uint64_t numbers[] = {range->count, generator->seed, (uint64_t)generator->walk};
        if (!range->entries)
            hash = hash_goal(hash_bytes(hash, numbers, sizeof numbers), generator->goal,
                             generator->size);
        for (size_t i = 0; range->entries && i < range->count; i++) {
            const Entry *entry = &range->entries[i];
            hash = hash_goal(hash, entry->goal, entry->board.size);
            hash = hash_bytes(hash, entry->board.tiles, size_bytes(entry->board.size));
            hash = hash_bytes(hash, &entry->shortest, sizeof entry->shortest);
            hash = hash_text(hash, entry->name ? entry->name : "");
        }
    }
    return hash;
}
