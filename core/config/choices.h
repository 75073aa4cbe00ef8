/* Reading a plugin, with its options, from a config. */
#ifndef CONFIG_CHOICES_H
#define CONFIG_CHOICES_H

#include "config/document.h"
#include "plugin/catalog.h"
#include "plugin/choice.h"

enum { MAX_RUNS = 100000 };

/* Starts as {0}. */
typedef struct {
    Choice *items;
    size_t count;
} Choices;

/* Adds the choices that a name, a path or a map stands for: more than one if its options sweep.
 * Paths are relative to `folder`. */
bool choices_read(Choices *choices, const Value *value, psolve_kind kind, Catalog *catalog,
                  const char *folder, Error *error);

#endif
