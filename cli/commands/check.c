/* psolve check: a plugin's test suite, and a teacher's grader. */
#include "check/check.h"
#include "base/json.h"
#include "base/quantity.h"
#include "base/text.h"
#include "commands/commands.h"
#include "commands/cost_flag.h"
#include "config/choices.h"
#include "output/check_report.h"
#include "output/options.h"
#include "support/console.h"
#include "support/installation.h"

#include <string.h>
#include <unistd.h>

typedef struct {
    Arena arena;
    Catalog catalog;
    Checker checker;
    Sheet sheet;
    size_t failures;
} CheckCommand;

static bool read_requirements(const Arguments *arguments, Checker *checker, Error *error)
{
    for (const Given *flag = arguments->flags; flag < arguments->flags + arguments->flag_count;
         flag++) {
        for (const char *list = flag->value; strcmp(flag->name, "--require") == 0 && *list;) {
            Name name;
            int length = (int)strcspn(list, ","), property;
            snprintf(name.text, sizeof name.text, "%.*s", length, list);
            if (!argument_choice(
                    &(Arguments){.flags = &(Given){flag->name, name.text}, .flag_count = 1},
                    flag->name, PROPERTY_NAMES, &property, error))
                return false;
            checker->required |= 1U << property;
            list += length + (list[length] == ',');
        }
    }
    return true;
}

/* Comparisons are with the bundled plugins, whatever other files are called. */
static bool find_baseline(CheckCommand *command, Error *error)
{
    Checker *checker = &command->checker;
    checker->request.default_plugins[0] = BUNDLED "astar";
    checker->request.default_plugins[1] = BUNDLED "manhattan";
    checker->solver = BUNDLED "idastar";
    Choices choices = {0};
    bool found = choices_read(&choices, &(Value){.text = checker->request.default_plugins[1]},
                              PSOLVE_KIND_HEURISTIC, &command->catalog, "", error);
    checker->baseline = choices.items;
    return found;
}

static bool open_command(CheckCommand *command, const Arguments *arguments, Error *error)
{
    static const Column columns[] = {
        {"file", "file", COLUMN_TEXT},
        {"passed", "passed", COLUMN_TEXT},
        {"admissible", "admissible", COLUMN_TEXT},
        {"consistent", "consistent", COLUMN_TEXT},
        {"mean_estimate", "mean estimate", COLUMN_RATIO},
        {"mean_generated", "A\\* nodes", COLUMN_MEAN},
        {"message", "message", COLUMN_NOTE},
        {0},
    };
    Checker *checker = &command->checker;
    *checker = (Checker){.arena = &command->arena, .seconds = 30};
    const char *limit = argument(arguments, "--time-limit");
    int format = FORMAT_TABLE;
    if (limit && !(parse_seconds(limit, &checker->seconds) && checker->seconds > 0))
        return fail(error, "--time-limit must be a time such as 10s or 5m, not '%.60s'", limit);
    if (!argument_format(arguments, &format, error) ||
        !read_requirements(arguments, checker, error) ||
        !argument_move_cost(arguments, &command->arena, &checker->settings, error) ||
        !argument_puzzle(arguments, &command->arena, &checker->size, &checker->goal, error) ||
        !cost_check(&checker->settings.move_cost,
                    checker->size.width ? checker->size : (Size){3, 3}, (Place){0}, error) ||
        !installation_request(arguments, &command->arena, &checker->request, error))
        return false;
    command->catalog = (Catalog){.arena = &command->arena,
                                 .isolation = {checker->request.in_process, checker->seconds},
                                 .remarks = console_remarks};
    command->sheet = (Sheet){.stream = console_take_standard_output(error),
                             .format = (Format)format,
                             .columns = columns};
    if (command->sheet.stream)
        begin_for_excel(command->sheet.stream, argument(arguments, "--excel"));
    return command->sheet.stream &&
           installation_open_catalog(arguments, &command->catalog, error) &&
           find_baseline(command, error);
}

