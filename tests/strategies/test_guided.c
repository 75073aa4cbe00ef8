/* Short solutions to large boards: `guided`, and what `auto` and `solve` make of it. The host
 * replays every solution, so `solved` means that it is one. */
#include "support/harness.h"
#include "support/reference.h"

#include <stdio.h>
#include <stdlib.h>

static json_int_t length_at(Result result, size_t index)
{
    assert_status(record_at(result, index), "solved");
    return whole_member(record_at(result, index), "length");
}

static json_int_t total_length(Result result, size_t first, size_t count)
{
    json_int_t sum = 0;
    for (size_t i = first; i < first + count; i++)
        sum += length_at(result, i);
    return sum;
}

/* A beam that holds every layer is a breadth-first search. */
static void test_a_wide_beam_agrees_with_exhaustive_search(void **state)
{
    Random random = {3};
    for (int width = 2; width <= 4; width++) {
        Grid goal = grid_shuffled(width, width == 3 ? 3 : 2, &random);
        Space space = space_explore(goal);
        for (int turn = 0; turn < 5; turn++) {
            Grid start = grid_shuffled(goal.width, goal.height, &random);
            Result result =
                run_config("board: %s\ngoal: %s\nparity_check: false\nthreads: 1\nnode_limit: 1e9\n"
                           "strategy: {name: guided, width: 1e5, backward: [no, yes]}",
                           grid_text(start), grid_text(goal));
            int distance = space_distance(&space, start);
            for (size_t run = 0; run < 2; run++) {
                if (distance < 0)
                    assert_status(record_at(result, run), "unsolvable");
                else
                    assert_int_equal(length_at(result, run), distance);
            }
        }
        space_free(&space);
    }
}

static const char *shuffled(int width, int height, Random *random)
{
    int tiles[81] = {0};
    const char *board = "";
    for (int cell = 0; cell < width * height; cell++) {
        int other = (int)random_below(random, (uint64_t)cell + 1);
        tiles[cell] = tiles[other];
        tiles[other] = cell;
    }
    for (int cell = 0; cell < width * height; cell++)
        board = text("%s%d%c", board, tiles[cell], (cell + 1) % width ? ' ' : '/');
    return board;
}

/* Beams this narrow are always lost, so every stage and fallback runs. */
static void test_every_size_with_random_goals(void **state)
{
    Random random = {4};
    FILE *file = fopen("boards.csv", "w");
    assert_non_null(file);
    fputs("board,goal\n", file);
    const size_t count = 160;
    for (int i = 2; i < 162; i++) {
        fprintf(file, "%s,", shuffled(i / 2 % 9 + 1, i / 18 + 1, &random));
        fprintf(file, "%s\n", shuffled(i / 2 % 9 + 1, i / 18 + 1, &random));
    }
    fclose(file);
    Result result = run_config(
        "boards: {file: boards.csv}\nruns:\n- {strategy: rows}\n"
        "- {strategy: {name: guided, width: 1}, parity_check: false, node_limit: 1e9}\n"
        "- {strategy: {name: guided, width: 3, backward: true, stages: 2}}\n"
        "- {strategy: {name: guided, width: 1, passes: 2, window: 25, window_width: 3}}");
    size_t solved = 0;
    for (size_t i = 0; i < count; i++) {
        const char *status = member_text(record_at(result, i), "status");
        for (size_t run = 1; run < 4; run++)
            assert_status(record_at(result, run * count + i), status);
        if (strcmp(status, "solved") == 0) {
            assert_true(length_at(result, 3 * count + i) <= length_at(result, count + i));
            solved++;
        }
    }
    assert_true(solved > count / 3);
}

static void test_the_guide_beats_an_admissible_heuristic(void **state)
{
    Result result = run_config("boards: [{random: 3, size: 6x6}, {random: 2, size: 8x5, goal: "
                               "snail}]\nruns:\n- {strategy: {name: guided, width: 300}}\n"
                               "- {strategy: {name: rows, corner: 5, finish: '{strategy: {name: "
                               "beam, width: 1000}, heuristic: linear-conflict}'}}");
    assert_true(total_length(result, 0, 5) < total_length(result, 5, 5) * 4 / 5);
}

