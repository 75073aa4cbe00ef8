/* Labels for plugins that have the same name, as a class's often do. */
#ifndef CONFIG_NAMESAKES_H
#define CONFIG_NAMESAKES_H

#include "plugin/choice.h"

/* Starts as {.arena = ...}. */
typedef struct {
    Arena *arena;
    const Plugin **plugins; /* each once */
    size_t count;
} Namesakes;

/* Both take a choice with no plugin too, and return false without memory. */
bool namesakes_add(Namesakes *namesakes, const Choice *choice);

/* Once all are added: labels it as "ann/h", with as many folders as tell it from the others, or as
 * "h.py" beside an h.c. A bundled plugin keeps its plain name. */
bool namesakes_relabel(const Namesakes *namesakes, Choice *choice);

/* The length of such a label without its options, or 0 if it has the plugin's plain name. */
size_t namesakes_label_length(const Choice *choice);

#endif
