/* psolve enumerate: the number of boards at each distance from the goal, and the farthest. */
#include "base/parallel.h"
#include "base/platform.h"
#include "base/quantity.h"
#include "commands/commands.h"
#include "puzzle/census.h"
#include "support/console.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_NOTED = 20 };

typedef struct {
    bool lists_farthest;
    int distance;
    uint64_t count, noted;
} Tally;

static void take_layer(int distance, uint64_t boards, void *context)
{
    Tally *tally = context;
    tally->distance = distance;
    tally->count = boards;
    if (!tally->lists_farthest)
        printf("%s%d,%" PRIu64 "\n", distance == 0 ? "distance,states\n" : "", distance, boards);
}

static void take_farthest(Board board, void *context)
{
    Tally *tally = context;
    char *text = board_text(board);
    fflush(stdout);
    if (text && tally->lists_farthest)
        puts(text);
    else if (text && tally->noted++ < MOST_NOTED)
        remark(console_remarks, "note", (Place){0}, "farthest, at distance %d: %s", tally->distance,
               text);
    else if (tally->noted == MOST_NOTED + 1)
        remark(console_remarks, "note", (Place){0}, "--farthest lists all %s",
               format_count(tally->count).text);
    free(text);
}

static int enumerate(const Arguments *arguments)
{
    Arena arena = {0};
    Error error;
    Size size = {3, 3};
    const Goal *goal = &(Goal){.kind = GOAL_BLANK_LAST};
    psolve_tile tiles[MAX_CELLS];
    Tally tally = {.lists_farthest = argument(arguments, "--farthest") != NULL};
    int threads = platform_cores();
    bool valid = argument_puzzle(arguments, &arena, &size, &goal, &error) &&
                 argument_count(arguments, "--threads", MAX_THREADS, &threads, &error);
    if (valid) {
        goal_tiles(goal, size, tiles);
        valid = census_take(&(Census){{size, tiles},
                                      threads,
                                      platform_available_memory() / 4 * 3,
                                      take_layer,
                                      take_farthest,
                                      &tally},
                            &error);
    }
    if (valid && !argument(arguments, "--goal"))
        console_note_default_goal();
    arena_free(&arena);
    return valid ? console_finish(EXIT_ANSWERED) : console_refuse(&error);
}

static const Flag flags[] = {
    {"--size", "WxH", "Width x height (default: the goal's, or 3x3)"},
    {"--goal", "GOAL", "A board, or blank-last (default), blank-first, spiral"},
    {"--farthest", NULL, "Print the farthest boards, in place of the counts"},
    {"--threads", "N", "The default is all cores"},
    {0},
};

const Command enumerate_command = {
    "enumerate", "", "Count the boards at each distance from the goal", 0, 0, flags, enumerate,
};
