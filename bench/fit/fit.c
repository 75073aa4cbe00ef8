/* psolve-fit-guide: fits the weights of the strategy `guided` by an evolution strategy. Each round
 * tries pairs of opposite changes on fresh seeded boards, and moves towards those that gave shorter
 * solutions. It depends only on its arguments. scripts/fit-guide runs it. */
#include "../../plugins/guided/terms.h"

#include "base/json.h"
#include "base/random.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PAIRS = 24 };

typedef double Weights[WEIGHT_COUNT];

typedef struct {
    const char *sizes; /* between commas; 6x6:500 is a walk of 500 moves from the goal */
    long width, rounds, seed;
    double rate;
} Recipe;

/* Where a term's two weights start, which is roughly where narrow beams like them, and how far
 * they are varied. */
static const struct {
    const char *name;
    double first[2], step;
} terms[TERM_COUNT] = {
    [POWER] = {"power", {2, 1.8}, 0.08},
    [EUCLIDEAN] = {"euclidean", {0, 0.6}, 0.15},
    [MANHATTAN] = {"manhattan", {0.1, -0.4}, 0.3},
    [FAR_DISTANCE] = {"far distance", {0.4, 0.1}, 0.15},
    [EDGE_DISTANCE] = {"edge distance", {0.1, 0.5}, 0.06},
    [MISPLACED] = {"misplaced", {-0.7, 0.6}, 0.3},
    [FAR_MISPLACED] = {"far misplaced", {0.1, 0.9}, 0.4},
    [EDGE_MISPLACED] = {"edge misplaced", {1, -0.4}, 0.25},
    [CONFLICT] = {"conflict", {5.7, 2.8}, 0.8},
    [FAR_CONFLICT] = {"far conflict", {-0.3, 0.5}, 0.6},
    [EDGE_CONFLICT] = {"edge conflict", {2.1, 0.6}, 0.7},
    [STRANGERS] = {"strangers", {0.8, 0.6}, 0.2},
    [APART] = {"apart", {1, 1.5}, 0.25},
    [APART_PLAIN] = {"apart plain", {0.1, 0}, 0.12},
    [ACROSS] = {"across", {-0.4, -0.5}, 0.2},
    [REVERSED] = {"reversed", {-0.4, 0.3}, 0.25},
    [REVERSED_IN_LINE] = {"reversed in line", {1.4, 0}, 0.4},
    [BLANK_DISTANCE] = {"blank distance", {-0.5, 0}, 0.12},
    [BLANK_EDGE] = {"blank edge", {-1.5, -0.7}, 0.4},
    [LOOK_AHEAD] = {"look ahead", {0.7, 0.6}, 0.12},
    [CROWDING] = {"crowding", {0.5, 0}, 0.2},
};

_Noreturn static void die(const char *message)
{
    fprintf(stderr, "psolve-fit-guide: %s\n", message);
    exit(2);
}

static double bounded(double weight, int index)
{
    return fmin(fmax(weight, term_range(index % TERM_COUNT).least),
                term_range(index % TERM_COUNT).most);
}

static void read_weights(const char *path, Weights weights)
{
    FILE *file = fopen(path, "r");
    char line[128];
    for (int i = 0; i < WEIGHT_COUNT; i++) {
        if (file && !fgets(line, sizeof line, file))
            die("the file has too few weights");
        weights[i] = file ? strtod(line, NULL) : terms[i % TERM_COUNT].first[i / TERM_COUNT];
    }
    if (file)
        fclose(file);
}

static void write_weights(const char *path, const Weights weights)
{
    FILE *file = fopen(path, "w");
    for (int i = 0; file && i < WEIGHT_COUNT; i++)
        fprintf(file, "%6.3f, /* %s: %s */\n", weights[i], i < TERM_COUNT ? "late" : "early",
                terms[i % TERM_COUNT].name);
    if (!file || fclose(file) != 0)
        die("cannot write the weights");
}

