/* The host's side of psolve/block.h. */
#ifndef SEARCH_BLOCKS_BLOCKS_H
#define SEARCH_BLOCKS_BLOCKS_H

#include <psolve/block.h>

/* The block extension for this puzzle, or NULL if it is too large or has costs. */
const psolve_blocks *search_blocks_for(const psolve_puzzle *puzzle);

#endif
