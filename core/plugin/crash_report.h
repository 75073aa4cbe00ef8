/* What a child process leaves behind when a plugin crashes it, exits or hangs. */
#ifndef PLUGIN_CRASH_REPORT_H
#define PLUGIN_CRASH_REPORT_H

#include "plugin/describe.h"
#include "puzzle/board.h"

/* It lives in memory that the child shares with its parent, and starts as zeros. */
typedef struct {
    char plugin[128]; /* empty if the child was in no plugin's code */
    char callback[32];
    char script[256]; /* the end of its path, if it is one */
    int line;         /* in that, or 0 */
    psolve_kind kind;
    enum { CAUSE_UNKNOWN, CAUSE_NULL_POINTER, CAUSE_STACK_OVERFLOW } cause;
    Size size; /* of the board that an estimate was given, if it fits in `tiles` */
    psolve_tile tiles[64];
} CrashReport;

/* In the child: from now on, a fatal signal, SIGNAL_REPORT or exit() fills in the report. */
void crash_report_watch(CrashReport *report);

/* In the parent: says who did what and where, and what to do about it. `status` is from waitpid.
 * `limit` names the time limit that the child passed, or is NULL. `suspects` stands in for the
 * plugin if the report names none. */
void crash_report_explain(const CrashReport *report, int status, const char *limit,
                          const char *suspects, Error *reason);

#endif
