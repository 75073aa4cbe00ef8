#include "base/machine.h"

#include "base/names.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

#define ISA_NAMES "portable|avx2|avx512"

double machine_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

struct timespec time_from_now(double seconds)
{
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    long nanoseconds = time.tv_nsec + (long)(seconds * 1e9);
    return (struct timespec){time.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
}

int machine_cores(void)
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

size_t machine_available_memory(void)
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

static psolve_isa processor_isa(void)
{
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2"))
        return PSOLVE_PORTABLE;
    bool avx512 = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                  __builtin_cpu_supports("avx512vl");
    return avx512 ? PSOLVE_AVX512 : PSOLVE_AVX2;
#else
    return PSOLVE_PORTABLE;
#endif
}

psolve_isa machine_isa(void)
{
    psolve_isa best = processor_isa();
    const char *name = getenv("PSOLVE_ISA");
    int cap = name ? choice_index(ISA_NAMES, name) : -1;
    return cap >= 0 && cap < (int)best ? (psolve_isa)cap : best;
}

bool machine_check_environment(Error *error)
{
    const char *name = getenv("PSOLVE_ISA");
    if (name && *name && choice_index(ISA_NAMES, name) < 0)
        return fail(error, "PSOLVE_ISA is '%s'; it can be portable, avx2 or avx512", name);
    return true;
}

void machine_describe(char *text, size_t size)
{
    struct utsname system;
    uname(&system);
    char model[128];
    bool named = read_field("/proc/cpuinfo", "model name", model, sizeof model);
    int cores = machine_cores();
    snprintf(text, size, "%s, %d core%s", named ? model : system.machine, cores,
             cores == 1 ? "" : "s");
}
