/* What the machine offers: a clock and instruction sets. */
#ifndef BASE_MACHINE_H
#define BASE_MACHINE_H

#include "base/error.h"

#include <psolve/block.h>
#include <time.h>

/* Seconds on a clock that never goes back and that all processes share. */
double machine_now(void);

/* A moment for pthread_cond_timedwait, less than a second away. */
struct timespec time_from_now(double seconds);

/* The best instruction set of the processor, capped by PSOLVE_ISA. */
psolve_isa machine_isa(void);

/* Fails if PSOLVE_ISA has a value that machine_isa would ignore. */
bool machine_check_environment(Error *error);

/* As "AMD EPYC, 2 cores". */
void machine_describe(char *text, size_t size);

#endif
