#include "check/estimates.h"

#include "base/machine.h"
#include "check/findings.h"
#include "check/truth.h"
#include "plugin/blame.h"
#include "puzzle/puzzle.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define TOLERANCE 1e-9

/* A heuristic set up for one truth, with its first answer for each board. */
typedef struct {
    const Truth *truth;
    json_t *report;
    Budget budget;
    Workshop workshop;
    Instance *heuristic;
    double *values;
    double seconds; /* that those took */
    bool starved;
} Exam;

/* Unlike instance_estimate, this passes on whatever it is given. */
static double call(const Instance *heuristic, const psolve_tile *tiles)
{
    Blame outer = blame_enter(heuristic, "estimate", tiles);
    double value =
        heuristic->library.heuristic.estimate(heuristic->setup.puzzle, tiles, heuristic->self);
    blame_leave(outer);
    return value;
}

static bool same(double a, double b)
{
    return a == b || (isnan(a) && isnan(b));
}

static bool exam_open(Exam *exam, const Truth *truth, const Choice *choice, json_t *report,
                      Verdict *verdict)
{
    *exam = (Exam){truth, report, .budget.limit = machine_available_memory() / 4 * 3,
                   .values = calloc(truth->count, sizeof(double))};
    psolve_puzzle *puzzle = puzzle_new(truth->goal);
    exam->workshop =
        (Workshop){.puzzle = puzzle, .budget = &exam->budget, .threads = machine_cores()};
    if (!puzzle || !exam->values)
        return conclude(verdict, STATUS_MEMORY_LIMIT, "out of memory");
    exam->workshop.blocks = search_blocks_for(puzzle);
    if (!(exam->heuristic = instance_open(choice, &exam->workshop, verdict)))
        return false;
    exam->seconds = -machine_now();
    for (size_t i = 0; i < truth->count; i++)
        exam->values[i] = call(exam->heuristic, truth_board(truth, i).tiles);
    exam->seconds += machine_now();
    return true;
}

static void exam_close(Exam *exam)
{
    instance_close(exam->heuristic);
    free((void *)exam->workshop.puzzle);
    free(exam->values);
}

/* Shows board `index`, perhaps another, and the goal. */
static void show(Exam *exam, json_t *finding, size_t index, const psolve_tile *other,
                 double other_value)
{
    const Truth *truth = exam->truth;
    exam->starved |=
        !finding_show(finding, truth_board(truth, index), "h = %g", exam->values[index]) ||
        (other &&
         !finding_show(finding, (Board){truth->goal.size, other}, "h = %g", other_value)) ||
        (index > 0 && !finding_show(finding, truth->goal, "goal"));
}

#define REFUTE(exam, property, index, ...) \
    finding_refute((exam)->report, property, (exam)->truth->distances[index], __VA_ARGS__)

static void examine_value(Exam *exam, size_t index)
{
    double value = exam->values[index];
    int distance = exam->truth->distances[index];
    if (!(value >= 0 && value < INFINITY))
        show(exam,
             REFUTE(exam, PROPERTY_FINITE, index,
                    "it gives %g; an estimate must be finite and not negative", value),
             index, NULL, 0);
    if (distance == 0 && value != 0)
        show(exam,
             REFUTE(exam, PROPERTY_ZERO_AT_GOAL, index, "it gives %g for the goal itself", value),
             index, NULL, 0);
    if (distance != UNKNOWN_DISTANCE && !(value <= distance + TOLERANCE))
        show(exam,
             REFUTE(exam, PROPERTY_ADMISSIBLE, index,
                    "it gives %.10g for a board that is %d move%s from the goal", value, distance,
                    distance == 1 ? "" : "s"),
             index, NULL, 0);
    double again = call(exam->heuristic, truth_board(exam->truth, index).tiles);
    if (!same(value, again))
        show(exam,
             REFUTE(exam, PROPERTY_REPEATABLE, index,
                    "it gives %g for a board, and later %g; look for a variable that is "
                    "not initialised or not reset",
                    value, again),
             index, NULL, 0);
}

/* Scores one board with the block form: as a child of `parent_blank`, or from scratch if that is
 * -1. */
