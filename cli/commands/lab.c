/* psolve lab: hands over to the program of cli/lab/, which is built only with libmicrohttpd. */
#include "commands/commands.h"
#include "support/console.h"
#include "support/installation.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static int start(const Arguments *arguments)
{
    Arena arena = {0};
    Error error;
    const char *program = arena_format(&arena, "%s/libexec/psolve-lab", installation_prefix());
    const char **words = arena_allocate(&arena, (2 * arguments->flag_count + 4) * sizeof *words);
    fail_memory(&error);
    if (program && words) {
        size_t count = 0;
        words[count++] = program;
        for (const Given *flag = arguments->flags; flag < arguments->flags + arguments->flag_count;
             flag++) {
            words[count++] = flag->name;
            if (strcmp(flag->name, "--no-open") != 0)
                words[count++] = flag->value;
        }
        words[count++] = "--";
        words[count] = arguments->operands[0];
        execv(program, (char *const *)words);
        if (errno == ENOENT)
            error_set(&error, (Place){0},
                      "this psolve was built without the lab, which needs libmicrohttpd; install "
                      "libmicrohttpd-dev and build again, as `scripts/run lab` does");
        else
            error_set(&error, (Place){0}, "cannot run %s: %s", program, strerror(errno));
    }
    arena_free(&arena);
    return console_refuse(&error);
}

static const Flag flags[] = {
    {"--port", "N", "Listen on this port (default 0: any that is free)"},
    {"--no-open", NULL, "Only print the address, and open no browser"},
    {"--plugin-path", "DIR", "Offer the plugins here too, C sources among them"},
    {0},
};

const Command lab_command = {
    "lab", "[CONFIG.yaml]", "Set up an experiment and watch it, in a browser", 0, 1, flags, start,
};
