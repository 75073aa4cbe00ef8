/* The plugins of one run, set up for one goal. They are kept while that stays the same. */
#ifndef EXPERIMENT_RIG_H
#define EXPERIMENT_RIG_H

#include "experiment/run.h"

/* Starts as {0}, and must not move. */
typedef struct {
    psolve_puzzle *puzzle;
    const Run *run; /* whose plugins have been set up, or have failed to be */
    bool failed;
    Verdict failure;
    Workshop workshop;
    Instance *strategy, *heuristic;
} Rig;

bool rig_is_for(const Rig *rig, const Run *run, Board goal);

/* The workshop's puzzle and blocks are filled in here. */
void rig_set_up(Rig *rig, const Run *run, Board goal, Workshop workshop);

/* Notes that the set-up failed elsewhere, so that it is not tried again. */
void rig_note_failure(Rig *rig, const Run *run, Board goal, const Verdict *failure);

/* Puts the puzzle, plugins and settings into the problem. Fails if the set-up did. */
bool rig_equip(const Rig *rig, Problem *problem, Verdict *verdict);

void rig_close(Rig *rig);

#endif