static int32_t score_one(const Instance *heuristic, const psolve_tile *tiles, int parent_blank,
                         uint64_t *carried)
{
    psolve_packed board = psolve_pack(heuristic->setup.puzzle, tiles);
    uint64_t words[2][PSOLVE_BLOCK_PADDING] = {{board.words[0]}, {board.words[1]}},
             carry[PSOLVE_BLOCK_PADDING] = {*carried};
    uint8_t blanks[2][PSOLVE_BLOCK_PADDING] = {{(uint8_t)psolve_blank(tiles)},
                                               {(uint8_t)parent_blank}};
    int32_t estimates[PSOLVE_BLOCK_PADDING] = {-1};
    instance_score(heuristic,
                   &(psolve_block){1,
                                   {words[0], words[1]},
                                   blanks[0],
                                   estimates,
                                   heuristic->carries ? carry : NULL,
                                   heuristic->carries && parent_blank >= 0 ? blanks[1] : NULL});
    *carried = carry[0];
    return estimates[0];
}

static void examine_moves(Exam *exam, size_t index)
{
    const Instance *heuristic = exam->heuristic;
    Board board = truth_board(exam->truth, index);
    psolve_tile tiles[MAX_CELLS];
    memcpy(tiles, board.tiles, size_bytes(board.size));
    int blank = psolve_blank(tiles);
    uint64_t carried = 0;
    if (heuristic->carries)
        score_one(heuristic, tiles, -1, &carried);

    for (psolve_move move = 0; move < 4; move++) {
        int target = psolve_slide(heuristic->setup.puzzle, tiles, blank, move);
        if (target < 0)
            continue;
        double value = call(heuristic, tiles);
        if (fabs(value - exam->values[index]) > 1 + TOLERANCE)
            show(exam,
                 REFUTE(exam, PROPERTY_CONSISTENT, index, "one move changes it from %.10g to %.10g",
                        exam->values[index], value),
                 index, tiles, value);
        int32_t scored =
            heuristic->carries ? score_one(heuristic, tiles, blank, &(uint64_t){carried}) : 0;
        if (heuristic->carries && scored != value)
            show(exam,
                 REFUTE(exam, PROPERTY_BLOCK_FORM, index,
                        "after a move, it gives %d where `estimate` gives %g", scored, value),
                 index, tiles, value);
        psolve_slide(heuristic->setup.puzzle, tiles, target, psolve_opposite(move));
    }
}

/* In blocks of every length up to ROOM. */
static void examine_blocks(Exam *exam)
{
    enum { ROOM = 10 * PSOLVE_BLOCK_PADDING };
    uint64_t words[2][ROOM] = {{0}};
    uint8_t blanks[ROOM] = {0};
    int32_t estimates[ROOM];
    for (size_t first = 0, count = 0; first < exam->truth->count; first += count) {
        count = count % ROOM + 1 < exam->truth->count - first ? count % ROOM + 1
                                                              : exam->truth->count - first;
        for (size_t i = 0; i < count; i++) {
            const psolve_tile *tiles = truth_board(exam->truth, first + i).tiles;
            psolve_packed board = psolve_pack(exam->workshop.puzzle, tiles);
            words[0][i] = board.words[0];
            words[1][i] = board.words[1];
            blanks[i] = (uint8_t)psolve_blank(tiles);
            estimates[i] = -1;
        }
        instance_score(exam->heuristic,
                       &(psolve_block){count, {words[0], words[1]}, blanks, estimates});
        for (size_t i = 0; i < count; i++)
            if (estimates[i] != exam->values[first + i])
                show(exam,
                     REFUTE(exam, PROPERTY_BLOCK_FORM, first + i,
                            "it gives %d where `estimate` gives %g", estimates[i],
                            exam->values[first + i]),
                     first + i, NULL, 0);
    }
}

static void examine(Exam *exam)
{
    const psolve_estimator *claims = &exam->heuristic->estimator;
    json_t *report = exam->report;
    exam->starved |=
        !finding_begin(report, PROPERTY_ZERO_AT_GOAL, false) ||
        !finding_begin(report, PROPERTY_ADMISSIBLE, claims->admissible) ||
        !finding_begin(report, PROPERTY_CONSISTENT, claims->consistent) ||
        !finding_begin(report, PROPERTY_FINITE, false) ||
        !finding_begin(report, PROPERTY_REPEATABLE, false) ||
        !finding_begin(report, PROPERTY_THREAD_SAFE, claims->thread_safe) ||
        (exam->heuristic->scorer && !finding_begin(report, PROPERTY_BLOCK_FORM, false));
    for (size_t i = 0; i < exam->truth->count; i++) {
        examine_value(exam, i);
        examine_moves(exam, i);
    }
    if (exam->heuristic->scorer)
        examine_blocks(exam);
}

static json_t *finite_or_null(double number)
{
    return isfinite(number) ? json_real(number) : json_null();
}

