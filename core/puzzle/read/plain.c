/* Plain files of boards. Neighbouring lines of the same shape form a run, and a run is cut into
 * boards of equal height. Each board has exactly one blank, so at most one height can be right. A
 * line that starts no such run may be a size or a count. Anything else is an error. */
#include "puzzle/read/reader.h"

#include "base/array.h"
#include "base/text.h"
#include "puzzle/read/words.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *text;
    int bytes, number, column;
    int words, shape;  /* lines of one run agree in both */
    int run;           /* lines from here to the end of the run */
    bool after_gap;    /* an empty line comes before it */
    const char *title; /* the text above it, or NULL */
} Line;

/* What a board on one line may have around it. */
enum { INDEXED = 1, WITH_LENGTH = 2 };

typedef struct {
    const Reader *reader;
    const char *file;
    Line *lines;
    size_t capacity;
    int count, boards;
    Words words;
    const char *title; /* for the next board */
    Size size;         /* from the latest size line, in either order unless `size_is_ordered` */
    bool size_is_ordered;
    const Line *size_line;  /* until a board has followed it */
    const Line *count_line; /* a first line that is not a size, and so must be the count */
    int stated_count;
} Plain;

static Place place_of(const Plain *plain, const Line *line)
{
    return (Place){plain->file, line->number, line->column};
}

/* ---- Lines ---- */

static bool scan(Plain *plain, const Line *first, int height, Error *error)
{
    words_clear(&plain->words);
    for (const Line *line = first; line < first + height; line++) {
        plain->words.row_ended = true;
        if (!words_scan(&plain->words, line->text, (size_t)line->bytes, place_of(plain, line),
                        error))
            return false;
    }
    return true;
}

/* Keeps the first line of a title, without the punctuation that ends a label. */
static bool add_title(Plain *plain, const char *text, size_t bytes, Error *error)
{
    size_t skipped = strspn(text, " \t\"");
    while (bytes > skipped && strchr(" \t\",;:=", text[bytes - 1]))
        bytes--;
    if (plain->title || bytes <= skipped)
        return true;
    char *title = arena_text(plain->reader->arena, text + skipped, bytes - skipped);
    if (!title)
        return fail_memory(error);
    text_make_printable(title);
    plain->title = title;
    return true;
}

/* Takes "name:" off the front of a line, as a title. */
static bool take_label(Plain *plain, Line *line, Error *error)
{
    size_t label = strcspn(line->text, ":=#\n");
    if (label == 0 || !line->text[label] || !strchr(":=", line->text[label]))
        return true;
    Line head = *line, rest = *line;
    head.bytes = (int)label;
    rest.text += label + 1;
    rest.bytes -= (int)label + 1;
    for (const char *text = line->text; text < rest.text; rest.column++)
        text_next(&text, rest.text);

    if (!scan(plain, &head, 1, error))
        return false;
    if (plain->words.count != 1 && !words_are_prose(&plain->words))
        return true;
    if (!scan(plain, &rest, 1, error))
        return false;
    if (words_are_prose(&plain->words))
        return true;
    *line = rest;
    return add_title(plain, head.text, label, error);
}

static bool add_line(Plain *plain, Line line, Error *error)
{
    if (plain->count == MAX_BOARD_FILE_LINES)
        return fail_at(error, place_of(plain, &line), "more than the limit of %d lines of tiles",
                       MAX_BOARD_FILE_LINES);
    if (!array_reserve(plain->lines, plain->capacity, plain->count + 1))
        return fail_memory(error);
    const Words *words = &plain->words;
    line.words = words->count;
    for (int i = 1; i < words->count; i++)
        line.shape += words->items[i].starts_row;
    if (words->count == 1 && words->items[0].length > 3) /* compact boards of one size */
        line.shape = words->items[0].length;
    line.title = plain->title;
    plain->title = NULL;
    plain->lines[plain->count++] = line;
    return true;
}

