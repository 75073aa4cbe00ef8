/* The page's questions about one board. */
#ifndef CLI_LAB_BOARDS_H
#define CLI_LAB_BOARDS_H

#include "lab/request.h"

/* The first board of `text`, in any form that a file may have. `size` shapes one without rows. */
bool send_read_board(Request *request);

/* The estimate of `heuristic` from `board` to `goal`, and then the best path that is quick to find.
 */
bool send_distances(Request *request);

#endif
