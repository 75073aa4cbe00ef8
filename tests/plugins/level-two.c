/* Uses, and misuses, what interface level 2 adds. */
#include <math.h>
#include <psolve/frontier.h>
#include <psolve/strategy.h>

enum { BOAST, EVENTS, SORT, POP, TAKE_TWICE, BAD_NAME, MANY_COUNTERS, NO_DATA, NO_OPPOSITE };

typedef struct {
    int act;
    int64_t count;
} Options;

static const psolve_option options[] = {
    {"act", PSOLVE_CHOICE, offsetof(Options, act), NULL,
     .choices = "boast|events|sort|pop|take-twice|bad-name|many-counters|no-data|no-opposite"},
    {"count", PSOLVE_INTEGER, offsetof(Options, count), "0"},
    {0},
};

/* Expands nodes in a random order, and holds a queue against a scan of all that were given to it.
 * Each third is given new keys first. */
static void sort(psolve_search *search, psolve_tree *tree)
{
    enum { MOST = 3000 };
    psolve_queue *queue = psolve_new_queue(tree);
    psolve_entry open[MOST] = {{tree->root}};
    int count = 1;
    psolve_enqueue(queue, tree->root, 0, 0);
    for (int step = 0; step < MOST / 2; step++) {
        psolve_entry first = psolve_peek(queue);
        int found = 0;
        for (int i = 0; i < count; i++) {
            found += open[i].node == first.node && open[i].key == first.key;
            found += 2 * (open[i].key < first.key ||
                          (open[i].key == first.key && open[i].second < first.second));
        }
        psolve_add_counter(search, found == 1 ? "right" : "wrong", 1);
        int chosen = (int)(count * psolve_random(search)), made = 1;
        psolve_child children[4] = {{psolve_take(tree, open[chosen].node)}};
        open[chosen] = open[--count];
        if (step % 3)
            made = psolve_children(tree, children[0].node, children);
        for (int i = 0; i < made; i++, count++) {
            open[count] = (psolve_entry){children[i].node, floor(40 * psolve_random(search)),
                                         floor(30 * psolve_random(search))};
            psolve_push(tree, children[i].node, 0);
            psolve_enqueue(queue, children[i].node, open[count].key, open[count].second);
        }
    }
    psolve_add_counter(search, "open", count);
}

static void run(psolve_search *search)
{
    const Options *self = search->self;
    psolve_tree *tree = psolve_new_tree(search, search->start, PSOLVE_BY_QUEUES);
    psolve_subsearch greedy = {sizeof greedy, "{weights: {g: 0}}"};
    if (self->act == BOAST && psolve_run_subsearch(search, &greedy) == PSOLVE_SOLVED)
        psolve_solved(search, greedy.moves, greedy.length);
    for (int64_t i = 1; self->act == EVENTS && i <= self->count; i++) {
        psolve_iteration(search, (double)i, 0);
        if (i % 7 == 0)
            psolve_prove(search, (double)i);
    }
    if (self->act == SORT)
        sort(search, tree);
    if (self->act == POP)
        psolve_pop(tree);
    if (self->act == TAKE_TWICE)
        psolve_take(tree, psolve_take(tree, tree->root));
    if (self->act == BAD_NAME)
        psolve_add_counter(search, "=cmd()", 1);
    for (char i = 0; self->act == MANY_COUNTERS && i < 40; i++)
        psolve_add_counter(search, (char[]){(char)('a' + i / 10), (char)('0' + i % 10), 0}, 1);
    if (self->act == NO_DATA)
        *(int *)psolve_node_data(tree, tree->root) = 1;
    if (self->act == NO_OPPOSITE)
        psolve_opposite_estimate(tree, tree->root);
}

static void review(psolve_review *run, const void *self)
{
    run->bound = ((const Options *)self)->act == BOAST ? 1.01 : 0;
}

PSOLVE_STRATEGY(.summary = "Level 2", .uses = PSOLVE_USES_TREE, .run = run, .review = review,
                .self_size = sizeof(Options), .options = options);
