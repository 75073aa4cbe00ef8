#include "line.h"

/* The last two tiles of a line cannot go home one after the other. They are gathered with the blank
 * in a window two cells wide and three deep, where a breadth-first search finds the moves. */
enum { WINDOW = 6, STATES = WINDOW * WINDOW * WINDOW };

static int place_in(const int window[WINDOW], int cell)
{
    int place = 0;
    while (place < WINDOW && window[place] != cell)
        place++;
    return place;
}

/* A state is the places of the blank and the two tiles, as digits. -1 if the move leaves the
 * window.
 */
static int state_after(const psolve_puzzle *puzzle, const int window[WINDOW], int state, int move)
{
    int blank = state % WINDOW, first = state / WINDOW % WINDOW, second = state / WINDOW / WINDOW;
    int next = place_in(window, puzzle->neighbour[window[blank]][move]);
    return next == WINDOW
               ? -1
               : ((second == next ? blank : second) * WINDOW + (first == next ? blank : first)) *
                         WINDOW +
                     next;
}

static void solve_window(Mover *mover, const int window[WINDOW])
{
    const psolve_puzzle *puzzle = mover->search->puzzle;
    int queue[STATES], count = 0;
    int way_home[STATES]; /* by state: a move, PSOLVE_NO_MOVE at home, or -1 */
    for (int state = 0; state < STATES; state++) {
        bool at_home = state / WINDOW == 1 * WINDOW + 0 && state % WINDOW > 1;
        way_home[state] = at_home ? PSOLVE_NO_MOVE : -1;
        queue[count] = state;
        count += at_home;
    }
    for (int head = 0; head < count; head++) {
        for (int move = 0; move < 4; move++) {
            int state = state_after(puzzle, window, queue[head], move);
            if (state >= 0 && way_home[state] < 0) {
                way_home[state] = psolve_opposite((psolve_move)move);
                queue[count++] = state;
            }
        }
    }

    int state = (place_in(window, mover->cell_of[puzzle->goal[window[1]]]) * WINDOW +
                 place_in(window, mover->cell_of[puzzle->goal[window[0]]])) *
                    WINDOW +
                place_in(window, mover->cell_of[0]);
    for (; way_home[state] != PSOLVE_NO_MOVE;
         state = state_after(puzzle, window, state, way_home[state]))
        mover_move(mover, (psolve_move)way_home[state]);
}

void solve_line(Mover *mover, Line line)
{
    psolve_search *search = mover->search;
    const psolve_tile *goal = search->puzzle->goal;
    int cell = line.first;
    for (int left = line.length; left > 1; left--, cell += line.along) {
        while (mover->tiles[cell] != goal[cell] && !search->stopped)
            mover_advance_tile(mover, goal[cell], cell);
        mover->fixed[cell] = true;
    }

    int window[WINDOW];
    for (int place = 0; place < WINDOW; place++)
        window[place] = cell + (place % 2 - 1) * line.along + place / 2 * line.inward;
    psolve_tile last = goal[cell];
    while (place_in(window, mover->cell_of[last]) == WINDOW && !search->stopped)
        mover_advance_tile(mover, last, cell + line.inward);
    if (mover->tiles[cell] != last && !search->stopped) {
        if (place_in(window, mover->cell_of[0]) == WINDOW)
            mover_route(mover, window[4], window[5], last);
        solve_window(mover, window);
    }
    mover->fixed[cell] = true;
}
