/* What libFuzzer calls. scripts/fuzz builds and runs the targets. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include "base/text_file.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count);

/* The bytes as a file's reader would pass them on, or NULL. The caller frees it. */
static inline char *clean_copy(const uint8_t *bytes, size_t count)
{
    Error ignored;
    char *text = malloc(count + 1);
    if (text && text_clean(memcpy(text, bytes, count), count, "input", &ignored))
        return text;
    free(text);
    return NULL;
}

#endif
