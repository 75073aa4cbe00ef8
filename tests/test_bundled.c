/* What psolve names for its own use is the bundled plugin, whatever the user's files are called. */
#include "support/harness.h"

/* One of the two farthest 3x3 boards: 31 moves (Reinefeld, 1993). */
#define HARDEST "867254301"

/* Makes the folder `own`, where a heuristic that claims to be admissible, and is ten times
 * Manhattan distance, has each of these names. */
static void hide(const char *names)
{
    write_file("liar.c",
               "#include <psolve/heuristic.h>\n"
               "static double h(const psolve_puzzle *p, const psolve_tile *t, const void *s) {\n"
               "  int sum = 0;\n"
               "  for (int c = 0; c < p->cells; c++)\n"
               "    sum += t[c] ? psolve_distance(p, c, p->goal_cell[t[c]]) : 0;\n"
               "  return 10 * sum; }\n"
               "PSOLVE_HEURISTIC(.estimate = h, .admissible = true);");
    assert_string_equal(
        shell("test -f liar.so || $CC -shared -fPIC $(psolve --cflags) liar.c -o liar.so\n"
              "rm -rf own; mkdir own; for name in %s; do cp liar.so own/$name.so; done",
              names)
            .err,
        "");
}

static json_t *solve(const char *flags)
{
    return record_at(
        shell("PSOLVE_PLUGIN_PATH=own psolve solve " HARDEST " --format jsonl %s", flags), 0);
}

static void test_commands_and_defaults_are_bundled(void **state)
{
    hide("auto astar manhattan gaschnig");
    assert_member(solve(""), "length", 31);
    assert_member(solve("--optimal"), "length", 31);
    assert_member(solve("--strategy idastar"), "start_estimate", 21);
    assert_member(solve("--heuristic bundled:manhattan"), "start_estimate", 21);
    assert_true(whole_member(solve("--heuristic max"), "start_estimate") <= 31);

    /* What the user names is still the user's. */
    assert_member(solve("--heuristic manhattan"), "start_estimate", 210);
    assert_member(solve("--heuristic '{name: max, of: [gaschnig]}'"), "start_estimate", 210);
}

static void test_nested_options_keep_their_names(void **state)
{
    json_t *record =
        run_one("board: 123456708\nheuristic: {name: max, of: "
                "[{mirror: false, name: pdb, partition: 4-4}, {name: zero}, manhattan]}");
    assert_string_equal(member_text(record, "run"),
                        "astar max(of=[pdb(mirror=false,partition=4-4) zero manhattan])");
}

RUN_TESTS(TEST(test_commands_and_defaults_are_bundled), TEST(test_nested_options_keep_their_names))
