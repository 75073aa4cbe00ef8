/* Reading records back from JSON Lines. */
#ifndef RESULTS_STORED_H
#define RESULTS_STORED_H

#include "base/error.h"

#include <jansson.h>
#include <stdio.h>

typedef struct {
    FILE *stream;
    const char *path;
    Remarks remarks;
    /* Gets each record, which has at least the fields that identify it, and the line that it is on.
     */
    bool (*take)(json_t *record, Place place, void *context, Error *error);
    void *context;

    off_t whole_bytes;  /* afterwards: the file's length, less a torn last line */
    bool lacks_newline; /* after the last of those bytes */
} StoredReader;

/* A last line that was cut off as it was written is left out, with a note. */
bool stored_read(StoredReader *reader, Error *error);

#endif
