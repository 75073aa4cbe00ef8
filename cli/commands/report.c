/* psolve report: pictures of results that are already made, from one file or from shards. */
#include "report/report.h"
#include "commands/commands.h"
#include "results/stored.h"
#include "support/console.h"
#include "support/installation.h"

#include <errno.h>
#include <string.h>

static bool add_record(json_t *record, Place place, void *results, Error *error)
{
    return results_add(results, record, place, error);
}

static bool read_file(const char *path, Results *results, Error *error)
{
    bool is_input = strcmp(path, "-") == 0;
    StoredReader reader = {is_input ? stdin : fopen(path, "re"), is_input ? "standard input" : path,
                           console_remarks, add_record, results};
    if (!reader.stream)
        return fail_at(error, (Place){.file = path}, "cannot be read: %s", strerror(errno));
    bool valid = stored_read(&reader, error);
    fclose(reader.stream);
    return valid;
}

static int make_report(const Arguments *arguments)
{
    Error error;
    ReservedPaths reserved = {0};
    PlanRequest request;
    Report report = {argument(arguments, "--output"), argument(arguments, "--plot")};
    bool ready = (report_is_wanted(&report) ||
                  fail(&error, "say what to write: --output FILE.html, or --plot FILE.svg")) &&
                 installation_request(arguments, &reserved.arena, &request, &error);
    for (size_t i = 0; ready && i < arguments->operand_count; i++)
        ready = destination_note_input(&reserved, arguments->operands[i], &error);
    ready = ready && report_check(&report, &reserved, &error);
    for (size_t i = 0; ready && i < arguments->operand_count; i++)
        ready = read_file(arguments->operands[i], &report.results, &error);
    ready = ready && (report.results.count > 0 || fail(&error, "there are no records to report"));

    int status = ready ? EXIT_ANSWERED : console_refuse(&error);
    if (ready && !report_write(&report, &reserved, &request, &error)) {
        console_refuse(&error);
        status = EXIT_UNANSWERED;
    } else if (ready && results_gaps(&report.results).text[0]) {
        remark(console_remarks, "warning", (Place){0}, "%s", results_gaps(&report.results).text);
    }
    results_close(&report.results);
    arena_free(&reserved.arena);
    return status;
}

static const Flag flags[] = {
    {"--output", "FILE", "Write the report here, as .html"},
    {"--plot", "FILE", "Write the plots as .svg, .png or .pdf"},
    {"--plugin-path", "DIR", "Look for plugins here first, to run small searches again"},
    {0},
};

const Command report_command = {
    "report",    "RESULTS.jsonl...", "Make a report or plots of stored results, merging shards",
    1,           SIZE_MAX,           flags,
    make_report,
};
