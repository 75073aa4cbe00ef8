/* psolve verify: replay someone's answer, and say how good it is. */
#include "base/json.h"
#include "base/quantity.h"
#include "base/text.h"
#include "base/text_file.h"
#include "commands/commands.h"
#include "commands/operands.h"
#include "commands/run_flags.h"
#include "config/sources.h"
#include "output/drawing.h"
#include "output/moves.h"
#include "puzzle/parity.h"
#include "runner/trial.h"
#include "support/console.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_ANSWER_BYTES = 256 << 20 };

typedef struct {
    Arena arena;
    PlanRequest request;
    Case board;
    char *text;
    Place place;
    int notation; /* or -1 if none was given */
} Verifier;

/* The answer, read one way. */
typedef struct {
    Notation notation;
    size_t length;
    Replay replay;
    psolve_tile tiles[MAX_CELLS]; /* where it ends */
} Reading;

static bool read_board(Verifier *verifier, const Arguments *arguments, Error *error)
{
    Arena *arena = &verifier->arena;
    BoardSet set = {.arena = arena};
    bool used_default_goal = false;
    Scope scope = {&set, "", .used_default_goal = &used_default_goal, .error = error};
    const char *size = argument(arguments, "--size"), *goal = argument(arguments, "--goal");
    const Value *boards = operands_to_boards(arguments->operands, 1, arena, error), *value = NULL;
    if (!boards || (size && !size_parse(size, (Place){.file = "--size"}, &scope.size, error)) ||
        (goal && !(value = document_parse(goal, (Place){.file = "--goal"}, arena, error))) ||
        !scope_read_goal(&scope, value))
        return false;
    scope.goal_is_forced = goal != NULL;
    if (!sources_read_boards(scope, boards))
        return false;
    if (set.count != 1)
        return fail(error, "an answer is for one board, and there are %zu", set.count);
    if (used_default_goal)
        console_note_default_goal();
    boards_get(&set, 0, &verifier->board);
    return true;
}

static bool read_text(Verifier *verifier, const char *operand, Error *error)
{
    bool is_input = strcmp(operand, "-") == 0;
    if (is_input || access(operand, F_OK) == 0 || strchr(operand, '/') ||
        text_ends_with(operand, ".txt")) {
        verifier->place = (Place){is_input ? "standard input" : operand, 1, 1};
        return (verifier->text = text_read_file(operand, MAX_ANSWER_BYTES, error)) != NULL;
    }
    verifier->text = strdup(operand);
    return verifier->text ? text_clean(verifier->text, strlen(operand), "the moves", error)
                          : fail_memory(error);
}

static void replay_as(const Verifier *verifier, const Answer *answer, Notation notation,
                      Reading *reading)
{
    const Case *board = &verifier->board;
    memcpy(reading->tiles, board->start.tiles, size_bytes(board->start.size));
    reading->notation = notation;
    reading->length = answer->length;
    reading->replay = answer_replay(answer, notation, reading->tiles, board->goal);
}

static void swap(Reading readings[2])
{
    Reading first = readings[0];
    readings[0] = readings[1];
    readings[1] = first;
}

/* Directions have two readings, and so have numbers. The first is the one that is judged. */
static bool read_both_ways(const Verifier *verifier, Reading readings[2], Error *error)
{
    Answer answer = {0}, digits = {0};
    int given = verifier->notation;
    bool valid = answer_read(&answer, verifier->text, verifier->place, false, error);
    if (valid && given >= 0 &&
        (given < NOTATION_NUMBERS ? answer.has_numbers : answer.has_directions))
        valid = fail(error, "--notation %s takes %s", choice_name(NOTATION_NAMES, given).text,
                     answer.has_numbers ? "directions, not numbers" : "numbers, not directions");
    if (valid && !answer.has_numbers) {
        replay_as(verifier, &answer, NOTATION_BLANK, &readings[0]);
        replay_as(verifier, &answer, NOTATION_TILE, &readings[1]);
        if (given < 0 ? answer.has_runs && !readings[0].replay.reaches_goal
                      : given == NOTATION_TILE)
            swap(readings);
    } else if (valid &&
               (valid = answer_read(&digits, verifier->text, verifier->place, true, error))) {
        bool tiles_are_digits = size_cells(verifier->board.start.size) <= 10;
        Reading *numbers = &readings[0], *codes = &readings[1];
        replay_as(verifier, tiles_are_digits ? &digits : &answer, NOTATION_NUMBERS, numbers);
        replay_as(verifier, &digits, NOTATION_CODES, codes);
        bool codes_fit_better =
            codes->replay.reaches_goal || codes->replay.made > numbers->replay.made;
        if (given < 0 ? codes_fit_better && !numbers->replay.reaches_goal : given == NOTATION_CODES)
            swap(readings);
    }
    free(answer.steps);
    free(digits.steps);
    return valid;
}

/* ---- The verdict ---- */

static const char *moves_word(size_t count)
{
    return count == 1 ? "move" : "moves";
}