/* For each candidate, the mean logarithm of its lengths. */
static void measure(const Recipe *recipe, long round, Weights *candidates, double *costs)
{
    char path[] = "/tmp/psolve-fit-XXXXXX", command[4096];
    FILE *config = fdopen(mkstemp(path), "w");
    if (!config)
        die("cannot write a temporary file");
    fputs("threads: 1\ngoal: blank-last\nboards:\n", config);
    int boards = 0;
    for (const char *size = recipe->sizes; *size; size += *size == ',', boards++) {
        int length = (int)strcspn(size, ",:");
        fprintf(config, "- {random: 1, size: %.*s, seed: %ld", length, size,
                recipe->seed * 1000000 + round * 100 + boards);
        if (size[length] == ':')
            fprintf(config, ", walk: %ld", strtol(size + length + 1, NULL, 10));
        fputs("}\n", config);
        size += strcspn(size, ",");
    }
    fputs("runs:\n", config);
    for (int i = 0; i < 2 * PAIRS; i++) {
        fprintf(config, "- strategy: {name: guided, width: %ld, backward: %s, weights: [",
                recipe->width, round % 2 ? "true" : "false");
        for (int k = 0; k < WEIGHT_COUNT; k++)
            fprintf(config, "%.3f%s", candidates[i][k], k + 1 < WEIGHT_COUNT ? ", " : "]}\n");
    }
    fclose(config);
    snprintf(command, sizeof command, "'%s/bin/psolve' %s --format jsonl", BUILD_FOLDER, path);
    FILE *records = popen(command, "r");
    for (int i = 0; i < 2 * PAIRS * boards; i++) {
        json_t *record = records ? json_loadf(records, JSON_DISABLE_EOF_CHECK, NULL) : NULL;
        if (member_number(record, "length") <= 0)
            die("psolve did not solve a board");
        costs[i / boards] += log(member_number(record, "length")) / boards;
        json_decref(record);
    }
    pclose(records);
    unlink(path);
}

/* Returns the geometric mean of the round's lengths. */
static double improve(const Recipe *recipe, long round, Weights weights)
{
    Random random = random_stream((uint64_t)recipe->seed, (uint64_t)round);
    Weights candidates[2 * PAIRS];
    double costs[2 * PAIRS] = {0}, squares = 1e-12, sum = 0;
    for (int i = 0; i < 2 * PAIRS; i += 2) {
        for (int k = 0; k < WEIGHT_COUNT; k++) {
            double change = terms[k % TERM_COUNT].step * (random_below(&random, 2) ? 1 : -1);
            candidates[i][k] = bounded(weights[k] + change, k);
            candidates[i + 1][k] = bounded(weights[k] - change, k);
        }
    }
    measure(recipe, round, candidates, costs);
    for (int i = 0; i < 2 * PAIRS; i += 2) {
        squares += (costs[i + 1] - costs[i]) * (costs[i + 1] - costs[i]);
        sum += costs[i] + costs[i + 1];
    }
    for (int k = 0; k < WEIGHT_COUNT; k++) {
        double slope = 0;
        for (int i = 0; i < 2 * PAIRS; i += 2)
            slope += (costs[i + 1] - costs[i]) * (candidates[i][k] - candidates[i + 1][k]) / 2;
        weights[k] = bounded(weights[k] + recipe->rate * slope / sqrt(squares * PAIRS), k);
    }
    return exp(sum / (2 * PAIRS));
}

int main(int count, char **words)
{
    if (count != 7)
        die("usage: psolve-fit-guide FILE SIZE,SIZE... WIDTH ROUNDS RATE SEED\n"
            "It goes on from the weights in FILE, if there is one, and writes them back");
    Recipe recipe = {words[2], strtol(words[3], NULL, 10), strtol(words[4], NULL, 10),
                     strtol(words[6], NULL, 10), strtod(words[5], NULL)};
    Weights weights;
    read_weights(words[1], weights);
    for (long round = 0; round < recipe.rounds; round++)
        printf("%.0f%c", improve(&recipe, round, weights), round + 1 < recipe.rounds ? ' ' : '\n');
    write_weights(words[1], weights);
    return 0;
}
