/* Plugins written for a released interface keep working. See frozen/README.md. */
#include "support/harness.h"

#define BOARD "board: 2 8 3/1 0 4/7 6 5\ngoal: spiral\n"
#define FROZEN "\"$SOURCE/tests/frozen/level-1\""

static void run_samples(const char *headers)
{
    Result built = shell("mkdir -p samples && for source in " FROZEN "/samples/*.c; do\n"
                         "$CC -Wall -Werror -shared -fPIC -I %s \"$source\" -o samples/$(basename "
                         "\"$source\" .c).so; done",
                         headers);
    assert_string_equal(built.err, "");
    Result result = run_config(
        BOARD "plugin_path: samples\nruns:\n- {heuristic: sample-heuristic}\n- {heuristic: zero}\n"
              "- {strategy: [sample-tree, astar, sample-walk, iddfs]}");
    assert_member(record_at(result, 0), "start_estimate", 654321);
    const char *keys[] = {"length", "expanded", "generated"};
    for (size_t i = 0; i < 6; i += 2)
        for (size_t key = 0; key < 3; key++)
            assert_member(record_at(result, i), keys[key],
                          whole_member(record_at(result, i + 1), keys[key]));
    assert_true(member_flag(record_at(result, 4), "optimal"));
}

static void test_old_binaries_run(void **state)
{
    run_samples(FROZEN);
}

static void test_old_sources_build_and_run(void **state)
{
    run_samples("\"$SOURCE/core/include\"");
}

static void test_a_shorter_descriptor_loads(void **state)
{
    assert_member(run_one(BOARD "heuristic: short"), "start_estimate", 7);
}

/* layout.txt lists every field and constant of the level; each must be where and what it was. */
static void test_nothing_has_moved(void **state)
{
    write_file(
        "layout.c",
        "#include <psolve/block.h>\n#include <psolve/table.h>\n#include "
        "<psolve/heuristic.h>\n#include "
        "<psolve/strategy.h>\n#include <stdio.h>\n"
        "#define FIELD(type, name) printf(\"%s.%s %zu %zu\\n\", #type, #name, offsetof(type, "
        "name), sizeof(((type *)0)->name));\n"
        "#define VALUE(expression) printf(\"%s %lld\\n\", #expression, (long long)(expression));\n"
        "int main(void) {\n#include \"layout.txt\"\n}\n");
    Result frozen = shell("$CC -I " FROZEN " layout.c -o layout && ./layout");
    assert_contains(frozen.out, "psolve_heuristic.estimate 32 8\n");
    assert_contains(frozen.out, "sizeof(psolve_child) 24\n");
    assert_string_equal(
        shell("$CC -I \"$SOURCE/core/include\" -I " FROZEN " layout.c -o layout && ./layout").out,
        frozen.out);
}

static void test_the_headers_are_c_and_cplusplus(void **state)
{
    Result result =
        shell("for header in \"$SOURCE\"/core/include/psolve/*.h; do\n"
              "$CC -std=c99 -Wall -Wextra -Wpedantic -fsyntax-only \"$header\"\n"
              "c++ -std=c++11 -Wall -Wextra -Wpedantic -fsyntax-only -x c++ \"$header\"; done\n"
              "c++ -Wall -shared -fPIC $(psolve --cflags) -x c++ \"$SOURCE/tests/plugins/wrong.c\" "
              "-o plus.so\n"
              "c++ -Wall -shared -fPIC $(psolve --cflags) -x c++ \"$SOURCE/plugins/bfs/bfs.c\" -o "
              "breadth.so");
    assert_string_equal(result.err, "");
    assert_member(run_one(BOARD "heuristic: ./plus.so"), "start_estimate", 3);
    assert_member(run_one(BOARD "strategy: ./breadth.so"), "generated", 46);
}

RUN_TESTS(TEST(test_old_binaries_run), TEST(test_old_sources_build_and_run),
          TEST(test_a_shorter_descriptor_loads), TEST(test_nothing_has_moved),
          TEST(test_the_headers_are_c_and_cplusplus))
