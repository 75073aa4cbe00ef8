/* Any stretch of a solution is a small puzzle: undo what it does, in the part of the board that it
 * touches. A beam may find a shorter way than the one that was taken. */
#include "beam.h"

/* The cells that the blank visits, with the blank's start as the origin. */
static Rectangle extent_of(const psolve_move *moves, size_t count)
{
    int x = 0, y = 0, left = 0, right = 0, top = 0, bottom = 0;
    for (size_t i = 0; i < count; i++) {
        x += (moves[i] == PSOLVE_RIGHT) - (moves[i] == PSOLVE_LEFT);
        y += (moves[i] == PSOLVE_DOWN) - (moves[i] == PSOLVE_UP);
        left = x < left ? x : left;
        right = x > right ? x : right;
        top = y < top ? y : top;
        bottom = y > bottom ? y : bottom;
    }
    return (Rectangle){left, top, right - left + 1, bottom - top + 1};
}

/* Adds to `path` the moves, or fewer that do the same. */
static void cross(psolve_search *search, size_t width, const psolve_move *moves, size_t count,
                  Path *path)
{
    Rectangle extent = extent_of(moves, count);
    Board board = {0};
    Path back = {0};
    if (!search->stopped && board_open(search, &board, extent.width, extent.height,
                                       -extent.top * extent.width - extent.left)) {
        board_play(&board, moves, count);
        size_t distance = (size_t)board_distance(&board);
        Effort effort = {width, NULL, count - 2};
        if (distance == 0 || (distance < count && run_beam(search, effort, &board, &back) &&
                              board_distance(&board) == 0)) {
            reverse_moves(back.moves, back.length);
            moves = back.moves;
            count = back.length;
        }
    }
    path_append(search, path, moves, count);
    psolve_resize(search, board.homes, 0);
    psolve_resize(search, back.moves, 0);
}

void shorten(psolve_search *search, size_t width, size_t window, size_t offset, Path *path)
{
    Path shorter = {0};
    if (!path_reserve(search, &shorter, path->length))
        return;
    for (size_t done = 0, count = offset; done < path->length; done += count, count = window) {
        count = count < path->length - done ? count : path->length - done;
        cross(search, width, path->moves + done, count, &shorter);
    }
    psolve_resize(search, path->moves, 0);
    *path = shorter;
}
