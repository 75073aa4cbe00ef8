#include "search/tree/closed.h"

enum { NODES_PER_LINE = 10, FIRST_LINES = 15 };

static bool allocate_lines(Closed *closed, uint32_t count)
{
    closed->lines = search_resize(closed->search, NULL, count * sizeof(HashLine));
    closed->line_count = count;
    closed->room = (uint64_t)count * NODES_PER_LINE;
    return closed->lines != NULL;
}

bool closed_init(Closed *closed, Search *search, const Nodes *nodes)
{
    *closed = (Closed){.search = search, .nodes = nodes};
    ClosedKind kind = search->problem->settings->closed;
    if (kind == CLOSED_AUTO || kind == CLOSED_HASH)
        return allocate_lines(closed, FIRST_LINES);
    size_t lists = kind == CLOSED_SPLIT ? (size_t)search->encoding.cells + 1 : 1;
    closed->lists = search_resize(search, NULL, lists * sizeof(Deque));
    closed->room = UINT64_MAX;
    return closed->lists != NULL;
}

static inline bool refill(Closed *closed, Encoding encoding)
{
    enum { BATCH = 64 }; /* lines are asked for a batch at a time, so that their misses overlap */
    const Nodes *nodes = closed->nodes;
    uint64_t state[MAX_STATE_WORDS], hashes[BATCH];
    psolve_node handles[BATCH];
    for (psolve_node next = 1; next < nodes->count;) {
        int count = 0;
        for (; count < BATCH && next < nodes->count; next++) {
            const Node *node = node_at(nodes, next);
            memcpy(state, node->state, state_bytes(encoding));
            hashes[count] = state_hash(encoding, state);
            handles[count] = next;
            __builtin_prefetch(closed_home(closed, hashes[count]), 1);
            count += node->holds >= REMEMBERED;
        }
        for (int i = 0; i < count; i++)
            closed_add_to_table(closed, hashes[i], handles[i]);
        if (!search_poll(closed->search))
            return false;
    }
    return true;
}

/* The nodes know all that the table does, so the old one is freed before the new one is made. */
bool closed_grow(Closed *closed)
{
    Encoding encoding = closed->search->encoding;
    search_resize(closed->search, closed->lines, 0);
    /* One line less than a power of two leaves room for the block's header in its last page. */
    if (!allocate_lines(closed, 2 * closed->line_count + 1))
        return false;
    return encoding.words == 1 ? refill(closed, encoding_of_one_word(encoding))
                               : refill(closed, encoding);
}

static Deque *list_for(const Closed *closed, const uint64_t *state)
{
    const Search *search = closed->search;
    int differing = 0;
    if (search->problem->settings->closed == CLOSED_SPLIT)
        for (int cell = 0; cell < search->encoding.cells; cell++)
            differing +=
                state_tile(search->encoding, state, cell) != search->shared.puzzle->goal[cell];
    return &closed->lists[differing];
}

psolve_node *closed_find_in_list(const Closed *closed, const uint64_t *state)
{
    Encoding encoding = closed->search->encoding;
    if (!closed->lists) /* the table could not grow, and the search has stopped */
        return NULL;
    Deque *list = list_for(closed, state);
    for (size_t i = 0; i < list->end; i++) {
        const Node *node = node_at(closed->nodes, list->items[i]);
        if (node_has_state(node, encoding_of_one_word(encoding), state) &&
            node_has_state(node, encoding, state))
            return &list->items[i];
    }
    return NULL;
}

bool closed_add_to_list(Closed *closed, const uint64_t *state, psolve_node node)
{
    return deque_push(list_for(closed, state), closed->search, node);
}
