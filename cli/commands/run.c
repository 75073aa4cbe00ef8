/* psolve run: the experiment of a config. */
#include "commands/commands.h"
#include "commands/experiment.h"
#include "support/console.h"

static int run(const Arguments *arguments)
{
    Error error;
    Arena arena = {0};
    PlanRequest request;
    bool ready = run_flags_request(arguments, &arena, &request, &error);
    request.path = arguments->operands[0];
    int status = ready ? experiment_conduct(arguments, &request, (RunOptions){execute})
                       : console_refuse(&error);
    arena_free(&arena);
    return status;
}

const Command run_command = {
    "run", "CONFIG.yaml", "Run the experiment that a config describes", 1, 1, run_flags, run,
};
