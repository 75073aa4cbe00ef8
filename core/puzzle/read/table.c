/* Tables of boards: CSV with a header row, as a spreadsheet saves it. */
#include "puzzle/read/reader.h"

#include "base/names.h"
#include "base/quantity.h"
#include "base/text.h"
#include "puzzle/read/words.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>

#define COLUMN_NAMES "board|name|goal|shortest|size"
enum { BOARD, NAME, GOAL, SHORTEST, SIZE, COLUMNS };
enum { MAX_LINES_ABOVE_HEADER = 30, MAX_HEADER_BYTES = 1 << 16 };

typedef struct {
    const Reader *reader;
    Error *error;
    bool failed;
    int position[COLUMNS]; /* of each known column, from 1; 0 if it is absent */
    int width;             /* of the header; 0 until it has been read */
    int field, last_filled;
    char *values[COLUMNS]; /* of this row; NULL if empty */
    Place places[COLUMNS], row_place, field_place, here;
    char *goal_text; /* the latest, which the next row most likely repeats */
    const Goal *goal;
    int boards;
} Table;

static void take_header_field(Table *table, const char *text)
{
    int column = choice_index(COLUMN_NAMES, text);
    if (column >= 0 && table->position[column] && !table->failed)
        table->failed =
            !fail_at(table->error, table->field_place, "a second column named '%s'", text);
    if (column >= 0)
        table->position[column] = table->field;
}

static void take_field(void *data, size_t length, void *context)
{
    Table *table = context;
    if (table->field++ == 0)
        table->row_place = table->field_place;
    const char *text = length ? (char *)data + strspn(data, " \t") : "";
    if (*text)
        table->last_filled = table->field;
    if (table->width == 0)
        take_header_field(table, text);
    for (int column = 0; table->width && *text && column < COLUMNS; column++) {
        if (table->position[column] == table->field) {
            table->places[column] = table->field_place;
            if (!(table->values[column] = strdup(text)))
                table->failed = !fail_memory(table->error);
        }
    }
    table->field_place = (Place){table->here.file, table->here.line, table->here.column + 1};
}

static bool read_goal(Table *table, Entry *entry)
{
    char *text = table->values[GOAL];
    if (!table->goal_text || strcmp(text, table->goal_text) != 0) {
        Arena *arena = table->reader->arena;
        Goal *goal = arena_allocate(arena, sizeof *goal);
        if (!goal)
            return fail_memory(table->error);
        if (!goal_parse(text, table->places[GOAL], arena, goal, table->error))
            return false;
        table->goal = goal;
        table->values[GOAL] = table->goal_text;
        table->goal_text = text;
    }
    entry->goal = table->goal;
    return true;
}

static bool read_name(Table *table, Entry *entry)
{
    char *name = table->values[NAME];
    text_make_printable(name);
    if (name[0] == '\'' && name[1] && strchr("=+-@", name[1])) /* a guard against formulas */
        name++;
    entry->name = arena_text(table->reader->arena, name, strlen(name));
    return entry->name || fail_memory(table->error);
}

static bool read_row(Table *table)
{
    const Reader *reader = table->reader;
    char *const *values = table->values;
    Error *error = table->error;
    if (table->last_filled > table->width)
        return fail_at(error, table->row_place,
                       "this row has %d fields, but the header has %d; a board with commas in it "
                       "needs quotes",
                       table->last_filled, table->width);
    if (!values[BOARD])
        return fail_at(error, table->row_place, "this row has nothing in the column 'board'");

    Entry entry = {.shortest = -1, .place = table->places[BOARD]};
    Size size = reader->size;
    if ((values[SIZE] && !size_parse(values[SIZE], table->places[SIZE], &size, error)) ||
        !board_parse(values[BOARD], size, entry.place, reader->arena, &entry.board, error) ||
        (values[NAME] && !read_name(table, &entry)) || (values[GOAL] && !read_goal(table, &entry)))
        return false;
    if (values[SHORTEST]) {
        int64_t length;
        if (!parse_whole(values[SHORTEST], &length) || length < 0 || length > INT32_MAX)
            return fail_at(error, table->places[SHORTEST], "'%.40s' is not a number of moves",
                           values[SHORTEST]);
        entry.shortest = (int)length;
    }
    table->boards++;
    return reader->take(&entry, reader->context, error);
}

