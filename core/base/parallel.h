/* A loop whose turns are shared among threads. */
#ifndef BASE_PARALLEL_H
#define BASE_PARALLEL_H

#include <stddef.h>

enum { MAX_THREADS = 1024 };

/* Calls `work` once for each index below `count`, in any order. This thread is one of the
 * `threads`, and does it all if no other can be started. */
void parallel_for(int threads, size_t count, void (*work)(size_t index, void *context),
                  void *context);

#endif
