/* The inner loops of a survey, once for each instruction set. All three give the same results in
 * the same order. Each may read and write up to PSOLVE_BLOCK_PADDING nodes past the last. */
#ifndef SEARCH_BLOCKS_KERNEL_H
#define SEARCH_BLOCKS_KERNEL_H

#include <psolve/block.h>

/* Nodes as parallel arrays. A board has one column or two; any others hold what the heuristic
 * carries. */
enum { MAX_COLUMNS = 2 + PSOLVE_MAX_CARRIED_WORDS };

typedef struct {
    uint64_t *columns[MAX_COLUMNS];
    int32_t *depths;
} Lanes;

/* What is the same throughout a survey. */
typedef struct {
    int words, columns;
    int32_t g_weight, h_weight, bound;
    int32_t depth_mask; /* under an automaton, the high half of each depth is its state */
} Shape;

/* Calls `loop` with the shape's number of columns, as a constant if it is a usual one, and
 * then the other arguments. */
#define WITH_COLUMNS(shape, loop, ...)              \
    ((shape)->columns == 1   ? loop(1, __VA_ARGS__) \
     : (shape)->columns == 2 ? loop(2, __VA_ARGS__) \
     : (shape)->columns == 3 ? loop(3, __VA_ARGS__) \
                             : loop((shape)->columns, __VA_ARGS__))

/* The same move, made on a run of parents that all have their blank in one cell. */
typedef struct {
    Lanes from, to;
    size_t count;
    int blank, target;
} Slide;

/* A run of scored children, of which those within the bound are wanted. */
typedef struct {
    Lanes from, to;
    const int32_t *estimates;
    size_t count;
} Filter;

typedef struct {
    void (*slide)(const Shape *shape, const Slide *slide);
    /* Returns how many it kept, and lowers `least_beyond` to the least f among the others. */
    size_t (*filter)(const Shape *shape, const Filter *filter, int32_t *least_beyond);
    bool (*contains)(const uint64_t *words, size_t count, uint64_t wanted);
} Kernel;

extern const Kernel kernel_portable, kernel_avx2, kernel_avx512;

static inline const Kernel *kernel_for(psolve_isa isa)
{
#ifdef __x86_64__
    if (isa != PSOLVE_PORTABLE)
        return isa == PSOLVE_AVX2 ? &kernel_avx2 : &kernel_avx512;
#endif
    (void)isa;
    return &kernel_portable;
}

#endif
