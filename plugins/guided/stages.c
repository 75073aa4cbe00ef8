/* A beam that loses its way has still done much. The next one starts from its best board, without
 * the outer lines that are finished. If none is, `rows` finishes one. */
#include "beam.h"

static bool is_finished(const Board *board, int first, int count, int step)
{
    for (int cell = first; count > 0; count--, cell += step)
        if (board->homes[cell] != cell || cell == board->blank)
            return false;
    return true;
}

/* False if no line could go. At least two are left each way, so the board can still be solved. */
static bool drop_finished_lines(Board *board)
{
    int width = board->width, cells = cells_of(board);
    Rectangle rest = {0, 0, width, board->height};
    while (rest.height > 2 && is_finished(board, rest.top * width, width, 1))
        rest.top++, rest.height--;
    while (rest.height > 2 && is_finished(board, (rest.top + rest.height - 1) * width, width, 1))
        rest.height--;
    while (rest.width > 2 && is_finished(board, rest.left, board->height, width))
        rest.left++, rest.width--;
    while (rest.width > 2 && is_finished(board, rest.left + rest.width - 1, board->height, width))
        rest.width--;
    if (rest.width * rest.height == cells)
        return false;
    board_crop(board, rest);
    return true;
}

/* Follows the solution of `rows` to its end, or only until the board is smaller. */
static bool follow_rows(psolve_search *search, bool to_the_end, Board *board, Path *path)
{
    int cells = cells_of(board), blank_home = board->homes[board->blank];
    psolve_tile *start = psolve_resize(search, NULL, 2 * (size_t)cells * sizeof *start);
    if (!start)
        return false;
    psolve_tile *goal = start + cells;
    for (int cell = 0; cell < cells; cell++)
        goal[cell] = (psolve_tile)(cell == blank_home ? 0 : cell + (cell < blank_home));
    for (int cell = 0; cell < cells; cell++)
        start[cell] = goal[board->homes[cell]];
    psolve_subsearch rows = {sizeof rows,
                             "{strategy: rows}",
                             board->width,
                             board->height,
                             start,
                             goal,
                             .depth_limit = PSOLVE_NO_DEPTH_LIMIT};
    if (psolve_run_subsearch(search, &rows) == PSOLVE_UNSOLVABLE)
        psolve_exhausted(search);
    size_t played = 0;
    while (played < rows.length && (to_the_end || !drop_finished_lines(board)))
        board_play(board, &rows.moves[played++], 1);
    bool done = rows.ending == PSOLVE_SOLVED && path_append(search, path, rows.moves, played);
    psolve_resize(search, rows.moves, 0);
    psolve_resize(search, start, 0);
    return done;
}

bool solve_in_stages(psolve_search *search, Effort effort, int stages, Board *board, Path *path)
{
    size_t limit = effort.depth_limit;
    for (int distance; (distance = board_distance(board)) > 0; stages--) {
        if (path->length + (size_t)distance > limit)
            return false;
        effort.depth_limit = limit - path->length;
        if (stages > 0 && !run_beam(search, effort, board, path))
            return false;
        if (board_distance(board) == 0 || path->length >= limit)
            break;
        if ((stages <= 1 || !drop_finished_lines(board)) &&
            !follow_rows(search, stages <= 1, board, path))
            return false;
    }
    return board_distance(board) == 0 && path->length <= limit;
}
