#include "commands/readings.h"

#include "base/quantity.h"

#include <stdlib.h>
#include <string.h>

static void replay_as(const Case *board, const MoveCost *cost, const Answer *answer,
                      Notation notation, Reading *reading)
{
    memcpy(reading->tiles, board->start.tiles, size_bytes(board->start.size));
    reading->notation = notation;
    reading->length = answer->length;
    reading->replay = answer_replay(answer, notation, cost, reading->tiles, board->goal);
}

static void swap(Reading readings[2])
{
    Reading first = readings[0];
    readings[0] = readings[1];
    readings[1] = first;
}

bool readings_of_text(const char *text, Place place, const Case *board, const MoveCost *cost,
                      int given, Reading readings[2], Error *error)
{
    Answer answer = {0}, digits = {0};
    bool valid = answer_read(&answer, text, place, false, error);
    if (valid && given >= 0 &&
        (given < NOTATION_NUMBERS ? answer.has_numbers : answer.has_directions))
        valid = fail(error, "--notation %s takes %s", choice_name(NOTATION_NAMES, given).text,
                     answer.has_numbers ? "directions, not numbers" : "numbers, not directions");
    if (valid && !answer.has_numbers) {
        replay_as(board, cost, &answer, NOTATION_BLANK, &readings[0]);
        replay_as(board, cost, &answer, NOTATION_TILE, &readings[1]);
        if (given < 0 ? answer.has_runs && !readings[0].replay.reaches_goal
                      : given == NOTATION_TILE)
            swap(readings);
    } else if (valid && (valid = answer_read(&digits, text, place, true, error))) {
        bool tiles_are_digits = size_cells(board->start.size) <= 10;
        Reading *numbers = &readings[0], *codes = &readings[1];
        replay_as(board, cost, tiles_are_digits ? &digits : &answer, NOTATION_NUMBERS, numbers);
        replay_as(board, cost, &digits, NOTATION_CODES, codes);
        bool codes_fit_better =
            codes->replay.reaches_goal || codes->replay.made > numbers->replay.made;
        if (given < 0 ? codes_fit_better && !numbers->replay.reaches_goal : given == NOTATION_CODES)
            swap(readings);
    }
    free(answer.steps);
    free(digits.steps);
    return valid;
}

StringBuilder readings_mistake(const Reading readings[2])
{
    const Replay *replay = &readings[0].replay;
    if (replay->made < readings[0].length)
        return string_format("move %s is not legal: %s", format_count(replay->made + 1).text,
                             replay->fault.text);
    return string_format("after %s move%s the board is not the goal",
                         format_count(replay->made).text, replay->made == 1 ? "" : "s");
}
