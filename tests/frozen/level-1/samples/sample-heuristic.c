/* Uses every kind of option, set-up and the block extension. Its estimate is the sum of its
 * options. */
#include <psolve/block.h>
#include <psolve/heuristic.h>
#include <string.h>

typedef struct {
    bool flag;
    int64_t integer;
    double real;
    int choice;
    const char *text;
    psolve_value list;
    psolve_estimators parts;
    int *sum;
} Sample;

static const psolve_option options[] = {
    {"flag", PSOLVE_FLAG, offsetof(Sample, flag), "true", "1"},
    {"integer", PSOLVE_INTEGER, offsetof(Sample, integer), "20", "20", 0, 99},
    {"real", PSOLVE_REAL, offsetof(Sample, real), "0.3", "300"},
    {"choice", PSOLVE_CHOICE, offsetof(Sample, choice), "e", "4000", 0, 0, "a|b|c|d|e"},
    {"text", PSOLVE_TEXT, offsetof(Sample, text), "seven", "50000"},
    {"list", PSOLVE_LIST, offsetof(Sample, list), "[[a], [b, '6']]", "600000"},
    {"parts", PSOLVE_HEURISTICS, offsetof(Sample, parts), "[zero]", "0"},
    {0},
};

static double estimate(const psolve_puzzle *puzzle, const psolve_tile *tiles, const void *self)
{
    const Sample *sample = self;
    return *sample->sum + sample->parts.items[0]->estimate(sample->parts.items[0], tiles);
}

static void score(const psolve_puzzle *puzzle, const psolve_block *block, const void *self)
{
    for (size_t i = 0; i < block->count; i++) {
        bool sound =
            psolve_packed_tile(puzzle, psolve_block_board(puzzle, block, i), block->blanks[i]) == 0;
        block->estimates[i] = sound ? *((const Sample *)self)->sum : 0;
    }
}

static bool prepare(psolve_setup *setup, void *self)
{
    Sample *sample = self;
    if (setup->puzzle->width == 1)
        return psolve_decline(setup, "too narrow");
    if (!(sample->sum = psolve_setup_allocate(setup, sizeof *sample->sum)))
        return false;
    *sample->sum = sample->flag + (int)sample->integer + (int)(1000 * sample->real + 0.5) +
                   1000 * sample->choice + 10000 * (int)strlen(sample->text) +
                   100000 * (sample->list.items[1].items[1].text[0] - '0');
    if (psolve_setup_blocks(setup))
        psolve_setup_blocks(setup)->offer(setup, score, false);
    setup->consistent = true;
    return true;
}

PSOLVE_HEURISTIC(.summary = "A constant", .estimate = estimate, .self_size = sizeof(Sample),
                 .options = options, .prepare = prepare);