/* An operand is a name, a file, or a map of a name and options as in a config. */
static const Value *read_operand(CheckCommand *command, const char *operand, Error *error)
{
    Arena *arena = &command->arena;
    if (operand[0] == '{')
        return document_parse(operand, (Place){0}, arena, error);
    bool is_file = strchr(operand, '/') || text_ends_with(operand, ".so");
    if (is_file && access(operand, F_OK) != 0) {
        error_set(error, (Place){0}, "no file is named %s", operand);
        return NULL;
    }
    if (!is_file && !catalog_has(&command->catalog, operand) &&
        !catalog_find(&command->catalog, operand, "", 0, (Place){0}, error))
        return NULL;
    const char *text =
        arena_format(arena, "%s%s", is_file && !strchr(operand, '/') ? "./" : "", operand);
    const Value *value = text ? arena_copy(arena, &(Value){.text = text}, sizeof *value) : NULL;
    if (!value)
        fail_memory(error);
    return value;
}

static bool show_report(CheckCommand *command, json_t *report, Error *error)
{
    Sheet *sheet = &command->sheet;
    command->failures += !member_flag(report, "passed");
    console_clear_progress();
    if (sheet->format == FORMAT_TABLE) {
        fputs(sheet->started ? "\n" : "", sheet->stream);
        print_check_report(sheet->stream, report, command->checker.baseline->label);
        sheet->started = true;
    } else {
        json_object_del(report, "aborted");
        if (sheet->format == FORMAT_CSV)
            json_object_del(report, "findings");
        if (!sheet_add(sheet, report))
            return fail_memory(error);
    }
    return console_check_stream(sheet->stream, "standard output", error);
}

static bool check_operand(CheckCommand *command, const char *operand, const Value *value,
                          Error *error)
{
    Choices choices = {0};
    console_progress("checking %s", operand);
    bool loaded = choices_read(&choices, value, 0, &command->catalog, "", error),
         checked = loaded || !error->out_of_memory;
    for (size_t i = 0; checked && i < (loaded ? choices.count : 1); i++) {
        json_t *report = check_plugin(
            &command->checker, loaded && value->type == MAP ? choices.items[i].label : operand,
            loaded ? &choices.items[i] : NULL, error);
        checked = report && show_report(command, report, error);
        json_decref(report);
    }
    return checked;
}

static int check(const Arguments *arguments)
{
    CheckCommand command = {0};
    Error error;
    bool valid = open_command(&command, arguments, &error);
    for (int pass = 0; pass < 2; pass++) { /* every operand is read before any is checked */
        for (size_t i = 0; valid && i < arguments->operand_count; i++) {
            const Value *value = read_operand(&command, arguments->operands[i], &error);
            valid = value &&
                    (pass == 0 || check_operand(&command, arguments->operands[i], value, &error));
        }
    }
    if (command.sheet.stream)
        fclose(command.sheet.stream);
    arena_free(&command.arena);
    return !valid ? console_refuse(&error) : command.failures ? EXIT_UNANSWERED : EXIT_ANSWERED;
}

static const Flag flags[] = {
    {"--require", "PROPERTY", "Fail without it, claimed or not: admissible, optimal, ..."},
    {"--size", "WxH", "Test on this size only; from 4x3 up, on a sample"},
    {"--goal", "GOAL", "Test with this goal only"},
    {"--set", "move_cost=COST", "Test under this cost only"},
    {"--time-limit", "TIME", "For each plugin (default 30s)"},
    {"--format", "FORMAT", "table (default), markdown, csv or jsonl"},
    {"--excel", NULL, "CSV with a byte-order mark, so that Excel keeps accents"},
    {"--plugin-path", "DIR", "Look for plugins here first"},
    {"--in-process", NULL, "Use no child processes, for gdb and valgrind"},
    {0},
};

const Command check_command = {
    "check", "NAME|FILE.so...", "Test plugins and their claims", 1, SIZE_MAX, flags, check,
};
