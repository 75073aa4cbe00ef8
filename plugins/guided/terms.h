/* The numbers that shape the guide. A tile's farness is that of its home from the blank's. */
#ifndef TERMS_H
#define TERMS_H

enum {
    POWER,            /* of a tile's distance */
    EUCLIDEAN,        /* the share of that distance that is measured in a straight line */
    MANHATTAN,        /* for each move of its plain distance */
    FAR_DISTANCE,     /* how its distance counts more with its farness */
    EDGE_DISTANCE,    /* and with each edge of the board that its home touches */
    MISPLACED,        /* for a tile that is not at home */
    FAR_MISPLACED,    /* more with its farness */
    EDGE_MISPLACED,   /* and with each edge */
    CONFLICT,         /* for two tiles in their own line, in the wrong order */
    FAR_CONFLICT,     /* more with the line's farness */
    EDGE_CONFLICT,    /* and on an edge */
    STRANGERS,        /* for neighbours that will not lie so in the goal */
    APART,            /* by the root of how far they are from that */
    APART_PLAIN,      /* and by that distance itself */
    ACROSS,           /* and by the root of its sideways part */
    REVERSED,         /* if they have to pass each other */
    REVERSED_IN_LINE, /* and their homes are in one line */
    BLANK_DISTANCE,   /* of the blank from its home */
    BLANK_EDGE,       /* for each edge that it touches */
    LOOK_AHEAD,       /* the share that counts of what the best next move gains */
    CROWDING,         /* for each doubling of the nodes that have the blank where its parent has */
    TERM_COUNT
};

/* A set of weights has those for a board that is nearly solved, and then those for a scrambled
 * one. In between they are blended. */
enum { WEIGHT_COUNT = 2 * TERM_COUNT };

typedef struct {
    double least, most;
} Range;

/* Within these, a move on the largest board changes a score by less than 32 bits can hold. */
static inline Range term_range(int term)
{
    switch (term) {
    case POWER:
        return (Range){1, 2.2};
    case EUCLIDEAN:
    case LOOK_AHEAD:
        return (Range){0, 1.5};
    case FAR_DISTANCE:
        return (Range){-3, 3};
    case EDGE_DISTANCE:
        return (Range){-0.5, 0.5};
    default:
        return (Range){-30, 30};
    }
}

#endif
