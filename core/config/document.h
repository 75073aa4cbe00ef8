/* A YAML document as a bounded tree in which every value knows its place. */
#ifndef CONFIG_DOCUMENT_H
#define CONFIG_DOCUMENT_H

#include "base/arena.h"

enum {
    MAX_CONFIG_BYTES = 16 << 20,
    MAX_NESTING = 32,
    MAX_VALUES = 4000000, /* with every alias written out, and 16 characters counted as one value */
};

typedef struct Value Value;

typedef struct {
    const Value *key, *value;
    bool merged; /* it came through `<<`, so it yields to an earlier pair with the same key */
} Pair;

struct Value {
    enum { SCALAR, LIST, MAP } type;
    Place place;

    const char *text;
    /* The scalar with its line breaks as they stand in the file, which YAML would fold. */
    const char *verbatim;
    Place verbatim_place;

    size_t count;
    const Value **items;
    Pair *pairs;

    size_t weight; /* against MAX_VALUES */
    int height;    /* against MAX_NESTING */
};

/* Parses clean text. An empty document is an empty scalar. NULL on failure. If `place` has no line,
 * as for a command-line value, neither do the values. */
const Value *document_parse(const char *text, Place place, Arena *arena, Error *error);

#endif
