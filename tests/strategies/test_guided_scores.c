/* The guide of the strategy `guided`: scores from the parent against scores from scratch. */
#include "base/random.h"
#include "support/harness.h"

#include <stdio.h>
#include <stdlib.h>

/* NOLINTBEGIN(bugprone-suspicious-include): the plugin exports none of this */
#include "../../plugins/guided/guide.c"
#include "../../plugins/guided/move.c"
#include "../../plugins/guided/tables.c"
/* NOLINTEND(bugprone-suspicious-include) */

enum { MOST_CELLS = 128 * 3 };

static void *allocate(psolve_search *search, void *memory, size_t bytes)
{
    free(memory);
    return bytes ? calloc(1, bytes) : NULL;
}

static psolve_search search = {.calls = &(const struct psolve_search_calls){.resize = allocate}};

static void open_at_goal(Guide *guide, int width, int height, int blank, Position *tiles)
{
    uint16_t homes[MOST_CELLS] = {0};
    homes[blank] = (uint16_t)blank;
    assert_true(guide_open(&search, guide, &(Board){width, height, blank, homes}));
    for (int cell = 0; cell < width * height; cell++)
        tiles[cell] = position_of(guide, cell);
}

static void walk(int width, int height, Random *random)
{
    Guide guide;
    Position tiles[MOST_CELLS];
    int blank = (int)random_below(random, (uint64_t)width * (uint64_t)height);
    open_at_goal(&guide, width, height, blank, tiles);
    double weights[TERM_COUNT];
    for (int term = 0; term < TERM_COUNT; term++)
        weights[term] = term_range(term).most * (double)(1 + random_below(random, 100)) / 100;
    guide_weigh(&guide, weights);
    assert_int_equal(guide_score(&guide, tiles, blank), 0);
    int64_t score = 0;
    for (int turn = 0; turn < 2000; turn++) {
        psolve_move move = (psolve_move)random_below(random, 4);
        if (!can_move(width, height, blank, move))
            continue;
        Rating child, again;
        int target = blank + step_of(width, move);
        guide_rate(&guide, tiles, 0, 1, blank, move, 0, &(Rating){0}, &child);
        tiles[blank] = tiles[target];
        blank = target;
        assert_int_equal(score += child.score, guide_score(&guide, tiles, blank));
        guide_rate(&guide, tiles, 0, 1, blank, psolve_opposite(move), 0, &child, &again);
        assert_true(child.hash != 0 && again.hash == 0);
    }
    guide_close(&search, &guide);
}

static void test_a_move_changes_the_score_as_a_recount_does(void **state)
{
    Random random = {15};
    for (int size = 1; size < 64; size++)
        walk(size % 8 + 1, size / 8 + 1, &random);
    walk(128, 3, &random);
    walk(3, 128, &random);
}

/* 2 1 3 / 4 5 6 / 7 8 0 has two tiles one move from home, one conflict, and four pairs of
 * neighbours that are wrong: 2-1, 1-3, 2-4 and 1-5. */
static void test_a_score_by_hand(void **state)
{
    Guide guide;
    Position tiles[9];
    open_at_goal(&guide, 3, 3, 8, tiles);
    tiles[0] = 1;
    tiles[1] = 0;
    guide_weigh(&guide, (double[TERM_COUNT]){[POWER] = 2, [CONFLICT] = 10, [STRANGERS] = 100});
    assert_int_equal(guide_score(&guide, tiles, 8), 412 * UNIT);
    guide_close(&search, &guide);
}

static int16_t *read_tables(int side)
{
    size_t count = weight_count(side * side);
    int16_t *weights = calloc(count + 1, sizeof *weights);
    FILE *file = fopen(text("%s/plugins/guided/%dx%d.bin", getenv("SOURCE"), side, side), "rb");
    assert_non_null(file);
    assert_int_equal(fread(weights, sizeof *weights, count + 1, file), count);
    fclose(file);
    return weights;
}

/* As tables.h defines it, with no use of the weights that should be 0. */
static int32_t plain_score(const int16_t *weights, int side, const uint16_t *homes)
{
    int cells = side * side, cell_of[MOST_TABLED_CELLS] = {0};
    int32_t score = 0;
    for (int cell = 0; cell < cells; cell++)
        cell_of[homes[cell]] = cell;
    for (int place = 0; place < cells; place++) {
        score += homes[place] ? weights[single_entry(cells, place, homes[place])] : 0;
        for (int axis = ALONG_ROW; axis <= ALONG_COLUMN; axis++) {
            psolve_move move = axis == ALONG_ROW ? PSOLVE_RIGHT : PSOLVE_DOWN;
            int next = place + step_of(side, move);
            if (!can_move(side, side, place, move))
                continue;
            if (homes[place] && homes[next])
                score += weights[pair_entry(cells, TILES, axis, place, homes[place], homes[next])];
            if (place > 0)
                score +=
                    weights[pair_entry(cells, CELLS, axis, place, cell_of[place], cell_of[next])];
        }
    }
    return score;
}

static void test_a_move_changes_the_learned_score_as_a_recount_does(void **state)
{
    Random random = {16};
    for (int side = LEAST_TABLED_SIDE; side <= MOST_TABLED_SIDE; side++) {
        int16_t *weights = read_tables(side);
        Tables tables = tables_of(side, weights, 0);
        uint16_t homes[MOST_TABLED_CELLS];
        uint8_t board[2 * MOST_TABLED_CELLS] = {0};
        for (int cell = 0; cell < MOST_TABLED_CELLS; cell++)
            homes[cell] = (uint16_t)cell;
        tables_write(&tables, homes, board);
        assert_int_equal(plain_score(weights, side, homes), 0);
        Rating rating = {0};
        for (int turn = 0, blank = 0; turn < 20000; turn++) {
            psolve_move move = (psolve_move)random_below(&random, 4);
            if (!can_move(side, side, blank, move))
                continue;
            int from = blank + step_of(side, move);
            Rating child, again;
            tables_rate(&tables, board, 0, 1, from, blank, &rating, &child);
            tables_slide(&tables, board, board[from], from, blank);
            tables_rate(&tables, board, 0, 1, blank, from, &child, &again);
            homes[blank] = homes[from];
            homes[blank = from] = 0;
            assert_int_equal(child.score, plain_score(weights, side, homes));
            assert_int_equal(child.score, tables_score(&tables, board));
            assert_true(child.hash != rating.hash && again.hash == rating.hash);
            rating = child;
        }
        free(weights);
    }
}

RUN_TESTS(TEST(test_a_move_changes_the_learned_score_as_a_recount_does),
          TEST(test_a_move_changes_the_score_as_a_recount_does), TEST(test_a_score_by_hand))
