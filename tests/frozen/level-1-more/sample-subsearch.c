/* Offers what depth-first search finds, then what breadth-first search finds, with its proof. If
 * `careless`, it leaves the sub-search's size 0. */
#include <psolve/strategy.h>
#include <string.h>

static void offer_answer_of(psolve_search *search, const char *run)
{
    struct {
        psolve_subsearch subsearch;
        uint64_t after[8]; /* which the host must neither read nor write */
    } question;
    memset(&question, 0xAB, sizeof question);
    question.subsearch =
        (psolve_subsearch){*(bool *)search->self ? 0 : sizeof(psolve_subsearch), run};
    if (psolve_run_subsearch(search, &question.subsearch) != PSOLVE_SOLVED)
        return;
    for (int i = 0; i < 8; i++)
        if (question.after[i] != 0xABABABABABABABAB)
            return;
    psolve_offer(search, question.subsearch.moves, question.subsearch.length);
    psolve_prove(search, question.subsearch.lower_bound);
}

static void run(psolve_search *search)
{
    offer_answer_of(search, "{strategy: dfs, depth_limit: 30}");
    offer_answer_of(search, "{strategy: bfs}");
}

static const psolve_option options[] = {{"careless", PSOLVE_FLAG, 0, "false"}, {0}};

PSOLVE_STRATEGY(.summary = "Two sub-searches", .run = run, .self_size = sizeof(bool),
                .options = options);