static void test_the_learned_guide_beats_a_wider_fitted_one(void **state)
{
    for (int side = 5; side <= 8; side++) {
        Result result = run_config("boards: {random: 6, size: %dx%d, seed: 2}\nruns:\n"
                                   "- strategy: {name: guided, width: 200, learned: true}\n"
                                   "- strategy: {name: guided, width: 600}",
                                   side, side);
        assert_true(total_length(result, 0, 6) < total_length(result, 6, 6));
    }
}

static void test_auto_comes_to_it_early_under_costs(void **state)
{
    Result result = run_config("boards: {random: 1, size: 7x7}\nmove_cost: heavy\n"
                               "node_limit: 3e6\nstrategy: [auto, rows]");
    assert_true(member_number(record_at(result, 0), "cost") <
                0.7 * member_number(record_at(result, 1), "cost"));
}

/* One problem, with its tiles renamed and the board reflected in each way. */
static void test_the_learned_guide_serves_every_corner(void **state)
{
    int tiles[36], blank = 0;
    Random random = {5};
    for (int cell = 0; cell < 36; cell++)
        tiles[cell] = cell;
    for (int turn = 0; turn < 5000; turn++) {
        int cell = (int)random_below(&random, 36);
        if (abs(cell / 6 - blank / 6) + abs(cell % 6 - blank % 6) == 1) {
            tiles[blank] = tiles[cell];
            tiles[blank = cell] = 0;
        }
    }
    json_t *first = NULL;
    for (int corner = 0; corner < 4; corner++) {
        const char *board = "", *goal = "";
        for (int cell = 0; cell < 36; cell++) {
            int image =
                (corner & 1 ? 5 - cell / 6 : cell / 6) * 6 + (corner & 2 ? 5 - cell % 6 : cell % 6);
            board = text("%s %d", board, tiles[image] * (6 * corner + 1) % 36);
            goal = text("%s %d", goal, image * (6 * corner + 1) % 36);
        }
        json_t *record =
            run_one("board: %s\ngoal: %s\nstrategy: {name: guided, width: 100, learned: true}",
                    board, goal);
        first = first ? first : record;
        assert_status(record, "solved");
        assert_member(record, "generated", whole_member(first, "generated"));
    }
}

static void test_the_learned_guide_serves_other_goals_and_goes_backward(void **state)
{
    Result result = run_config("boards: {random: 8, size: 7x7, goal: snail}\nruns:\n"
                               "- strategy: {name: guided, width: 600, backward: [no, yes]}\n"
                               "- strategy: {name: guided, width: 200, backward: [no, yes], "
                               "learned: true}");
    for (size_t first = 0; first < 16; first += 8)
        assert_true(total_length(result, 16 + first, 8) < total_length(result, first, 8));
}

/* The beam holds every board that is so near, even where its guide leads past the goal. */
static void test_the_learned_guide_stops_at_the_goal_wherever_its_blank_is(void **state)
{
    for (int blank = 0; blank < 36; blank++) {
        Result result = run_config("boards: {random: 8, size: 6x6, walk: 4, goal: blank-at-%d}\n"
                                   "strategy: [bfs, {name: guided, width: 500, learned: true}]",
                                   blank);
        assert_int_equal(total_length(result, 8, 8), total_length(result, 0, 8));
    }
}

static void test_boards_without_tables_keep_the_fitted_guide(void **state)
{
    Result result = run_config(
        "boards: [{random: 1, size: 4x4}, {random: 1, size: 6x5}, {random: 1, size: 9x9}]\n"
        "strategy: {name: guided, width: 300, stages: 1, learned: [false, true]}");
    for (size_t i = 0; i < 3; i++)
        assert_string_equal(member_text(record_at(result, i), "moves"),
                            member_text(record_at(result, 3 + i), "moves"));
}

