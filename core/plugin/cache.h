/* The files of the table cache. Each is a header of CACHE_HEADER_BYTES and then the table. */
#ifndef PLUGIN_CACHE_H
#define PLUGIN_CACHE_H

#include "base/error.h"

#include <limits.h>
#include <stddef.h>
#include <stdint.h>

#define CACHE_MAGIC "psolve table\n"
#define CACHE_SUFFIX ".table"
enum { CACHE_FORMAT = 1, CACHE_HEADER_BYTES = 4096 };

/* Little-endian. The checksum is the table's XXH3. */
typedef struct {
    char magic[16];
    uint64_t format, bytes, checksum;
    char key[CACHE_HEADER_BYTES - 40];
} CacheHeader;

_Static_assert(sizeof(CacheHeader) == CACHE_HEADER_BYTES && offsetof(CacheHeader, format) == 16 &&
                   offsetof(CacheHeader, bytes) == 24 && offsetof(CacheHeader, checksum) == 32 &&
                   offsetof(CacheHeader, key) == 40,
               "cached tables store this layout");

/* A table's place in the cache. */
typedef struct {
    const char *key;
    size_t bytes;
    char path[PATH_MAX]; /* empty if there is no cache folder */
} CacheEntry;

/* PSOLVE_CACHE, or else psolve in the user's cache folder. False if there is neither. */
bool cache_folder(char folder[PATH_MAX]);

void cache_locate(CacheEntry *entry, const char *key, size_t bytes);

/* Maps the table, after checking all of it. NULL if it is not there, and then `damaged` says
 * whether some other file is. */
const void *cache_map(const CacheEntry *entry, bool *damaged);
void cache_unmap(const void *table, size_t bytes);

/* Waits until no other process is building the table. Returns a descriptor to close, or -1. */
int cache_lock(const CacheEntry *entry, Error *error);

/* With the lock held. The file appears whole or not at all. */
bool cache_store(const CacheEntry *entry, const void *table, Error *error);

/* False unless the file starts with a header of this format. */
bool cache_read_header(const char *path, CacheHeader *header);

#endif