static bool split_lines(Plain *plain, const char *text, Place place, Error *error)
{
    bool gap = false;
    Place title_place = place;
    for (; *text; place = (Place){place.file, place.line + 1, 1}) {
        Line line = {text, (int)strcspn(text, "\n"), place.line, place.column, .after_gap = gap};
        text += line.bytes + (text[line.bytes] == '\n');
        if (!plain->title)
            title_place = place;
        if (!take_label(plain, &line, error) || !scan(plain, &line, 1, error))
            return false;
        if (plain->words.count == 0) {
            gap |= strspn(line.text, " \t,;") == (size_t)line.bytes;
        } else if (words_are_prose(&plain->words)) {
            if (!add_title(plain, line.text, strcspn(line.text, "\n"), error))
                return false;
        } else {
            gap = false;
            if (!add_line(plain, line, error))
                return false;
        }
    }
    if (plain->title)
        return fail_at(error, title_place,
                       "no board follows '%.60s'; to keep a remark, start it with #", plain->title);
    return true;
}

static void find_runs(Plain *plain)
{
    bool double_spaced = true; /* and then the gaps part nothing */
    for (int i = 1; i < plain->count; i++)
        double_spaced &= plain->lines[i].after_gap || plain->lines[i].title;
    for (int i = plain->count - 1; i >= 0; i--) {
        Line *line = &plain->lines[i];
        line->after_gap &= !double_spaced;
        const Line *next = i + 1 < plain->count ? line + 1 : NULL;
        bool joins = next && !next->after_gap && !next->title && next->words == line->words &&
                     next->shape == line->shape;
        line->run = joins ? next->run + 1 : 1;
    }
}

/* ---- Boards ---- */

/* One way to read some lines. */
typedef struct {
    int lines, height, extras;
} Reading;

static bool check_size_line(Plain *plain, const Entry *entry, Error *error)
{
    Size size = entry->board.size, stated = plain->size;
    const Line *line = plain->size_line;
    plain->size_line = NULL;
    if (!line || size_equal(size, stated) || size_equal(size, (Size){stated.height, stated.width}))
        return true;
    if (line == plain->lines && line->words == 1 && !plain->size_is_ordered) {
        plain->count_line = line;
        plain->size = (Size){0, 0};
        return true;
    }
    return fail_at(error, place_of(plain, line),
                   "this line gives the size %dx%d, but the board below is %dx%d", stated.width,
                   stated.height, size.width, size.height);
}

/* With no arena, only checks. */
static bool read_entry(Plain *plain, const Line *line, Reading reading, Arena *arena, Entry *entry,
                       Error *error)
{
    if (!scan(plain, line, reading.height, error))
        return false;
    Words words = plain->words;
    *entry = (Entry){.shortest = -1, .place = words.items[0].place};
    if (reading.extras & WITH_LENGTH) {
        entry->shortest = word_number(&words.items[--words.count]);
        if (entry->shortest < 0)
            return fail_at(error, entry->place, "the length is not a number");
    }
    if (reading.extras & INDEXED) {
        Word *index = words.items++;
        words.count--;
        if (index->digits == 0 || index->digits < index->length - 1 || index->letters > 0)
            return fail_at(error, entry->place, "the index is not a number");
        if (arena &&
            !(entry->name = arena_text(arena, index->text, strspn(index->text, "0123456789"))))
            return fail_memory(error);
    }

    Size size = plain->reader->size;
    if (size.width == 0 && words_are_flat(&words) && plain->size.width != plain->size.height) {
        if (!plain->size_is_ordered)
            return fail_at(error, entry->place,
                           "without rows this board could be %dx%d or %dx%d; part its rows with /",
                           plain->size.width, plain->size.height, plain->size.height,
                           plain->size.width);
        size = plain->size;
    }
    return words_to_board(&words, size, entry->place, arena, &entry->board, error);
}

static bool is_valid(Plain *plain, const Line *first, Reading reading, Error *error)
{
    Entry entry;
    for (int i = 0; i < reading.lines; i += reading.height)
        if (!read_entry(plain, first + i, reading, NULL, &entry, error))
            return false;
    return true;
}

