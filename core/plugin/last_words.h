/* What a child process leaves behind when a plugin crashes it, exits or hangs. */
#ifndef PLUGIN_LAST_WORDS_H
#define PLUGIN_LAST_WORDS_H

#include "plugin/describe.h"
#include "puzzle/board.h"

/* It lives in memory that the child shares with its parent, and starts as zeros. */
typedef struct {
    char plugin[128]; /* empty if the child was in no plugin's code */
    char callback[32];
    psolve_kind kind;
    enum { CAUSE_UNKNOWN, CAUSE_NULL_POINTER, CAUSE_STACK_OVERFLOW } cause;
    Size size; /* of the board that an estimate was given, if it fits in `tiles` */
    psolve_tile tiles[64];
} LastWords;

/* In the child: from now on, a fatal signal, SIGNAL_CONFESS or exit() fills in the words. */
void last_words_watch(LastWords *words);

/* In the parent: says who did what and where, and what to do about it. `status` is from waitpid.
 * `limit` names the time limit that the child passed, or is NULL. `suspects` stands in for the
 * plugin if the words name none. */
void last_words_explain(const LastWords *words, int status, const char *limit, const char *suspects,
                        Error *reason);

#endif
