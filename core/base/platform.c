#include "base/platform.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/sendfile.h>
#include <unistd.h>

/* ---- The machine ---- */

int platform_cores(void)
{
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) != 0)
        return (int)sysconf(_SC_NPROCESSORS_ONLN);
    return CPU_COUNT(&cores);
}

/* Copies the rest of the first line of a kernel file that contains `key`. */
static bool read_field(const char *path, const char *key, char *value, size_t size)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    char line[PATH_MAX];
    const char *found = NULL;
    while (!found && fgets(line, sizeof line, file))
        found = strstr(line, key);
    fclose(file);
    if (found) {
        found += strlen(key);
        found += strspn(found, " \t:");
        snprintf(value, size, "%.*s", (int)strcspn(found, "\n"), found);
    }
    return found != NULL;
}

/* SIZE_MAX if there is no such number. */
static size_t read_number(const char *path, const char *key, size_t unit)
{
    char value[64], *end;
    if (!read_field(path, key, value, sizeof value))
        return SIZE_MAX;
    size_t number = strtoull(value, &end, 10);
    return end == value ? SIZE_MAX : number * unit;
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* The tightest limit of this process's cgroup and of those above it. */
static size_t cgroup_limit(const char *key, const char *root, const char *file)
{
    char group[PATH_MAX / 2], path[PATH_MAX];
    size_t limit = SIZE_MAX;
    if (!read_field("/proc/self/cgroup", key, group, sizeof group))
        return limit;
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        *end = '\0';
        snprintf(path, sizeof path, "%s%s/%s", root, group, file);
        limit = least(limit, read_number(path, "", 1));
    }
    return limit;
}

size_t platform_available_memory(void)
{
    size_t bytes = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    bytes = least(bytes, read_number("/proc/meminfo", "MemAvailable", 1024));
    bytes = least(bytes, cgroup_limit("0::", "/sys/fs/cgroup", "memory.max"));
    bytes =
        least(bytes, cgroup_limit(":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes"));

    struct rlimit addresses;
    if (getrlimit(RLIMIT_AS, &addresses) == 0 && addresses.rlim_cur != RLIM_INFINITY) {
        size_t used = read_number("/proc/self/status", "VmSize", 1024);
        bytes = least(bytes, addresses.rlim_cur - (used < addresses.rlim_cur ? used : 0));
    }
    return bytes;
}

bool platform_processor_name(char *name, size_t size)
{
    return read_field("/proc/cpuinfo", "model name", name, size);
}

/* ---- Memory ---- */

void *platform_map(size_t size)
{
    char *start =
        mmap(NULL, size + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED)
        return NULL;
    size_t skipped = -(uintptr_t)start % HUGE_PAGE;
    if (skipped)
        munmap(start, skipped);
    munmap(start + skipped + size, HUGE_PAGE - skipped);
    platform_advise_huge_pages(start + skipped, size);
    return start + skipped;
}

void *platform_remap(void *memory, size_t size, size_t larger)
{
    void *moved = platform_map(larger);
    if (!moved || mremap(memory, size, larger, MREMAP_MAYMOVE | MREMAP_FIXED, moved) != MAP_FAILED)
        return moved;
    munmap(moved, larger);
    return NULL;
}

void platform_advise_huge_pages(void *memory, size_t size)
{
    madvise(memory, size, MADV_HUGEPAGE);
}

/* ---- This process ---- */

const char *platform_invocation(void)
{
    return program_invocation_name;
}

const char *platform_program_name(void)
{
    return program_invocation_short_name;
}

bool platform_program_path(char *path)
{
    return realpath("/proc/self/exe", path) != NULL;
}

void platform_die_with_parent(void)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

void platform_volunteer_for_oom_kill(void)
{
    FILE *score = fopen("/proc/self/oom_score_adj", "we");
    if (score) {
        fputs("900", score);
        fclose(score);
    }
}

/* ---- The C library ---- */

LoadFailure platform_load_failure(const char *path)
{
    const char *cause = dlerror();
    if (strncmp(cause, path, strlen(path)) == 0)
        cause += strlen(path) + strspn(cause + strlen(path), ": ");
    const char *symbol = strstr(cause, "undefined symbol: ");
    if (symbol)
        return (LoadFailure){LOAD_UNDEFINED_SYMBOL, symbol + strlen("undefined symbol: ")};
    bool is_malformed = strstr(cause, "invalid ELF header") || strstr(cause, "file too short") ||
                        strstr(cause, "ET_DYN") || strstr(cause, "executable") ||
                        strstr(cause, "cannot read file");
    return (LoadFailure){is_malformed ? LOAD_NOT_A_LIBRARY : LOAD_OTHER, cause};
}

const char *platform_library_copy(const char *path)
{
    static struct Copy {
        struct Copy *next;
        char path[32], original[PATH_MAX];
    } * copies;
    for (struct Copy *copy = copies; copy; copy = copy->next)
        if (strcmp(copy->original, path) == 0)
            return copy->path;

    struct Copy *copy = malloc(sizeof *copy);
    int from = open(path, O_RDONLY | O_CLOEXEC), to = memfd_create("plugin", MFD_CLOEXEC);
    ssize_t sent;
    while ((sent = sendfile(to, from, NULL, 1 << 30)) > 0)
        continue;
    close(from);
    if (!copy || sent < 0) {
        close(to);
        free(copy);
        return NULL;
    }
    snprintf(copy->path, sizeof copy->path, "/proc/self/fd/%d", to);
    snprintf(copy->original, sizeof copy->original, "%s", path);
    copy->next = copies;
    copies = copy;
    return copy->path;
}

int platform_compare_naturally(const char *a, const char *b)
{
    return strverscmp(a, b);
}