static bool keep_record(json_t *record, const Outcome *outcome, void *context)
{
    (void)outcome;
    *(json_t **)context = json_incref(record);
    return true;
}

/* The memory limit keeps large tables from being built. */
static void compare_with_best(const Verifier *verifier, size_t length)
{
    json_t *record = NULL;
    Error ignored; /* the verdict stands without this */
    char *start = board_text(verifier->board.start), *goal = board_text(verifier->board.goal);
    trial_run(&(Trial){verifier->request, .take = keep_record, .context = &record},
              json_pack("{s:s, s:s, s:s, s:i, s:s}", "board", start, "goal", goal, "strategy",
                        BUNDLED "auto", "time_limit", 2, "memory_limit", "100MB"),
              &ignored);
    size_t found = member_text(record, "moves") ? (size_t)member_integer(record, "length") : length;
    size_t bound = (size_t)member_integer(record, "lower_bound");
    if (length <= bound)
        printf("That is the shortest possible.\n");
    else if (member_flag(record, "optimal"))
        printf("That is %s more than the shortest, %s.\n", format_count(length - found).text,
               format_count(found).text);
    else if (found < length)
        printf("That is at least %s more than the shortest, which is from %s to %s.\n",
               format_count(length - found).text, format_count(bound).text,
               format_count(found).text);
    else if (bound > 0)
        printf("The shortest is at least %s, and is not quick to find.\n",
               format_count(bound).text);
    json_decref(record);
    free(start);
    free(goal);
}

static void explain_mistake(const Verifier *verifier, const Reading readings[2])
{
    const Case *board = &verifier->board;
    const Replay *replay = &readings[0].replay;
    Board end = {board->start.size, readings[0].tiles};
    Error reason = {0};
    if (replay->made < readings[0].length)
        printf("Wrong: move %s is not legal: %s.\n", format_count(replay->made + 1).text,
               replay->fault.text);
    else
        printf("Wrong: after %s %s the board is not the goal.\n", format_count(replay->made).text,
               moves_word(replay->made));
    if (readings[1].replay.reaches_goal)
        printf("It would be right with --notation %s. %s\n",
               choice_name(NOTATION_NAMES, (int)readings[1].notation).text,
               notation_legend(readings[1].notation));
    if (!can_reach(board->start, board->goal)) {
        explain_unreachable(board->start, board->goal, &reason);
        printf("No answer can be right: %s.\n", reason.text);
    }
    psolve_tile tiles[MAX_CELLS];
    for (GoalKind kind = GOAL_BLANK_LAST; replay->made == readings[0].length && kind <= GOAL_SPIRAL;
         kind++) {
        goal_tiles(&(Goal){.kind = kind}, end.size, tiles);
        if (board_equal(end, (Board){end.size, tiles}))
            printf("It would be right with --goal %s.\n", choice_name(GOAL_NAMES, (int)kind).text);
    }
}

static int judge(const Verifier *verifier, const Reading readings[2])
{
    const Case *board = &verifier->board;
    const Replay *replay = &readings[0].replay;
    Name caption;
    snprintf(caption.text, sizeof caption.text, "after %zu", replay->made);
    draw_boards(stdout, 2,
                (Board[]){board->start, board->goal, {board->start.size, readings[0].tiles}},
                (const char *[]){"start", "goal", caption.text}, replay->reaches_goal ? 2 : 3);
    printf("%s\n", notation_legend(readings[0].notation));
    if (!replay->reaches_goal) {
        explain_mistake(verifier, readings);
        return console_finish(EXIT_UNANSWERED);
    }
    printf("Right: it reaches the goal in %s %s.\n", format_count(replay->made).text,
           moves_word(replay->made));
    fflush(stdout);
    compare_with_best(verifier, replay->made);
    return console_finish(EXIT_ANSWERED);
}

static int verify(const Arguments *arguments)
{
    Error error;
    Verifier verifier = {.notation = -1};
    Reading readings[2];
    bool ready =
        argument_choice(arguments, "--notation", NOTATION_NAMES, &verifier.notation, &error) &&
        run_flags_request(arguments, &verifier.arena, &verifier.request, &error) &&
        read_board(&verifier, arguments, &error) &&
        read_text(&verifier, arguments->operands[1], &error) &&
        read_both_ways(&verifier, readings, &error);
    verifier.request.path = "psolve verify";
    int status = ready ? judge(&verifier, readings) : console_refuse(&error);
    free(verifier.text);
    arena_free(&verifier.arena);
    return status;
}

static const Flag flags[] = {
    {"--goal", "GOAL", "A board, or blank-last, blank-first, blank-at-N, spiral"},
    {"--size", "WxH", "The shape of a board that is written without rows"},
    {"--notation", "NAME", "Read the moves as blank, tile, numbers or codes"},
    {0},
};

const Command verify_command = {
    "verify", "BOARD MOVES", "Replay an answer, from an argument or a file, and judge it", 2, 2,
    flags,    verify,
};