static bool take_boards(Plain *plain, const Line *first, Reading reading, Error *error)
{
    const Reader *reader = plain->reader;
    for (int i = 0; i < reading.lines; i += reading.height) {
        Entry entry;
        if (!read_entry(plain, first + i, reading, reader->arena, &entry, error) ||
            !check_size_line(plain, &entry, error))
            return false;
        if (plain->title)
            entry.name = plain->title;
        plain->title = NULL;
        plain->boards++;
        if (!reader->take(&entry, reader->context, error))
            return false;
    }
    return true;
}

/* Whether every line is all the tiles of some rectangle, which an index would only hide. */
static bool are_whole_rectangles(Plain *plain, const Line *first, Error *error)
{
    bool composite = false;
    for (int factor = 2; factor * factor <= first->words; factor++)
        composite |= first->words % factor == 0;
    Board board;
    for (int i = 0; composite && i < first->run; i++)
        if (!scan(plain, first + i, 1, error) ||
            !words_to_board(&plain->words, SIZE_ANY, (Place){0}, NULL, &board, error))
            return false;
    return composite;
}

/* Returns how many readings of the run are valid, and the last of them. */
static int find_readings(Plain *plain, const Line *line, Reading *found, Error *error)
{
    for (int height = 1; height <= line->run && height <= MAX_SIDE; height++) {
        *found = (Reading){line->run, height, 0};
        if (line->run % height == 0 && is_valid(plain, line, *found, error))
            return 1;
        if (error->out_of_memory)
            return 0;
    }
    int count = 0;
    bool has_rows = line->shape > 0 && line->words > 1;
    if (!has_rows && !are_whole_rectangles(plain, line, error)) {
        for (int extras = INDEXED; extras <= (INDEXED | WITH_LENGTH); extras++) {
            Reading reading = {line->run, 1, extras};
            if (!error->out_of_memory && line->words > (extras + 1) / 2 &&
                is_valid(plain, line, reading, error)) {
                *found = reading;
                count++;
            }
        }
    }
    /* Boards two tiles wide run on into the size line of the next. */
    if (count == 0 && plain->size_line && line->words == 2 && !error->out_of_memory) {
        int height = size_cells(plain->size) / 2;
        *found = (Reading){height, height, 0};
        count = height > 1 && height < line->run && is_valid(plain, line, *found, error);
    }
    return count;
}

/* ---- Sizes, counts and errors ---- */

static bool read_size_line(Plain *plain, const Line *line)
{
    Error ignored;
    if (line->words > 3 || !scan(plain, line, 1, &ignored))
        return false;
    const Word *words = plain->words.items;
    Size size = {word_number(&words[0]), word_number(&words[line->words - 1])};
    bool ordered = line->words == 3 || size.width < 0;
    if (line->words == 3 ? strcmp(words[1].text, "x") != 0
                         : line->words == 1 && ordered &&
                               !size_parse(words[0].text, (Place){0}, &size, &ignored))
        return false;

    bool may_be_count =
        line == plain->lines && line->words == 1 && size.width > 0 && words[0].length < 8;
    if (!size_check(size, (Place){0}, &ignored) && !may_be_count)
        return false;
    if (line->words == 2 && line->run > 1) { /* or is it the first row of a mistyped board? */
        int height = size_cells(size) / 2;
        if (height < 1 || height >= line->run ||
            !is_valid(plain, line + 1, (Reading){height, height, 0}, &ignored))
            return false;
    }
    if (plain->size_line) {
        if (plain->size_line != plain->lines || plain->size_line->words != 1)
            return false;
        plain->count_line = plain->size_line;
    }
    if (line == plain->lines)
        plain->stated_count = size.width;
    plain->size = size.width > MAX_SIDE ? (Size){MAX_SIDE + 1, MAX_SIDE + 1} : size;
    plain->size_is_ordered = ordered;
    plain->size_line = line;
    return true;
}

