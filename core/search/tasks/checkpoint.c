#include "search/tasks/checkpoint.h"

#include "base/array.h"
#include "base/json.h"
#include "base/machine.h"
#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_RESULT_BYTES = 1 << 24 };

static const double seconds_between_saves = 1;

static uint64_t checksum_of(const CheckpointEntry *entry, const void *result)
{
    return XXH3_64bits_withSeed(result, entry->bytes,
                                XXH3_64bits(entry, offsetof(CheckpointEntry, checksum)));
}

static bool reserve(Checkpoint *checkpoint, size_t more)
{
    return array_reserve(checkpoint->waiting, checkpoint->capacity,
                         checkpoint->waiting_bytes + more + 1);
}

void checkpoint_load(Checkpoint *checkpoint, FILE *file)
{
    checkpoint->whole_bytes = ftello(file);
    for (CheckpointEntry entry; fread(&entry, sizeof entry, 1, file) == 1 &&
                                entry.bytes <= MAX_RESULT_BYTES &&
                                reserve(checkpoint, entry.bytes) &&
                                fread(checkpoint->waiting, 1, entry.bytes, file) == entry.bytes &&
                                checksum_of(&entry, checkpoint->waiting) == entry.checksum;) {
        memo_add(&checkpoint->earlier, entry.key, checkpoint->waiting, entry.bytes, entry.seconds);
        checkpoint->whole_bytes += (off_t)(sizeof entry + entry.bytes);
    }
}

bool checkpoint_recall(Checkpoint *checkpoint, TaskKey key, void *result, size_t bytes)
{
    double seconds;
    if (!memo_recall(&checkpoint->earlier, key, result, bytes, &seconds))
        return false;
    checkpoint->recalled++;
    checkpoint->earlier_seconds = fmax(checkpoint->earlier_seconds, seconds);
    return true;
}

double checkpoint_catch_up(Checkpoint *checkpoint)
{
    double skipped = fmax(0, checkpoint->earlier_seconds - (machine_now() - checkpoint->started));
    checkpoint->started -= skipped;
    return skipped;
}

static bool write_header(Checkpoint *checkpoint, int file)
{
    json_t *header = checkpoint->make_header(checkpoint->context);
    char *line = header ? json_text(header) : NULL;
    bool written = line && write_all(file, line, strlen(line)) && write_all(file, "\n", 1);
    checkpoint->whole_bytes = written ? (off_t)strlen(line) + 1 : 0;
    json_decref(header);
    free(line);
    return written;
}

static void save(Checkpoint *checkpoint)
{
    int file = open(checkpoint->path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (file >= 0 && lseek(file, 0, SEEK_END) < checkpoint->whole_bytes)
        checkpoint->whole_bytes = 0; /* someone has removed it */
    checkpoint->failed = file < 0 || ftruncate(file, checkpoint->whole_bytes) != 0 ||
                         (checkpoint->whole_bytes == 0 && !write_header(checkpoint, file)) ||
                         !write_all(file, checkpoint->waiting, checkpoint->waiting_bytes);
    if (checkpoint->failed)
        remark(checkpoint->remarks, "warning", (Place){0},
               "cannot write to %s: %s; the search goes on without it", checkpoint->path,
               strerror(errno));
    if (file >= 0)
        close(file);
    checkpoint->whole_bytes += (off_t)checkpoint->waiting_bytes;
    checkpoint->waiting_bytes = 0;
    checkpoint->saved = machine_now();
}

void checkpoint_add(Checkpoint *checkpoint, TaskKey key, const void *result, size_t bytes)
{
    double now = machine_now();
    CheckpointEntry entry = {key, now - checkpoint->started, bytes};
    if (checkpoint->failed || bytes > MAX_RESULT_BYTES ||
        !reserve(checkpoint, sizeof entry + bytes))
        return;
    entry.checksum = checksum_of(&entry, result);
    char *end = checkpoint->waiting + checkpoint->waiting_bytes;
    memcpy(end, &entry, sizeof entry);
    memcpy(end + sizeof entry, result, bytes);
    checkpoint->waiting_bytes += sizeof entry + bytes;
    if (now - checkpoint->saved >= seconds_between_saves)
        save(checkpoint);
}

void checkpoint_close(Checkpoint *checkpoint, bool may_go_on)
{
    if (may_go_on && checkpoint->waiting_bytes > 0 && checkpoint->whole_bytes > 0 &&
        !checkpoint->failed)
        save(checkpoint);
    memo_free(&checkpoint->earlier);
    free(checkpoint->waiting);
}
