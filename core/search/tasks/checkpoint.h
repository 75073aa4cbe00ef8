/* A long search's finished tasks, on disk. A search is deterministic, so one that is resumed starts
 * again from the top, asks for the same tasks, and finds them done.
 *
 * The file is a line of JSON that says whose it is, and then entries: a CheckpointEntry and the
 * result's bytes. It is only ever appended to, and reading stops at an entry that is not whole. */
#ifndef SEARCH_TASKS_CHECKPOINT_H
#define SEARCH_TASKS_CHECKPOINT_H

#include "search/tasks/memo.h"

#include <jansson.h>
#include <limits.h>
#include <stdio.h>

enum { CHECKPOINT_FORMAT = 1 };

/* Little-endian. The checksum is the XXH3 of the result, seeded with that of the other fields. */
typedef struct {
    TaskKey key;
    double seconds; /* that the search had taken in all, set-ups aside */
    uint64_t bytes, checksum;
} CheckpointEntry;

_Static_assert(sizeof(CheckpointEntry) == 40 && offsetof(CheckpointEntry, seconds) == 16 &&
                   offsetof(CheckpointEntry, bytes) == 24 &&
                   offsetof(CheckpointEntry, checksum) == 32,
               "checkpoints store this layout");

/* Starts as {.path = ..., .remarks = ..., .make_header = ..., .context = ...}. */
typedef struct Checkpoint {
    char path[PATH_MAX];
    Remarks remarks;
    json_t *(*make_header)(
        void *context); /* called if the search lasts long enough to need a file */
    void *context;

    Memo earlier;
    size_t recalled;
    double earlier_seconds; /* when the last of those was finished */

    /* By machine_now. Set-ups put the start off, and recalled tasks bring it forward. */
    double started, saved;
    off_t whole_bytes; /* of the file */
    char *waiting;
    size_t waiting_bytes, capacity;
    bool failed;
} Checkpoint;

/* Reads the entries that follow the header, which the caller has read and accepted. */
void checkpoint_load(Checkpoint *checkpoint, FILE *file);

/* Copies out an earlier result of that size, if there is one. */
bool checkpoint_recall(Checkpoint *checkpoint, TaskKey key, void *result, size_t bytes);

/* Moves its clock on to when the tasks recalled so far were finished, and says by how much. */
double checkpoint_catch_up(Checkpoint *checkpoint);

/* Adds a result, and saves about once a second. Trouble with the file is a warning. One thread at a
 * time. */
void checkpoint_add(Checkpoint *checkpoint, TaskKey key, const void *result, size_t bytes);

/* With `may_go_on`, saves what is waiting, unless the search was too short to be worth a file. */
void checkpoint_close(Checkpoint *checkpoint, bool may_go_on);

#endif
