/* Local tasks score the start's neighbours in blocks, towards the goal and towards the start. */
#include <psolve/block.h>
#include <psolve/strategy.h>
#include <psolve/walk.h>

enum { ROOM = PSOLVE_BLOCK_PADDING };

typedef struct {
    uint64_t words[2][ROOM];
    uint8_t blanks[ROOM];
    size_t count;
    const psolve_block_heuristic *heuristics[2];
} Neighbours;

static void add_estimates(psolve_search *search, const void *task, void *sum, void *context)
{
    const Neighbours *all = context;
    const psolve_block_heuristic *heuristic = all->heuristics[*(const int *)task];
    int32_t estimates[ROOM];
    uint64_t carried[PSOLVE_MAX_CARRIED_WORDS * ROOM];
    psolve_block block = {
        all->count, {all->words[0], all->words[1]}, all->blanks, estimates, carried};
    heuristic->score(heuristic, search, &block, (psolve_limits){NULL, ROOM});
    for (size_t i = 0; i < all->count; i++)
        *(int *)sum += estimates[i];
}

static bool collect(psolve_search *search, size_t index, const void *sum, void *context)
{
    psolve_add_counter(search, index ? "to_start" : "to_goal", *(const int *)sum);
    return true;
}

static void run(psolve_search *search)
{
    Neighbours all = {0};
    psolve_walk *walk = psolve_new_walk(search, &search->counts);
    for (int move = 0; walk && move < 4; move++) {
        if (!psolve_make_move(walk, (psolve_move)move))
            continue;
        double estimate;
        psolve_estimate_many(search, walk->tiles, 1, &estimate);
        psolve_add_counter(search, "plainly", estimate * walk->cost);
        all.words[0][all.count] = psolve_pack(search->puzzle, walk->tiles).words[0];
        all.blanks[all.count++] = (uint8_t)psolve_blank(walk->tiles);
        psolve_undo_move(walk);
    }
    for (int side = 0; side < 2; side++)
        all.heuristics[side] = psolve_search_blocks(search)->heuristic(search, side);
    psolve_add_counter(search, "has_memory", psolve_memory_allowance(search) > 1000000);
    psolve_run_local_tasks(
        search, &(psolve_tasks){(const int[]){0, 1}, 2, sizeof(int), sizeof(int), collect, &all},
        add_estimates);
}

PSOLVE_STRATEGY(.uses = PSOLVE_USES_HEURISTIC, .duplicates = PSOLVE_PARENT, .run = run);
