/* A heuristic that goes wrong in a chosen way, on boards that have tile 8 in their first cell. */
#include <math.h>
#include <psolve/heuristic.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    NULL_POINTER,
    OVERFLOW,
    LOOP,
    EXIT,
    VANISH,
    KILLED,
    PRINT,
    NOT_A_NUMBER,
    NEGATIVE,
    INFINITE,
    SLOW,
    SETUP_CRASH,
    SETUP_LOOP,
    SETUP_MEMORY,
    FICKLE
};

static const psolve_option options[] = {
    {"fault", PSOLVE_CHOICE, 0, "null",
     .choices =
         "null|overflow|loop|exit|vanish|killed|print|nan|negative|infinite|slow|setup-crash|"
         "setup-loop|setup-memory|fickle"},
    {0},
};

static int *volatile nowhere;
static volatile bool for_ever = true;

static int recurse(int depth)
{
    volatile int frame[64] = {depth};
    return for_ever ? recurse(depth + 1) + frame[0] : 0;
}

static double estimate(const psolve_puzzle *puzzle, const psolve_tile *tiles, const void *self)
{
    static int calls;
    int fault = *(const int *)self;
    if (fault == SLOW)
        usleep(2000);
    if (tiles[0] != 8)
        return 0;
    switch (fault) {
    case NULL_POINTER:
        return *nowhere;
    case OVERFLOW:
        return recurse(0);
    case LOOP:
        while (for_ever)
            continue;
        return 0;
    case EXIT:
        exit(0);
    case VANISH:
        _exit(7);
    case KILLED:
        return raise(SIGKILL);
    case PRINT:
        return printf("{\"debugging\": true}\n") < 0;
    case NOT_A_NUMBER:
        return NAN;
    case FICKLE:
        return ++calls % 7 == 0;
    default:
        return fault == NEGATIVE ? -1 : fault == INFINITE ? INFINITY : 0;
    }
}

static bool prepare(psolve_setup *setup, void *self)
{
    int fault = *(const int *)self;
    while (fault == SETUP_LOOP && for_ever)
        continue;
    if (fault == SETUP_MEMORY)
        return psolve_setup_allocate(setup, (size_t)1 << 50) != NULL;
    return fault != SETUP_CRASH || *nowhere;
}

PSOLVE_HEURISTIC(.summary = "Goes wrong", .estimate = estimate, .self_size = sizeof(int),
                 .options = options, .prepare = prepare);
