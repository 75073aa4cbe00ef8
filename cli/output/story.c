#include "output/story.h"

#include "base/json.h"
#include "puzzle/puzzle.h"

#include <stdlib.h>
#include <string.h>

const json_t *story_node(const Story *story, json_int_t number)
{
    return json_array_get(json_object_get(story->history, "nodes"), (size_t)number - 1);
}

Board story_board(const Story *story, json_int_t number)
{
    bool known = number >= 1 && number <= story->count;
    return (Board){story->size, story->tiles + (known ? number : 0) * size_cells(story->size)};
}

bool story_open(Story *story, const json_t *history, Board start)
{
    size_t count = json_array_size(json_object_get(history, "nodes")),
           bytes = size_bytes(start.size);
    *story = (Story){history, (int)count, start.size, calloc(count + 1, bytes)};
    psolve_puzzle *puzzle = story->tiles ? puzzle_new(start) : NULL;
    if (!puzzle) {
        story_close(story);
        return false;
    }
    memcpy(story->tiles, start.tiles, bytes); /* as node 0, the start's parent */
    for (int number = 1; number <= story->count; number++) {
        const json_t *node = story_node(story, number);
        psolve_tile *tiles = story->tiles + (size_t)number * (size_t)puzzle->cells;
        psolve_move move = move_from_letter(member_text(node, "move")[0]);
        memcpy(tiles, story_board(story, member_integer(node, "parent")).tiles, bytes);
        puzzle_replay(puzzle, tiles, &move, 1);
    }
    free(puzzle);
    return true;
}

void story_close(Story *story)
{
    free(story->tiles);
    story->tiles = NULL;
}

Name story_costs(const Story *story, json_int_t number)
{
    Name costs = {{0}};
    size_t used = 0;
    for (const char *letter = "ghf"; *letter; letter++) {
        const json_t *value = json_object_get(story_node(story, number), (char[]){*letter, '\0'});
        if (json_is_number(value))
            used += (size_t)snprintf(costs.text + used, sizeof costs.text - used, "%s%c=%.6g",
                                     used ? " " : "", *letter, json_number_value(value));
    }
    return costs;
}
