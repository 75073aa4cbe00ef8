/* What the page can ask for. */
#ifndef CLI_LAB_ACTIONS_H
#define CLI_LAB_ACTIONS_H

#include "lab/request.h"

/* To fail sends the request's error. */
typedef bool Action(Request *request);

/* Or NULL. */
Action *action_named(const char *name);

/* In a child: writes the whole answer to the pipe. No action stands for the page itself. */
void action_perform(Action *action, Workspace *workspace, const char *body, size_t length,
                    int pipe);

#endif
