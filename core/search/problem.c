#include "search/problem.h"

#include <stdlib.h>

void outcome_free(Outcome *outcome)
{
    free(outcome->moves);
    json_decref(outcome->history);
}
