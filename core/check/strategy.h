/* Checking a strategy, by running experiments whose answers are known. */
#ifndef CHECK_STRATEGY_H
#define CHECK_STRATEGY_H

#include "check/checker.h"

bool check_strategy(Checker *checker, const Choice *choice, json_t *report, Error *error);

#endif
