/* Any text is a plan, or is refused with a reason. */
#include "fuzz.h"

#include "config/plan.h"

/* Files, plugins by path and whole layers of a puzzle are the machine's work, not the reader's. A
 * backslash could spell any of them. */
static bool stays_in_the_text(const char *text)
{
    return !strcasestr(text, "file") && !strcasestr(text, "plugin") && !strcasestr(text, ".so") &&
           !strcasestr(text, "all") && !strcasestr(text, "depth:") && !strchr(text, '\\');
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    char *text = clean_copy(bytes, count);
    if (text && stays_in_the_text(text)) {
        Plan plan;
        Error error = {0};
        PlanRequest request = {"input", text, .prefix = BUILD_FOLDER,
                               .default_plugins = {"astar", "manhattan"}, .in_process = true};
        if (!plan_read(&plan, &request, &error) && !error.text[0])
            abort();
        plan_free(&plan);
    }
    free(text);
    return 0;
}
