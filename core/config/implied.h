/* The settings that come with another name of a strategy, as weights do with `ucs`. */
#ifndef CONFIG_IMPLIED_H
#define CONFIG_IMPLIED_H

#include "config/run.h"
#include "plugin/catalog.h"

typedef struct Implied {
    unsigned fixed, needed; /* bits 1 << Setting: those that it sets, and that a run must give */
    Settings settings;
    Choice heuristic;
} Implied;

/* Sets the choice's `implied`, if it has an alias. */
bool implied_read(Choice *strategy, Catalog *catalog, Error *error);

/* Gives a run what its strategy's name implies. Fails if it lacks a setting that the name needs. */
bool implied_apply(Run *run, Error *error);

static inline bool is_implied(const Choice *strategy, Setting setting)
{
    return strategy->implied && strategy->implied->fixed >> setting & 1;
}

#endif
