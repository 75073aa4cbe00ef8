/* Structs that a plugin makes for a call, and that start with their size. An older plugin's is
 * shorter than the host's, so the host works on a copy. */
#ifndef PLUGIN_SIZED_H
#define PLUGIN_SIZED_H

#include <psolve/block.h>
#include <psolve/subsearch.h>
#include <string.h>

#define END_OF(type, field) (offsetof(type, field) + sizeof(((type *)0)->field))
#define FIRST_SURVEY_SIZE END_OF(psolve_survey, next_bound)
#define FIRST_SUBSEARCH_SIZE END_OF(psolve_subsearch, lower_bound)

/* Copies as much as the plugin has into `own`, which is zero, and returns how much may be copied
 * back. Level 1 let `size` be anything, so one that no level has stands for `first_size`. */
static inline size_t sized_copy_in(void *own, size_t own_size, const void *given, size_t first_size)
{
    size_t size;
    memcpy(&size, given, sizeof size);
    if (size < first_size || size > own_size)
        size = first_size;
    memcpy(own, given, size);
    return size;
}

#endif
