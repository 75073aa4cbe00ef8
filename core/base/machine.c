#include "base/machine.h"

#include "base/names.h"
#include "base/platform.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/utsname.h>
#include <time.h>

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
    bool named = platform_processor_name(model, sizeof model);
    int cores = platform_cores();
    snprintf(text, size, "%s, %d core%s", named ? model : system.machine, cores,
             cores == 1 ? "" : "s");
}
