#include "check/findings.h"

#include "experiment/execution.h"
#include "experiment/record.h"

#include <stdarg.h>
#include <stdlib.h>

static json_t *finding_of(const json_t *report, Property property)
{
    return json_object_get(json_object_get(report, "findings"),
                           choice_name(PROPERTY_NAMES, (int)property).text);
}

bool finding_begin(json_t *report, Property property, bool claimed)
{
    json_t *finding = finding_of(report, property);
    if (finding) /* a claim about one puzzle is enough */
        return !claimed || member_set(finding, "claimed", json_true());
    return member_set(json_object_get(report, "findings"),
                      choice_name(PROPERTY_NAMES, (int)property).text,
                      json_pack("{s:b, s:b}", "holds", true, "claimed", claimed));
}

json_t *finding_refute(json_t *report, Property property, int distance, const char *format, ...)
{
    json_t *finding = finding_of(report, property);
    if (finding && !member_flag(finding, "holds") &&
        member_integer(finding, "distance") <= distance)
        return json_null();
    va_list arguments;
    va_start(arguments, format);
    json_t *detail = json_vsprintf(format, arguments);
    va_end(arguments);
    bool noted = member_set(finding, "detail", detail) &&
                 member_set(finding, "holds", json_false()) &&
                 member_set(finding, "distance", json_integer(distance)) &&
                 member_set(finding, "boards", json_array());
    return noted ? finding : NULL;
}

bool finding_show(json_t *finding, Board board, const char *format, ...)
{
    if (!json_is_object(finding))
        return finding != NULL;
    va_list arguments;
    va_start(arguments, format);
    char *text = board_text(board);
    json_t *picture =
        json_pack("{s:o, s:s}", "caption", json_vsprintf(format, arguments), "board", text);
    va_end(arguments);
    free(text);
    return json_array_append_new(json_object_get(finding, "boards"), picture) == 0;
}

bool report_abort(json_t *report, const char *reason)
{
    return member_text(report, "message") || member_set(report, "message", json_printable(reason));
}

json_t *choice_for_config(const Choice *choice)
{
    json_t *object = choice_to_json(choice);
    bool named = member_set(object, "name", json_string(choice->plugin->path));
    for (int i = 0; named && i < choice->plugin->option_count; i++) {
        const psolve_option *option = &choice->plugin->options[i];
        for (int j = 0;
             named && option->type == PSOLVE_HEURISTICS && j < choice->values[i].heuristics.count;
             j++)
            named =
                json_array_set_new(json_object_get(object, option->name), (size_t)j,
                                   choice_for_config(&choice->values[i].heuristics.items[j])) == 0;
    }
    if (!named)
        json_decref(object);
    return named ? object : NULL;
}

typedef struct {
    Recorder recorder;
    Monitor monitor;
    RecordTaker *take;
    void *context;
} Trial;

static bool take_outcome(size_t job, const Outcome *outcome, void *context, Error *error)
{
    Trial *trial = context;
    if (trial->monitor.interrupt)
        return true;
    json_t *record = record_make(&trial->recorder, job, outcome);
    if (!record)
        return fail_memory(error);
    trial->monitor.interrupt = !trial->take(record, outcome->lost, trial->context);
    json_decref(record);
    return true;
}

bool run_experiment(const Checker *checker, json_t *config, RecordTaker *take, void *context,
                    Error *error)
{
    Plan plan = {0};
    Trial trial = {.recorder.plan = &plan, .take = take, .context = context};
    PlanRequest request = checker->request;
    bool limited = member_set(config, "setup_time_limit", json_real(checker->seconds));
    char *text = limited ? json_dumps(config, JSON_STYLE) : NULL; /* JSON is YAML */
    request.text = text;
    request.path = "psolve check";
    request.remarks = (Remarks){0};
    bool done = (text || fail_memory(error)) && plan_read(&plan, &request, error) &&
                execute(&(Execution){.plan = &plan,
                                     .jobs = 1,
                                     .in_process = request.in_process,
                                     .monitor = &trial.monitor,
                                     .take = take_outcome,
                                     .context = &trial},
                        error);
    recorder_close(&trial.recorder);
    plan_free(&plan);
    free(text);
    json_decref(config);
    return done;
}
