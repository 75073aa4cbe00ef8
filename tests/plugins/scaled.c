/* Another heuristic times a factor, through `estimate` alone. It claims to be admissible whatever
 * the factor. With `patchy` it is 0 on half of all boards, which makes it inconsistent. */
#include <psolve/heuristic.h>

typedef struct {
    psolve_estimators of;
    double factor;
    bool patchy;
} Scaled;

static const psolve_option options[] = {
    {"of", PSOLVE_HEURISTICS, offsetof(Scaled, of), "manhattan"},
    {"factor", PSOLVE_REAL, offsetof(Scaled, factor), "1", .maximum = 1e9},
    {"patchy", PSOLVE_FLAG, offsetof(Scaled, patchy), "false"},
    {0},
};

static double estimate(const psolve_puzzle *puzzle, const psolve_tile *tiles, const void *self)
{
    const Scaled *scaled = self;
    uint32_t hash = 0;
    for (int cell = 0; cell < puzzle->cells; cell++)
        hash = (hash + tiles[cell]) * 2654435761U;
    const psolve_estimator *inner = scaled->of.items[0];
    return scaled->patchy && hash >> 31 ? 0 : scaled->factor * inner->estimate(inner, tiles);
}

PSOLVE_HEURISTIC(.summary = "A multiple of a heuristic", .admissible = true, .thread_safe = true,
                 .estimate = estimate, .self_size = sizeof(Scaled), .options = options);
