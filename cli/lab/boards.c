#include "lab/boards.h"

#include "base/json.h"
#include "base/text_file.h"
#include "runner/trial.h"

#include <string.h>

typedef struct {
    Entry first;
    int count;
} Reading;

static bool take_entry(const Entry *entry, void *context, Error *error)
{
    (void)error;
    Reading *reading = context;
    if (reading->count++ == 0)
        reading->first = *entry;
    return true;
}

bool send_read_board(Request *request)
{
    Error *error = &request->error;
    const char *typed = request_text(request, "text"), *size = member_text(request->body, "size");
    if (!typed)
        return false;
    char *text = arena_text(&request->arena, typed, strlen(typed));
    if (!(text || fail_memory(error)) || !text_clean(text, strlen(text), NULL, error))
        return false;
    Reading reading = {0};
    Reader reader = {&request->arena, {0, 0}, take_entry, &reading};
    if (!read_boards(&reader, text, (Place){NULL, 1, 1}, error)) {
        reading = (Reading){0};
        if (!size || !size_parse(size, (Place){0}, &reader.size, &(Error){0}) ||
            !read_boards(&reader, text, (Place){NULL, 1, 1}, &(Error){0}))
            return false;
    }

    const Entry *entry = &reading.first;
    psolve_tile goal[MAX_CELLS];
    if (entry->goal && !goal_check(entry->goal, entry->board.size, entry->place, error))
        return false;
    if (entry->goal)
        goal_tiles(entry->goal, entry->board.size, goal);
    return request_send(request, "{s:s, s:s*, s:i}", "start", board_text(entry->board), "goal",
                        entry->goal ? board_text((Board){entry->board.size, goal}) : NULL, "boards",
                        reading.count);
}

static bool send_record(json_t *record, const Outcome *outcome, void *context)
{
    (void)outcome;
    return request_send(context, "{s:O}",
                        member_integer(record, "index") == 0 ? "estimated" : "solved", record);
}

bool send_distances(Request *request)
{
    const char *board = request_text(request, "board"), *goal = request_text(request, "goal"),
               *heuristic = request_text(request, "heuristic");
    Trial trial = {request->workspace->request, .take = send_record, .context = request};
    if (!board || !goal || !heuristic)
        return false;
    json_t *config = json_pack("{s:s, s:s, s:[{s:s, s:s, s:i, s:b, s:s}, {s:s, s:s}]}", "board",
                               board, "goal", goal, "runs", "strategy", BUNDLED "astar",
                               "heuristic", heuristic, "node_limit", 1, "parity_check", false,
                               "time_limit", "2s", "strategy", BUNDLED "auto", "time_limit", "1s");
    json_object_update_missing(config, default_limits());
    return trial_run(&trial, config, &request->error);
}
