/* A descriptor that ends after `estimate`, as an older psolve's might. What follows it is no part
 * of it, and would crash the host if it were read. */
#include <psolve/heuristic.h>
#include <string.h>

static double estimate(const psolve_puzzle *puzzle, const psolve_tile *tiles, const void *self)
{
    return 7;
}

PSOLVE_EXPORT const psolve_plugin *psolve_plugin_entry(void);

const psolve_plugin *psolve_plugin_entry(void)
{
    static psolve_heuristic descriptor = {
        {offsetof(psolve_heuristic, self_size), 1, PSOLVE_KIND_HEURISTIC}, .estimate = estimate};
    memset((char *)&descriptor + descriptor.plugin.size, 0xEE,
           sizeof descriptor - descriptor.plugin.size);
    return &descriptor.plugin;
}