/* No reading is valid: reports the error of the one that was most likely meant. */
static bool diagnose(Plain *plain, const Line *line, Error *error)
{
    int largest = 0, blanks = 0, sample = line->run < MAX_SIDE ? line->run : MAX_SIDE;
    int width = line->words;
    for (int i = 0; i < sample; i++) {
        if (!scan(plain, line + i, 1, error))
            return false;
        for (int j = 0; j < plain->words.count; j++) {
            const Word *word = &plain->words.items[j];
            width = line->words == 1 ? word->length : width;
            largest = word_number(word) > largest && line->words > 1 ? word_number(word) : largest;
        }
        blanks += is_valid(plain, line + i, (Reading){1, 1, 0}, error);
    }
    for (int extras = INDEXED; extras <= (INDEXED | WITH_LENGTH); extras++) {
        bool has_rows = line->shape > 0 && line->words > 1;
        if (!has_rows && line->run > 1 && line->words > 8 &&
            is_valid(plain, line, (Reading){1, 1, extras}, error))
            return is_valid(plain, line, (Reading){line->run, 1, extras}, error) &&
                   fail_at(error, place_of(plain, line), "give the size of these boards");
    }

    bool one_a_line = (line->shape > 0 && line->words > 1) || 2 * blanks > sample ||
                      (width >= 8 && largest < 2 * width);
    int height = largest / width + 1;
    if (one_a_line)
        height = 1;
    else if (height < 2 || line->run % height != 0)
        height = line->run % width == 0 || line->run > 2 * width ? width : line->run;

    const Line *after = line + line->run;
    if (!one_a_line && line->run < width + (line->run > 1) && after < plain->lines + plain->count &&
        !after->after_gap && !after->title && line->run != largest / width + 1)
        return fail_at(error, place_of(plain, after),
                       "ragged rows: this row has %d tile%s, but the one above has %d",
                       after->words, after->words == 1 ? "" : "s", line->words);
    if (!one_a_line && line->run == 1 && line > plain->lines && !line->after_gap && !line->title &&
        line - 1 != plain->size_line && line[-1].words != line->words)
        return fail_at(error, place_of(plain, line),
                       "ragged rows: this row has %d tile%s, but the one above has %d", line->words,
                       line->words == 1 ? "" : "s", line[-1].words);

    int whole = line->run / height * height;
    if (!is_valid(plain, line, (Reading){whole, height, 0}, error))
        return false;
    return fail_at(error, place_of(plain, whole < line->run ? line + whole : line),
                   "the last %d row%s do not make a board", line->run - whole,
                   line->run - whole == 1 ? "" : "s");
}

static bool read_lines(Plain *plain, Place place, Error *error)
{
    for (const Line *line = plain->lines; line < plain->lines + plain->count;) {
        if (!plain->title)
            plain->title = line->title;
        Reading reading;
        error->out_of_memory = false;
        int readings = find_readings(plain, line, &reading, error);
        if (error->out_of_memory)
            return false;
        if (readings > 1)
            return fail_at(error, place_of(plain, line),
                           "this reads both as an index and a board and as a board and its length; "
                           "give both numbers or neither");
        if (readings == 1 && !take_boards(plain, line, reading, error))
            return false;
        if (readings == 0 && !read_size_line(plain, line))
            return diagnose(plain, line, error);
        line += readings ? reading.lines : 1;
    }
    if (plain->size_line)
        return fail_at(error, place_of(plain, plain->size_line),
                       "this is no row of a board, and as a size it has no board after it");
    if (plain->count_line && plain->stated_count != plain->boards)
        return fail_at(error, place_of(plain, plain->count_line),
                       "%d is neither the size of the board below nor the number of boards, %d",
                       plain->stated_count, plain->boards);
    return plain->boards > 0 || fail_at(error, place, "there is no board here");
}

bool read_plain_boards(const Reader *reader, const char *text, Place place, Error *error)
{
    Plain plain = {.reader = reader, .file = place.file};
    bool valid = split_lines(&plain, text, place, error);
    if (valid)
        find_runs(&plain);
    valid = valid && read_lines(&plain, place, error);
    free(plain.lines);
    words_free(&plain.words);
    return valid;
}
