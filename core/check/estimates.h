/* Calling a heuristic on every board of the truths. This runs its code, so it belongs in a child.
 * Each function returns members for the report, or NULL with the error set. */
#ifndef CHECK_ESTIMATES_H
#define CHECK_ESTIMATES_H

#include "check/checker.h"

/* All properties but thread safety, and the figures. `puzzle` is the first truth that it accepted.
 */
json_t *estimates_examine(const Checker *checker, const Choice *choice, Error *error);

json_t *estimates_race(const Checker *checker, const Choice *choice, int puzzle, Error *error);

#endif
