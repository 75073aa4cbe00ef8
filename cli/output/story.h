/* A search's history, with the board of each node worked out. Nodes are numbered from 1. */
#ifndef CLI_OUTPUT_STORY_H
#define CLI_OUTPUT_STORY_H

#include "base/names.h"
#include "puzzle/board.h"

#include <jansson.h>

typedef struct {
    const json_t *history; /* in the form of search/history.h; NULL counts as empty */
    int count;
    Size size;
    psolve_tile *tiles;
} Story;

/* False without memory. */
bool story_open(Story *story, const json_t *history, Board start);
void story_close(Story *story);

const json_t *story_node(const Story *story, json_int_t number);
Board story_board(const Story *story, json_int_t number);

/* As "g=1 h=3 f=4", with those that the node has. */
Name story_costs(const Story *story, json_int_t number);

#endif
