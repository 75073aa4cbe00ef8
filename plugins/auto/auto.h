/* What the files of `auto` share. */
#ifndef AUTO_H
#define AUTO_H

#include <psolve/strategy.h>

enum { UNLIMITED = 0 };

/* What can be done for a board, by its number of cells. */
enum {
    ALWAYS_PROVED_CELLS = 16, /* tables always lead to a proof */
    SOON_PROVED_CELLS = 20,   /* they are built at once, and a proof is never far */
    TABLED_CELLS = 25,        /* there are tables */
};

/* Nodes times cells: what a search without tables does in a moment. */
#define MOMENT 3e7

typedef struct {
    bool optimal, persist;
} Options;

typedef struct {
    psolve_search *search;
    int shortest;      /* of the solutions so far; past the depth limit if there is none */
    psolve_move *best; /* or NULL */
    int bound;
    int parity; /* of the length of every solution */
} Progress;

typedef struct {
    char text[224];
} RunText;

static inline const Options *options_of(const psolve_search *search)
{
    return search->self;
}

static inline bool is_settled(const Progress *progress)
{
    return progress->search->stopped || progress->bound >= progress->shortest;
}

/* How many moves may yet be saved. Each two make a proof some five times dearer. */
static inline int gap_of(const Progress *progress)
{
    return progress->shortest - progress->bound;
}

/* Whether `guided` has tables for the board, which are far better than its other guide. */
static inline bool has_learned_guide(const psolve_puzzle *puzzle)
{
    return puzzle->width == puzzle->height && puzzle->width >= 5 && puzzle->width <= 8;
}

/* Looks for a shorter solution than is known, unless there can be none. */
void attempt(Progress *progress, const char *run, double nodes);

/* Looks for short solutions to a board of over 16 cells, and proves nothing. */
void improve(Progress *progress);
/* One of its beams, of about that much work. Returns whether the solution is now shorter. */
bool try_beam(Progress *progress, double work, bool backward);
/* As `improve`, until a limit stops it. */
void persist(Progress *progress);

/* A moment's search, which settles an easy board without any table. */
void prove_if_easy(Progress *progress);
/* A far shorter search and a narrow beam, so that a hard board's answer need not wait for that. */
bool looks_easy(Progress *progress);
/* A second or two of search, for a board of over 16 cells. */
void prove_if_near(Progress *progress);
/* Goes on until the board is settled, if that is insisted on or is within reach. */
void prove(Progress *progress);

/* A part of that, for a hard board of 17 to 25 cells: IDA* from both ends. It builds many tables.
 */
void prove_by_meeting(Progress *progress);

/* As `attempt`, where lengths do not say it all. Raises `*bound` to what the run proves, and
 * returns whether it found a solution. */
bool attempt_with_costs(psolve_search *search, double *bound, const char *run, double nodes);

/* Whether `patterns` is likely to serve, and to be worth its tables. */
bool has_tables(const psolve_search *search);
/* Goes on until the board is settled, unless it declines or its tables do not fit. */
void prove_with_tables(psolve_search *search, double *bound);

void solve_with_costs(psolve_search *search);
void solve_under_rules(psolve_search *search);

#endif
