/* Seeded random numbers (SplitMix64). Boards made from a seed are part of what psolve promises, so
 * nothing here may change. */
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

static inline uint64_t random_next(Random *random)
{
    uint64_t bits = random->state += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

/* One of a seed's many independent streams. */
static inline Random random_stream(uint64_t seed, uint64_t stream)
{
    Random random = {seed};
    random.state = random_next(&random) + stream;
    return (Random){random_next(&random)};
}

/* Uniform from 0 to count - 1. */
static inline uint64_t random_below(Random *random, uint64_t count)
{
    uint64_t bits;
    do
        bits = random_next(random);
    while (bits < -count % count); /* the part of the range that would favour small results */
    return bits % count;
}

#endif
