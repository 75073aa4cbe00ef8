/* psolve-mpi: `psolve run` on the ranks of an MPI job. Rank 0 runs the command as psolve would. The
 * others wait until it has accepted the config, read it too, and then do as they are told. */
#include "base/hash.h"
#include "base/machine.h"
#include "console.h"
#include "experiment.h"
#include "rank.h"

#include <mpi.h>
#include <signal.h>

typedef struct {
    bool goes_ahead, keeps_history, keeps_checkpoints, resumes;
    uint64_t identity;
} Briefing;

static Briefing briefing;
static bool has_briefed;

static void brief(void)
{
    MPI_Bcast(&briefing, sizeof briefing, MPI_BYTE, COORDINATOR, MPI_COMM_WORLD);
    has_briefed = true;
}

static uint64_t identity_of(const Plan *plan)
{
    uint64_t hash = hash_text(0, plan->hash);
    for (size_t i = 0; i < plan->catalog.plugin_count; i++)
        hash = hash_text(hash, plan->catalog.plugins[i]->hash);
    return hash;
}

/* MPI ends here, because a report runs other programs, which is not safe while it lasts. */
static bool execute_on_ranks(const Execution *execution, Error *error)
{
    Coordinator coordinator = {execution, error};
    briefing = (Briefing){true, execution->keeps_history, execution->keeping.results_path != NULL,
                          execution->keeping.resumes, identity_of(execution->plan)};
    brief();
    coordinator_open(&coordinator);
    rank_run(execution, &coordinator);
    coordinator_close(&coordinator);
    MPI_Finalize();
    return !coordinator.failed;
}

static int follow(const Arguments *arguments, PlanRequest *request)
{
    Plan plan;
    Error error;
    request->remarks = (Remarks){0}; /* rank 0 has made them */
    if (!console_take_standard_output(&error) || !plan_read(&plan, request, &error) ||
        (identity_of(&plan) != briefing.identity &&
         !fail(&error, "its config, boards or plugins are not those of rank 0")))
        post_abort(&error);
    plan.catalog.remarks = console_remarks;
    rank_run(&(Execution){.plan = &plan,
                          .keeping = {briefing.keeps_checkpoints ? argument(arguments, "--output")
                                                                 : NULL,
                                      briefing.resumes},
                          .keeps_history = briefing.keeps_history,
                          .monitor = experiment_watch_signals(true)},
             NULL);
    plan_free(&plan);
    MPI_Finalize();
    return EXIT_ANSWERED;
}

static int run(const Arguments *arguments)
{
    Error error;
    Arena arena = {0};
    PlanRequest request;
    bool ready = machine_check_environment(&error) &&
                 experiment_request(arguments, &arena, &request, &error) &&
                 (strcmp(arguments->operands[0], "-") != 0 ||
                  fail(&error, "every rank reads the config, so it must be a file"));
    request.path = arguments->operands[0];
    request.in_process = true;
    if (!ready && briefing.goes_ahead)
        post_abort(&error);
    if (ready && !briefing.goes_ahead && argument(arguments, "--jobs"))
        remark(console_remarks, "note", (Place){0},
               "--jobs is left out: each rank does one search at a time");
    int status = !ready ? console_refuse(&error)
                 : briefing.goes_ahead
                     ? follow(arguments, &request)
                     : experiment_conduct(arguments, &request, (Manner){execute_on_ranks});
    arena_free(&arena);
    return status;
}

static const Command command = {
    "run",
    "CONFIG.yaml",
    "Run an experiment on MPI ranks, as: mpirun -n N psolve-mpi CONFIG.yaml",
    1,
    1,
    experiment_flags,
    run,
};

int main(int count, char **words)
{
    int threading, status = EXIT_ANSWERED;
    MPI_Init_thread(&count, &words, MPI_THREAD_FUNNELED, &threading);
    signal(SIGPIPE, SIG_IGN);
    int skipped = count > 1 && strcmp(words[1], "run") == 0 ? 2 : 1;
    if (post_own_rank() != COORDINATOR)
        brief();
    if (!has_briefed && count == 2 && strcmp(words[1], "--version") == 0)
        puts("psolve-mpi " PSOLVE_VERSION);
    else if (!has_briefed || briefing.goes_ahead)
        status = command_run(&command, count - skipped, words + skipped);
    if (!has_briefed)
        brief();
    if (!briefing.goes_ahead)
        MPI_Finalize();
    return status;
}
