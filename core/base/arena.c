#include "base/arena.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK_BYTES = 32 << 10 };

typedef struct Chunk {
    struct Chunk *next;
    size_t used, size;
    uint64_t data[];
} Chunk;

void *arena_allocate(Arena *arena, size_t bytes)
{
    bytes = (bytes + 7) / 8 * 8;
    Chunk *chunk = arena->chunks;
    if (!chunk || chunk->size - chunk->used < bytes) {
        bool large = bytes > CHUNK_BYTES / 4;
        size_t size = large ? bytes : CHUNK_BYTES;
        chunk = calloc(1, sizeof *chunk + size);
        if (!chunk)
            return NULL;
        chunk->size = size;
        /* A large item goes second, so that the chunk in use can still be filled. */
        Chunk **link = large && arena->chunks ? &arena->chunks->next : &arena->chunks;
        chunk->next = *link;
        *link = chunk;
    }
    chunk->used += bytes;
    return (char *)chunk->data + chunk->used - bytes;
}

void *arena_copy(Arena *arena, const void *source, size_t bytes)
{
    void *copy = arena_allocate(arena, bytes);
    return copy && bytes ? memcpy(copy, source, bytes) : copy;
}

char *arena_text(Arena *arena, const char *text, size_t length)
{
    char *copy = arena_allocate(arena, length + 1);
    return copy && length ? memcpy(copy, text, length) : copy;
}

char *arena_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);

    char *text = arena_allocate(arena, size);
    if (text) {
        va_start(arguments, format);
        vsnprintf(text, size, format, arguments);
        va_end(arguments);
    }
    return text;
}

void *arena_extend(Arena *arena, void *items, size_t count, size_t item_size)
{
    if (count & (count - 1)) /* capacities are powers of two */
        return items;
    void *larger = arena_allocate(arena, (count ? 2 * count : 1) * item_size);
    return larger && count ? memcpy(larger, items, count * item_size) : larger;
}

void arena_free(Arena *arena)
{
    while (arena->chunks) {
        Chunk *next = arena->chunks->next;
        free(arena->chunks);
        arena->chunks = next;
    }
}
