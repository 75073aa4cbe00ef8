/* The weights that scripts/fit-guide makes. */
#ifndef WEIGHTS_H
#define WEIGHTS_H

#include "terms.h"

static inline const double *fitted_weights(int cells)
{
    static const double small[WEIGHT_COUNT] = {
#include "small.weights"
    };
    static const double large[WEIGHT_COUNT] = {
#include "large.weights"
    };
    return cells <= 121 ? small : large;
}

#endif
