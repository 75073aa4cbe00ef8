#include "runner/outcome_message.h"

#include "base/json.h"

#include <string.h>

void outcome_message_pack(OutcomeMessage *message, struct iovec parts[OUTCOME_PARTS])
{
    char *history = json_text(message->outcome.history);
    message->history_bytes = history ? strlen(history) : 0;
    parts[0] = (struct iovec){message, sizeof *message};
    parts[1] = (struct iovec){message->outcome.moves, message->outcome.length};
    parts[2] = (struct iovec){history, message->history_bytes};
}

void outcome_message_unpack(OutcomeMessage *message, char *bytes)
{
    Outcome *outcome = &message->outcome;
    const char *history = bytes + sizeof *message + outcome->length;
    outcome->moves = (psolve_move *)bytes + sizeof *message;
    outcome->verdict.reason.text[sizeof outcome->verdict.reason.text - 1] = '\0';
    outcome->history =
        message->history_bytes ? json_loadb(history, message->history_bytes, 0, NULL) : NULL;
}
