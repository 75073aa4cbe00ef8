/* Who may use the lab: whoever has its address, and only from its own page. */
#ifndef CLI_LAB_ACCESS_H
#define CLI_LAB_ACCESS_H

#include "base/error.h"

enum { SECRET_LETTERS = 32 };

typedef struct {
    char token[SECRET_LETTERS + 1]; /* the first part of every path */
    /* Leads to the token, once. A browser is started with this, since all can read its arguments.
     */
    char ticket[SECRET_LETTERS + 1];
    bool ticket_is_used;
} Access;

bool access_open(Access *access, Error *error);

/* Whether a request's headers, which may be NULL, name this machine and no other page. */
bool access_is_local(const char *host, const char *origin);

/* What follows "/SECRET/" in the path, or NULL if it does not begin so. */
const char *access_unlock(const char *secret, const char *path);

#endif
