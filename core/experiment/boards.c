#include "experiment/boards.h"

#include "base/hash.h"
#include "puzzle/generate.h"

#include <stdio.h>
#include <string.h>

static Stretch *add_stretch(BoardSet *set)
{
    Stretch *stretches =
        arena_extend(set->arena, set->stretches, set->stretch_count, sizeof *stretches);
    if (!stretches)
        return NULL;
    set->stretches = stretches;
    stretches[set->stretch_count] = (Stretch){.first = set->count};
    return &stretches[set->stretch_count++];
}

bool boards_add_entry(BoardSet *set, const Entry *entry, Error *error)
{
    enum { STRETCH_ENTRIES = 256 }; /* short arrays are never copied far */
    Stretch *last = set->stretch_count ? &set->stretches[set->stretch_count - 1] : NULL;
    if (!last || !last->entries || last->count == STRETCH_ENTRIES) {
        last = add_stretch(set);
        if (!last || !(last->entries = arena_allocate(set->arena, STRETCH_ENTRIES * sizeof *entry)))
            return fail_memory(error);
    }
    last->entries[last->count++] = *entry;
    set->count++;
    return true;
}

bool boards_add_recipe(BoardSet *set, Recipe recipe, size_t count, Place place, Error *error)
{
    if (set->count + count > MAX_BOARDS)
        return fail_at(error, place, "more than the limit of %d boards", MAX_BOARDS);
    Stretch *stretch = add_stretch(set);
    if (!stretch)
        return fail_memory(error);
    stretch->recipe = recipe;
    stretch->count = count;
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

static const Stretch *stretch_of(const BoardSet *set, size_t index)
{
    size_t low = 0, high = set->stretch_count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(set->stretches[middle].first <= index ? &low : &high) = middle;
    }
    return &set->stretches[low];
}

void boards_get(const BoardSet *set, size_t index, Case *board)
{
    const Stretch *stretch = stretch_of(set, index);
    const Recipe *recipe = &stretch->recipe;
    Entry made = {{recipe->size, board->made_start}, .goal = recipe->goal, .shortest = -1};
    const Entry *entry = stretch->entries ? &stretch->entries[index - stretch->first] : &made;

    board->start = entry->board;
    board->goal = (Board){entry->board.size, board->made_goal};
    goal_tiles(entry->goal, entry->board.size, board->made_goal);
    board->shortest = entry->shortest;
    board->name = entry->name ? entry->name : board->made_name.text;
    if (!entry->name)
        snprintf(board->made_name.text, sizeof board->made_name.text, "board-%zu", index + 1);

    if (!stretch->entries) {
        Random random = random_stream(recipe->seed, index - stretch->first);
        if (recipe->walk < 0)
            generate_uniform(board->goal, &random, board->made_start);
        else
            generate_walk(board->goal, recipe->walk, &random, board->made_start);
    }
}

static uint64_t hash_goal(uint64_t hash, const Goal *goal, Size size)
{
    psolve_tile tiles[MAX_CELLS];
    goal_tiles(goal, size, tiles);
    return hash_bytes(hash_bytes(hash, &size, sizeof size), tiles, size_bytes(size));
}

uint64_t boards_hash(const BoardSet *set, uint64_t hash)
{
    for (const Stretch *stretch = set->stretches; stretch < set->stretches + set->stretch_count;
         stretch++) {
        const Recipe *recipe = &stretch->recipe;
        uint64_t numbers[] = {stretch->count, recipe->seed, (uint64_t)recipe->walk};
        if (!stretch->entries)
            hash = hash_goal(hash_bytes(hash, numbers, sizeof numbers), recipe->goal, recipe->size);
        for (size_t i = 0; stretch->entries && i < stretch->count; i++) {
            const Entry *entry = &stretch->entries[i];
            hash = hash_goal(hash, entry->goal, entry->board.size);
            hash = hash_bytes(hash, entry->board.tiles, size_bytes(entry->board.size));
            hash = hash_bytes(hash, &entry->shortest, sizeof entry->shortest);
            hash = hash_text(hash, entry->name ? entry->name : "");
        }
    }
    return hash;
}
