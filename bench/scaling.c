/* A model of IDA* on many ranks, for a board that is too hard to solve here.
 *
 * The real strategy makes its real passes, but a stand-in for the pool does only a sample of each
 * pass's tasks, and answers the rest with copies. That gives the time that the owner spends alone,
 * and the spread of the tasks' times. Ranks are then simulated: each takes the next task when it is
 * free, and draws its time from the sample. The goal is put half way through the last pass. */
#include "bench.h"

#include "base/machine.h"
#include "base/quantity.h"
#include "base/random.h"
#include "config/settings.h"
#include "puzzle/puzzle.h"

#include "../plugins/idastar/task.h"
#include "search/solve.h"

#include <math.h>
#include <stdlib.h>

enum { SAMPLING_SECONDS = 40, MOST_SAMPLES = 20000, SIZES = 3 };

static const int rank_counts[SIZES] = {1, 64, 1024};

static struct {
    const struct psolve_search_calls *real;
    void (*run)(psolve_search *search);
    Monitor monitor;
    Random random;
    double round_trip, shortest;
    double alone_since, seconds[SIZES];

    size_t sample_count;
    double durations[MOST_SAMPLES];
    Tally tallies[MOST_SAMPLES];
} model;

/* When the first `needed` tasks are all done. */
static double simulate(size_t needed, int ranks)
{
    double free_at[1024] = {0}, end = 0;
    for (size_t task = 0; task < needed; task++) {
        int first = 0;
        for (int rank = 1; rank < ranks; rank++)
            first = free_at[rank] < free_at[first] ? rank : first;
        free_at[first] += model.durations[random_below(&model.random, model.sample_count)] +
                          (first ? model.round_trip : 0);
        end = fmax(end, free_at[first]);
    }
    return end;
}

static bool keep_tally(psolve_search *search, size_t index, const void *result, void *tally)
{
    (void)search, (void)index;
    *(Tally *)tally = *(const Tally *)result;
    ((Tally *)tally)->finished = true;
    return true;
}

static void take_sample(psolve_search *search, const psolve_tasks *tasks)
{
    double end = machine_now() + SAMPLING_SECONDS;
    for (model.sample_count = 0; model.sample_count < tasks->count &&
                                 model.sample_count < MOST_SAMPLES && machine_now() < end;) {
        const char *task = (const char *)tasks->tasks +
                           random_below(&model.random, tasks->count) * tasks->task_size;
        double started = machine_now();
        model.real->run_tasks(search,
                              &(psolve_tasks){task, 1, tasks->task_size, sizeof(Tally), keep_tally,
                                              &model.tallies[model.sample_count]});
        model.durations[model.sample_count++] = machine_now() - started;
    }
}

static void run_sample(psolve_search *search, const psolve_tasks *tasks)
{
    double alone = machine_now() - model.alone_since, sum = 0, longest = 0;
    bool is_last = model.monitor.bound >= model.shortest;
    take_sample(search, tasks);
    for (int size = 0; size < SIZES; size++)
        model.seconds[size] +=
            alone + simulate(is_last ? tasks->count / 2 : tasks->count, rank_counts[size]);
    for (size_t i = 0; i < model.sample_count; i++) {
        sum += model.durations[i];
        longest = fmax(longest, model.durations[i]);
    }
    printf("bound %g: %s alone; %zu tasks, of which %zu took %s on average and %s at most\n",
           model.monitor.bound, format_seconds(alone).text, tasks->count, model.sample_count,
           format_seconds(sum / (double)model.sample_count).text, format_seconds(longest).text);

    model.monitor.interrupt = is_last;
    model.alone_since = machine_now();
    for (size_t i = 0;
         i < tasks->count &&
         tasks->collect(search, i, &model.tallies[i % model.sample_count], tasks->context);
         i++)
        continue;
}

static void run_with_stand_in(psolve_search *search)
{
    struct psolve_search_calls calls = *(model.real = search->calls);
    calls.run_tasks = run_sample;
    search->calls = &calls;
    model.alone_since = machine_now();
    model.run(search);
    search->calls = model.real;
}

void model_scaling(const Bench *bench, double round_trip)
{
    Case board;
    boards_get(&bench->boards, 0, &board);
    psolve_puzzle *puzzle = puzzle_new(board.goal);
    Instance *strategy = open_plugin(FASTEST_STRATEGY, puzzle),
             *heuristic = open_plugin("pdb", puzzle);
    model.run = strategy->library.strategy.run;
    model.round_trip = round_trip;
    model.shortest = board.shortest;
    strategy->library.strategy.run = run_with_stand_in;

    Settings settings = default_settings;
    settings.shared.duplicates = PSOLVE_PARENT;
    Outcome outcome;
    search_solve(&(Problem){puzzle, board.start.tiles, &settings, strategy, heuristic,
                            &(Budget){.limit = SIZE_MAX}, &model.monitor, &(Host){0}, .threads = 1,
                            .with_costs = puzzle},
                 &outcome);
    for (int size = 0; size < SIZES; size++)
        printf("model, %4d ranks: %10s, %3.0f%% efficient\n", rank_counts[size],
               format_seconds(model.seconds[size]).text,
               100 * model.seconds[0] / model.seconds[size] / rank_counts[size]);
    outcome_free(&outcome);
    free(puzzle);
}
