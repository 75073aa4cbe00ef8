/* Scores the start in a block, and surveys the subtrees of its children under the bound h + 4. The
 * counts are those of that one pass of IDA*. If `careless`, it leaves the survey's size 0. */
#include <psolve/block.h>
#include <psolve/strategy.h>
#include <string.h>

static int32_t score(psolve_search *search, const psolve_tile *tiles)
{
    uint64_t words[PSOLVE_BLOCK_PADDING] = {psolve_pack(search->puzzle, tiles).words[0]};
    uint8_t blanks[PSOLVE_BLOCK_PADDING] = {(uint8_t)psolve_blank(tiles)};
    int32_t estimates[PSOLVE_BLOCK_PADDING];
    psolve_search_blocks(search)->score(search, &(psolve_block){1, {words}, blanks, estimates});
    return estimates[0];
}

static void run(psolve_search *search)
{
    psolve_root roots[4];
    size_t count = 0;
    for (psolve_move move = 0; move < 4; move++) {
        psolve_tile tiles[16];
        memcpy(tiles, search->start, (size_t)search->puzzle->cells * sizeof *tiles);
        int blank = psolve_slide(search->puzzle, tiles, psolve_blank(tiles), move);
        if (blank >= 0)
            roots[count++] =
                (psolve_root){psolve_pack(search->puzzle, tiles), 1, (uint8_t)blank, move};
    }
    struct {
        psolve_survey survey;
        uint64_t after[8]; /* which the host must neither read nor write */
    } question;
    memset(&question, 0xAB, sizeof question);
    question.survey = (psolve_survey){*(bool *)search->self ? 0 : sizeof(psolve_survey), roots,
                                      count, score(search, search->start) + 4, UINT64_MAX};
    if (!psolve_search_blocks(search)->survey(search, &question.survey) ||
        !question.survey.finished)
        return;
    for (int i = 0; i < 8; i++)
        if (question.after[i] != 0xABABABABABABABAB)
            return;
    psolve_count(search, (psolve_counts){1, count});
    psolve_count(search, question.survey.counts);
    psolve_prove(search, (double)question.survey.next_bound);
}

static const psolve_option options[] = {{"careless", PSOLVE_FLAG, 0, "false"}, {0}};

PSOLVE_STRATEGY(.summary = "One survey", .uses = PSOLVE_USES_HEURISTIC, .run = run,
                .self_size = sizeof(bool), .options = options);
