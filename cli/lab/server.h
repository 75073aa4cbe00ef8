/* The lab's web server. It has one thread and loads no plugin: each request is answered by a child
 * process, whose lines it passes on as they come. */
#ifndef CLI_LAB_SERVER_H
#define CLI_LAB_SERVER_H

#include "lab/access.h"
#include "lab/workspace.h"

/* Starts as {.workspace = ...}, and must not move. */
typedef struct {
    Workspace *workspace;
    Access access;
    int port;
    struct MHD_Daemon *daemon;
    struct Exchange *exchanges;
} Server;

/* Listens on loopback. Port 0 is any. Whatever it returns, end with server_close. */
bool server_open(Server *server, int port, Error *error);

/* Waits a moment for work, and does it. */
void server_turn(Server *server);

/* Kills all that still works for it. */
void server_close(Server *server);

#endif
