/* Matching names as people type them, and suggesting the right one when they miss. */
#ifndef BASE_NAMES_H
#define BASE_NAMES_H

#include "base/error.h"

#include <stddef.h>

/* Equal but for letter case, spaces, hyphens and underscores; `*` may stand for "star". */
bool names_match(const char *a, const char *b);

/* `choices` is words between bars, as in "deep|fifo|lifo". Returns the place of `name`, or -1. */
int choice_index(const char *choices, const char *name);

typedef struct {
    char text[64];
} Name;

/* The word at that place; empty past the last. */
Name choice_name(const char *choices, int index);

/* Gathers the candidates for a name that was not found. Starts as {.typed = ...}. */
typedef struct {
    const char *typed;
    Name nearest;
    size_t distance;
    char all[512];
} Suggestion;

void suggestion_consider(Suggestion *suggestion, const char *name);
void suggestion_consider_choices(Suggestion *suggestion, const char *choices);

/* Adds "; did you mean ...?" to the error, or the list of candidates if none is near. */
void suggestion_append(const Suggestion *suggestion, Error *error);

#endif
