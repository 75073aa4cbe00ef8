#include "results/origin.h"

#include "base/json.h"

#include <string.h>

bool origin_check(const Plan *plan, const json_t *stored, Place place, Error *error)
{
    const char *experiment = member_text(stored, "experiment"),
               *version = member_text(stored, "version");
    if (!experiment || strcmp(experiment, plan->hash) != 0 ||
        (size_t)member_integer(stored, "index") >= plan_job_count(plan))
        return fail_at(error, place,
                       "this is from a different experiment: its boards, runs or settings are not "
                       "this config's, and only limits and threads may change");
    const char *name;
    json_t *hash;
    json_object_foreach (json_object_get(stored, "plugins"), name, hash) {
        bool known = false;
        for (size_t i = 0; i < plan->catalog.plugin_count; i++) {
            const Plugin *plugin = plan->catalog.plugins[i];
            bool upgraded = plugin->bundled && version && strcmp(version, PSOLVE_VERSION) != 0;
            known |= strcmp(plugin->name, name) == 0 &&
                     (upgraded ||
                      (json_is_string(hash) && strcmp(plugin->hash, json_string_value(hash)) == 0));
        }
        if (!known)
            return fail_at(
                error, place,
                "the plugin '%s' has changed since this was made; restore it, or start again",
                name);
    }
    return true;
}
