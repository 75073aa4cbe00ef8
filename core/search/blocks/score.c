#include "search/blocks/score.h"

void blocks_score(psolve_search *shared, const psolve_block *block)
{
    Search *search = search_of(shared);
    const Instance *heuristic = search->problem->heuristic;
    if (heuristic && heuristic->scorer) {
        psolve_block own = *block;
        own.carried = heuristic->carries ? block->carried : NULL;
        own.parent_blanks = own.carried ? block->parent_blanks : NULL;
        instance_score(heuristic, &own);
        return;
    }
    psolve_tile tiles[MAX_PACKED_CELLS];
    for (size_t i = 0; i < block->count; i++) {
        uint64_t state[2] = {block->words[0][i],
                             search->encoding.words > 1 ? block->words[1][i] : 0};
        block->estimates[i] =
            search_poll(search)
                ? psolve_whole_moves(search_estimate_state(search, heuristic, state, tiles))
                : 0;
    }
}
