#include "support/progress.h"

#include "base/quantity.h"
#include "support/console.h"

StringBuilder progress_line(const Activity *activity, const Plan *plan, size_t done, size_t total)
{
    StringBuilder line = {0};
    uint64_t generated = activity->monitor->generated;
    string_append(&line, "[%zu/%zu] %s", done + 1, total, format_seconds(activity->seconds).text);
    if (activity->monitor->best >= 0)
        string_append(&line, ", best so far %.10g", activity->monitor->best);
    double built = activity->monitor->built, forecast = activity->monitor->forecast;
    if (activity->phase == PHASE_SETUP && built >= 0)
        string_append(&line, ", building a table [%-20.*s] %.0f%%", (int)(20 * built),
                      "####################", 100 * built);
    else if (activity->phase == PHASE_SETUP)
        string_append(&line, ", setting up");
    if (activity->phase == PHASE_SEARCH && activity->monitor->bound >= 0)
        string_append(&line, ", bound %g", activity->monitor->bound);
    if (activity->phase == PHASE_SEARCH && activity->seconds > 0.05 && generated > 0) {
        double rate = (double)generated / activity->seconds;
        string_append(&line, ", %.3g M nodes/s", rate / 1e6);
        if (forecast > (double)generated)
            string_append(&line, ", about %s left at this bound",
                          format_seconds((forecast - (double)generated) / rate).text);
        else
            string_append(&line, ", %s nodes", format_count(generated).text);
    }
    string_append(&line, ": %s", plan_run_of(plan, activity->job)->label);
    return line;
}

void progress_show(const Activity *activity, const Plan *plan, size_t done, size_t total)
{
    console_progress("%s", progress_line(activity, plan, done, total).text);
}
