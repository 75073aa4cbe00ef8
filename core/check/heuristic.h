/* Checking a heuristic: its estimates in a child, then two threads, then the nodes of a search. */
#ifndef CHECK_HEURISTIC_H
#define CHECK_HEURISTIC_H

#include "check/checker.h"

bool check_heuristic(Checker *checker, const Choice *choice, json_t *report, Error *error);

#endif