static void test_the_learned_guide_lost_or_stopped(void **state)
{
    Result result =
        run_config("boards: {random: 10, size: 8x8}\n"
                   "strategy: {name: guided, width: 1, learned: true, backward: [no, yes]}");
    assert_true(total_length(result, 0, 20) > 0);

    const char *run =
        "boards: {random: 1, size: 6x6}\nstrategy: {name: guided, learned: true, width: 100";
    json_t *whole = run_one("%s}", run);
    json_int_t nodes = whole_member(whole, "generated"), length = whole_member(whole, "length");
    result = run_config("%s}\nnode_limit: [1, 50, %lld, %lld]", run, nodes / 2, nodes - 1);
    for (size_t i = 0; i < 4; i++)
        assert_status(record_at(result, i), "node_limit");
    assert_member(run_one("%s}\ndepth_limit: %lld", run, length), "length", length);
    assert_status(run_one("%s}\ndepth_limit: %lld", run, length - 1), "not_found");
    assert_status(run_one("%s000}\nmemory_limit: 2MB", run), "memory_limit");
}

static void test_windows_shorten(void **state)
{
    Result result = run_config("boards: {random: 1, size: 9x9}\n"
                               "strategy: {name: guided, width: 8, passes: [0, 1, 3]}");
    assert_true(length_at(result, 1) < length_at(result, 0));
    assert_true(length_at(result, 2) < length_at(result, 1));
}

static void test_threads_change_nothing(void **state)
{
    Result result =
        run_config("boards: [{random: 1, size: 6x5}, {random: 1, size: 5x5}]\n"
                   "strategy: {name: guided, width: 10000, learned: true}\nthreads: [1, 3]");
    for (size_t i = 0; i < 2; i++) {
        assert_true(length_at(result, i) > 70);
        assert_same_records(record_at(result, i), record_at(result, 2 + i),
                            VOLATILE_MEMBERS "|index|run|settings|events");
    }
}

static void test_limits(void **state)
{
    const char *run = "boards: {random: 1, size: 7x7}\nstrategy: {name: guided, width: 100";
    json_t *plain = run_one("%s}", run);
    int length = (int)whole_member(plain, "length");
    assert_member(run_one("%s}\ndepth_limit: %d", run, length), "length", length);
    assert_status(run_one("%s}\ndepth_limit: 200", run), "not_found");
    assert_status(run_one("%s, passes: 1}\ndepth_limit: 200", run), "not_found");
    assert_status(run_one("%s}\nnode_limit: 1000", run), "node_limit");
    assert_status(run_one("%s000}\nmemory_limit: 2MB", run), "memory_limit");

    /* The limit is on the solution, and not on those of `rows` that its stages follow in part. */
    const char *lost =
        "boards: {random: 1, size: 9x9}\nstrategy: {name: guided, width: 2, passes: 2}";
    json_int_t moves = whole_member(run_one("%s", lost), "length");
    assert_member(run_one("%s\ndepth_limit: %lld", lost, moves), "length", moves);

    /* Stopped among its windows, it still has a whole solution. */
    json_t *cut =
        run_one("%s, passes: 99}\nnode_limit: %lld", run, whole_member(plain, "generated") + 50000);
    assert_in_range(whole_member(cut, "length"), 200, length);
    assert_string_equal(member_text(cut, "stopped_by"), "node_limit");

    const char *bad[] = {"[1, 2]", "x", "[[1]]"};
    for (size_t i = 0; i < 3; i++)
        assert_contains(member_text(run_one("%s, weights: %s}", run, bad[i]), "message"),
                        "weights must be");
}

