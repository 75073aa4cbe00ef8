/* A job's outcome as bytes, between processes of one psolve. */
#ifndef EXPERIMENT_MESSAGE_H
#define EXPERIMENT_MESSAGE_H

#include "search/search.h"

#include <sys/uio.h>

/* The outcome's moves follow it, and then its history as text. */
typedef struct {
    size_t job, history_bytes;
    Outcome outcome;
} Message;

enum { MESSAGE_PARTS = 3 };

/* The bytes to send. The caller frees the last part. */
void message_pack(Message *message, struct iovec parts[MESSAGE_PARTS]);

static inline size_t message_size(const Message *message)
{
    return sizeof *message + message->outcome.length + message->history_bytes;
}

/* For a message that was copied from the start of `bytes`, which has all of it. Its moves then
 * point into those, and the caller releases its history. */
void message_unpack(Message *message, char *bytes);

#endif
