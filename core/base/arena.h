/* Memory for many small things that all die together, such as everything read from a config. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include "base/error.h"

#include <stddef.h>

/* Starts as {0}. Every function returns NULL when memory runs out. */
typedef struct {
    struct Chunk *chunks;
} Arena;

/* Zeroed, and aligned for any pointer or number. */
void *arena_allocate(Arena *arena, size_t bytes);
void *arena_copy(Arena *arena, const void *source, size_t bytes);
char *arena_text(Arena *arena, const char *text, size_t length);
PRINTF_LIKE(2) char *arena_format(Arena *arena, const char *format, ...);

/* Returns `items`, or a copy of it, with room for one more. The array must have been built by this
 * function alone, from NULL, so that its capacity follows from its count. */
void *arena_extend(Arena *arena, void *items, size_t count, size_t item_size);

void arena_free(Arena *arena);

#endif