/* Release 1 took 796 moves for the mean of these, and release 2 took 534. */
static void test_auto_shortens_a_large_board(void **state)
{
    Result result = run_config("boards: {random: 3, size: 8x8, seed: 1}\nstrategy: auto\n"
                               "node_limit: 1.5e6");
    assert_true(total_length(result, 0, 3) < 3 * 500);

    result = run_config("boards: {random: 1, size: 8x8}\nstrategy: [auto, rows]\nmove_cost: "
                        "heavy\nnode_limit: 5e6");
    assert_true(member_number(record_at(result, 0), "cost") <
                0.7 * member_number(record_at(result, 1), "cost"));
}

/* The default would end by itself on this board, which is too large for any beam. */
static void test_a_given_time_is_used(void **state)
{
    const char *solve = "psolve solve big.txt --format jsonl";
    shell("psolve generate --size 100x100 > big.txt");
    json_t *plain = record_at(shell("%s --set time_limit=none", solve), 0);
    assert_null(member_text(plain, "stopped_by"));
    json_t *longer = record_at(shell("%s --set time_limit=1h --set node_limit=%lld", solve,
                                     2 * whole_member(plain, "generated") + 2000000),
                               0);
    assert_string_equal(member_text(longer, "stopped_by"), "node_limit");
    assert_true(whole_member(longer, "length") < whole_member(plain, "length"));
    /* So that --resume takes either. */
    assert_string_equal(member_text(longer, "experiment"), member_text(plain, "experiment"));

    json_t *costly = run_one("boards: {random: 1, size: 11x11}\nmove_cost: heavy\nnode_limit: 2e7\n"
                             "strategy: {name: auto, persist: true}");
    assert_string_equal(member_text(costly, "stopped_by"), "node_limit");

    assert_true(member_flag(
        record_at(shell("psolve solve 867254301 --set time_limit=1h --format jsonl"), 0),
        "optimal"));
    assert_contains(run_config("board: 867254301\nstrategy: {name: auto, persist: true}").err,
                    "may never end");
}

/* `script` gives it a terminal. Ctrl-C is typed once a length has been shown. */
static void test_a_terminal_shows_the_best_and_ctrl_c_prints_it(void **state)
{
    Result result =
        shell("psolve generate --size 7x7 > board.txt; : > screen\n"
              "(for i in $(seq 600); do grep -q 'best so far' screen && break; sleep 0.05; done\n"
              " printf '\\003') | TERM=xterm script -qefc "
              "'exec psolve solve board.txt --set time_limit=1m' screen");
    assert_int_equal(result.status, 130);
    assert_contains(result.out, "best so far");
    assert_contains(result.out, "interrupted)");
    assert_contains(result.out, "not proved shortest");
}

/* Each of the many sub-searches pauses the clock, and none may set it back. */
static void test_the_progress_line_times_the_whole_search(void **state)
{
    Result result =
        shell("psolve generate --size 60x60 > big.txt\n"
              "TERM=xterm script -qefc 'psolve solve big.txt --set time_limit=2s' screen"
              " | tr '\\r' '\\n' | grep nodes/s | tail -1");
    assert_contains(result.out, " s, best so far");
}

RUN_TESTS(TEST(test_the_progress_line_times_the_whole_search),
          TEST(test_a_wide_beam_agrees_with_exhaustive_search),
          TEST(test_every_size_with_random_goals),
          TEST(test_the_guide_beats_an_admissible_heuristic), TEST(test_windows_shorten),
          TEST(test_the_learned_guide_beats_a_wider_fitted_one),
          TEST(test_auto_comes_to_it_early_under_costs),
          TEST(test_the_learned_guide_serves_every_corner),
          TEST(test_the_learned_guide_serves_other_goals_and_goes_backward),
          TEST(test_the_learned_guide_stops_at_the_goal_wherever_its_blank_is),
          TEST(test_boards_without_tables_keep_the_fitted_guide),
          TEST(test_the_learned_guide_lost_or_stopped), TEST(test_threads_change_nothing),
          TEST(test_limits), TEST(test_auto_shortens_a_large_board),
          TEST(test_a_given_time_is_used),
          TEST(test_a_terminal_shows_the_best_and_ctrl_c_prints_it))