static void clear_row(Table *table)
{
    for (int column = 0; column < COLUMNS; column++) {
        free(table->values[column]);
        table->values[column] = NULL;
    }
    table->field = table->last_filled = 0;
}

static void end_row(int terminator, void *context)
{
    (void)terminator;
    Table *table = context;
    const char *board = table->values[BOARD];
    if (table->width == 0)
        table->width = table->field;
    else if (!table->failed && table->last_filled && !(board && names_match(board, "board")))
        table->failed = !read_row(table);
    clear_row(table);
}

/* Feeds the parser a byte at a time, so that the place of every field is known. */
static void parse(Table *table, const char *text, size_t bytes, char delimiter)
{
    struct csv_parser parser;
    csv_init(&parser, CSV_APPEND_NULL);
    csv_set_delim(&parser, (unsigned char)delimiter);
    csv_set_blk_size(&parser, 1 << 16);
    table->field_place = table->here;
    for (const char *end = text + bytes; text < end && !table->failed; text++) {
        bool between_rows = table->field == 0 && table->here.column == 1 &&
                            table->field_place.line == table->here.line;
        if (between_rows && *text == '#' && (text[1] == ' ' || text[1] == '#')) {
            text += strcspn(text, "\n") - 1;
            continue;
        }
        if (csv_parse(&parser, text, 1, take_field, end_row, table) != 1)
            table->failed = !fail_memory(table->error);
        table->here.column += (*text & 0xC0) != 0x80;
        if (*text == '\n') {
            bool row_ended = table->field == 0 && (between_rows || table->field_place.column > 1);
            table->here = (Place){table->here.file, table->here.line + 1, 1};
            if (row_ended)
                table->field_place = table->here;
        }
    }
    if (!table->failed) {
        csv_set_opts(&parser, CSV_APPEND_NULL | CSV_STRICT | CSV_STRICT_FINI);
        if (csv_fini(&parser, take_field, end_row, table) != 0)
            table->failed =
                !fail_at(table->error, table->field_place, "this quote is never closed");
    }
    csv_free(&parser);
    clear_row(table);
    free(table->goal_text);
}

/* The delimiter under which this line is a header, or 0. A lone "Board" is a header only in a file
 * named as a table; elsewhere it is a title. */
static char header_delimiter(const char *line, Place place, Error *error)
{
    size_t bytes = strcspn(line, "\n");
    for (const char *delimiter = ",;\t"; *delimiter && bytes < MAX_HEADER_BYTES; delimiter++) {
        Table table = {.error = error, .here = place};
        parse(&table, line, bytes, *delimiter);
        if (table.position[BOARD] && (table.width > 1 || text_ends_with(place.file, ".csv")))
            return *delimiter;
    }
    return 0;
}

bool read_boards(const Reader *reader, const char *text, Place place, Error *error)
{
    Words words = {0};
    Table table = {.reader = reader, .error = error, .here = place};
    const char *line = text;
    char delimiter = 0;
    error->out_of_memory = false;
    for (int above = 0; *line && above <= MAX_LINES_ABOVE_HEADER; above++) {
        size_t bytes = strcspn(line, "\n");
        delimiter = header_delimiter(line, table.here, error);
        words_clear(&words);
        if (delimiter || error->out_of_memory || !words_scan(&words, line, bytes, place, error) ||
            (words.count > 0 && words.items[0].letters == 0 && !words_are_prose(&words)))
            break; /* only titles and comments may stand above a header */
        line += bytes + (line[bytes] == '\n');
        table.here = (Place){place.file, table.here.line + 1, 1};
    }
    words_free(&words);
    if (error->out_of_memory)
        return false;
    if (!delimiter) {
        bool valid = read_plain_boards(reader, text, place, error);
        if (!valid && !error->out_of_memory && text_ends_with(place.file, ".csv"))
            error_append(error, " (if this is a table, its header needs a column named 'board')");
        return valid;
    }

    Place header = table.here;
    parse(&table, line, strlen(line), delimiter);
    return !table.failed &&
           (table.boards > 0 || fail_at(error, header, "there is no board below this header"));
}