static bool add_figures(const Exam *exam, const Checker *checker, int puzzle, Verdict *verdict)
{
    const Truth *truth = exam->truth;
    Exam baseline;
    bool opened = exam_open(&baseline, truth, checker->baseline, NULL, verdict);
    double known = 0, estimates = 0, distances = 0, above = 0, below = 0,
           count = (double)truth->count;
    for (size_t i = 0; opened && i < truth->count; i++) {
        above += exam->values[i] > baseline.values[i] + TOLERANCE;
        below += exam->values[i] < baseline.values[i] - TOLERANCE;
        if (truth->distances[i] != UNKNOWN_DISTANCE) {
            known++;
            estimates += exam->values[i];
            distances += truth->distances[i];
        }
    }
    exam_close(&baseline);
    json_t *figures = json_pack("{s:i, s:o, s:o, s:f, s:f, s:f}", "puzzle", puzzle, "mean_estimate",
                                finite_or_null(estimates / known), "mean_distance",
                                finite_or_null(distances / known), "share_above_baseline",
                                above / count, "share_below_baseline", below / count,
                                "nanoseconds_per_call", round(1e10 * exam->seconds / count) / 10);
    return (json_object_update_new(exam->report, figures) == 0 ||
            conclude(verdict, STATUS_MEMORY_LIMIT, "out of memory")) &&
           opened;
}

json_t *estimates_examine(const Checker *checker, const Choice *choice, Error *error)
{
    json_t *report = json_pack("{s:{}}", "findings");
    json_int_t boards = 0;
    Verdict verdict = {STATUS_UNSUPPORTED};
    bool starved = !report;
    for (int i = 0; !starved && verdict.status == STATUS_UNSUPPORTED && i < checker->truth_count;
         i++) {
        Exam exam;
        if (exam_open(&exam, &checker->truths[i], choice, report, &verdict) &&
            (boards > 0 || add_figures(&exam, checker, i, &verdict))) {
            examine(&exam);
            boards += (json_int_t)exam.truth->count;
        }
        starved = exam.starved;
        exam_close(&exam);
    }
    if (!starved && (boards == 0 || verdict.status != STATUS_UNSUPPORTED))
        starved = !report_abort(report, verdict.reason.text);
    if (!starved && member_set(report, "boards", json_integer(boards)))
        return report;
    json_decref(report);
    fail_memory(error);
    return NULL;
}

/* ---- Two threads ---- */

typedef struct {
    const Exam *exam;
    bool backwards; /* so that the two are never on the same board for long */
    size_t wrong;   /* the first board with another answer, or the count */
    double value;
} Racer;

static void *race(void *context)
{
    Racer *racer = context;
    const Truth *truth = racer->exam->truth;
    racer->wrong = truth->count;
    for (size_t calls = 0; calls < 200000; calls += truth->count + 1) {
        for (size_t step = 0; step < truth->count; step++) {
            size_t index = racer->backwards ? truth->count - 1 - step : step;
            double value = call(racer->exam->heuristic, truth_board(truth, index).tiles);
            if (!same(value, racer->exam->values[index]) && index < racer->wrong)
                *racer = (Racer){racer->exam, racer->backwards, index, value};
        }
    }
    return NULL;
}

json_t *estimates_race(const Checker *checker, const Choice *choice, int puzzle, Error *error)
{
    Exam exam;
    Verdict verdict;
    pthread_t thread;
    json_t *report = json_pack("{s:{}}", "findings");
    Racer racers[] = {{&exam, false}, {&exam, true}};
    bool raced =
        exam_open(&exam, &checker->truths[puzzle], choice, report, &verdict) &&
        finding_begin(report, PROPERTY_THREAD_SAFE, exam.heuristic->estimator.thread_safe) &&
        pthread_create(&thread, NULL, race, &racers[1]) == 0;
    if (raced) {
        race(&racers[0]);
        pthread_join(thread, NULL);
        const Racer *first = &racers[racers[1].wrong < racers[0].wrong];
        if (first->wrong < exam.truth->count)
            show(&exam,
                 REFUTE(&exam, PROPERTY_THREAD_SAFE, first->wrong,
                        "from two threads at once it gives %g in place of %g; "
                        "look for a static variable that it writes",
                        first->value, exam.values[first->wrong]),
                 first->wrong, NULL, 0);
    }
    exam_close(&exam);
    if (raced && !exam.starved)
        return report;
    json_decref(report);
    fail_memory(error);
    return NULL;
}
