/* Any text is refused with a reason, or gives boards that are written and read back the same. It is
 * also read as an answer. */
#include "fuzz.h"

#include "puzzle/read/answer.h"
#include "puzzle/read/reader.h"
#include "puzzle/read/words.h"

static bool read_back(const Entry *entry, void *arena, Error *error)
{
    Board again;
    char *text = board_text(entry->board);
    if (!board_parse(text, (Size){0, 0}, (Place){0}, arena, &again, error) ||
        !board_equal(again, entry->board))
        abort();
    free(text);
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    char *text = clean_copy(bytes, count);
    Arena arena = {0};
    Answer answer = {0};
    Error error = {0};
    Place place = {"input", 1, 1};
    Reader reader = {&arena, count % 4 ? (Size){0, 0} : (Size){3, 2}, read_back, &arena};
    if (text && !read_boards(&reader, text, place, &error) && !error.text[0])
        abort();
    if (text)
        answer_read(&answer, text, place, count % 2, &error);
    free(answer.steps);
    arena_free(&arena);
    free(text);
    return 0;
}
