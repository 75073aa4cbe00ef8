#include "plugin/cache.h"

#include "base/hash.h"
#include "base/path.h"
#include "base/platform.h"
#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

bool cache_folder(char folder[PATH_MAX])
{
    const char *own = getenv("PSOLVE_CACHE");
    if (own && *own)
        return snprintf(folder, PATH_MAX, "%s", own) < PATH_MAX - 64;
    return path_in_home(folder, "XDG_CACHE_HOME", ".cache", "psolve");
}

void cache_locate(CacheEntry *entry, const char *key, size_t bytes)
{
    char folder[PATH_MAX], name[17];
    *entry = (CacheEntry){key, bytes};
    hash_format(hash_text(0, key), name);
    if (cache_folder(folder))
        snprintf(entry->path, sizeof entry->path, "%s/%s" CACHE_SUFFIX, folder, name);
}

static CacheHeader header_for(const CacheEntry *entry, const void *table)
{
    CacheHeader header = {CACHE_MAGIC, CACHE_FORMAT, entry->bytes,
                          XXH3_64bits(table, entry->bytes)};
    snprintf(header.key, sizeof header.key, "%s", entry->key);
    return header;
}

const void *cache_map(const CacheEntry *entry, bool *damaged)
{
    size_t size = CACHE_HEADER_BYTES + entry->bytes;
    int descriptor = open(entry->path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    *damaged = descriptor >= 0;
    if (descriptor < 0)
        return NULL;
    bool whole = fstat(descriptor, &status) == 0 && (size_t)status.st_size == size;
    char *file = whole ? mmap(NULL, size, PROT_READ, MAP_SHARED, descriptor, 0) : MAP_FAILED;
    close(descriptor);
    if (file == MAP_FAILED) {
        *damaged = !whole;
        return NULL;
    }
    platform_advise_huge_pages(file, size);
    CacheHeader expected = header_for(entry, file + CACHE_HEADER_BYTES);
    *damaged = memcmp(file, &expected, sizeof expected) != 0;
    if (*damaged)
        munmap(file, size);
    return *damaged ? NULL : file + CACHE_HEADER_BYTES;
}

void cache_unmap(const void *table, size_t bytes)
{
    munmap((char *)table - CACHE_HEADER_BYTES, CACHE_HEADER_BYTES + bytes);
}

int cache_lock(const CacheEntry *entry, Error *error)
{
    if (!entry->path[0]) {
        error_set(error, (Place){0}, "neither PSOLVE_CACHE nor HOME is set");
        return -1;
    }
    char path[PATH_MAX + 8];
    snprintf(path, sizeof path, "%s.lock", entry->path);
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
    int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor < 0)
        error_set(error, (Place){0}, "cannot write to %s: %s", path, strerror(errno));
    else /* where locks do not work two may build at once, and the checksum still guards the result
          */
        flock(descriptor, LOCK_EX);
    return descriptor;
}

bool cache_store(const CacheEntry *entry, const void *table, Error *error)
{
    char part[PATH_MAX + 8];
    snprintf(part, sizeof part, "%s.part", entry->path);
    unlink(part); /* from a build that was killed */
    CacheHeader header = header_for(entry, table);
    int descriptor = open(part, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    bool written = descriptor >= 0 && write_all(descriptor, &header, sizeof header) &&
                   write_all(descriptor, table, entry->bytes);
    int cause = errno;
    if (descriptor >= 0 && close(descriptor) == 0 && written && rename(part, entry->path) == 0)
        return true;
    cause = written ? errno : cause;
    unlink(part);
    return fail(error, "cannot write to %s: %s", part, strerror(cause));
}

bool cache_read_header(const char *path, CacheHeader *header)
{
    FILE *file = fopen(path, "rbe");
    bool read = file && fread(header, sizeof *header, 1, file) == 1;
    if (file)
        fclose(file);
    header->key[sizeof header->key - 1] = '\0';
    return read && memcmp(header->magic, CACHE_MAGIC, sizeof CACHE_MAGIC) == 0 &&
           header->format == CACHE_FORMAT;
}
