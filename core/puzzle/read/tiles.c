/* Reading words as the tiles of one board. */
#include "puzzle/read/words.h"

#include <math.h>
#include <string.h>

enum { MAX_COMPACT_CELLS = 16, NOT_A_TILE = -1 };

static bool is_blank(const Word *word)
{
    const char *text = word->text;
    return !text[strspn(text, "0")] || !strcmp(text, "x") || !text[strspn(text, "_")];
}

static int tile_of_character(char character)
{
    static const char digits[] = "0123456789abcdef";
    const char *found = character ? strchr(digits, character) : NULL;
    if (character == 'x' || character == '_')
        return 0;
    return found ? (int)(found - digits) : NOT_A_TILE;
}

/* Compact words have a character for each tile. A blank that is a word to itself rules that out. */
static bool are_compact(const Words *words)
{
    for (int i = 0; i < words->count; i++)
        if (words->items[i].length < 2 || is_blank(&words->items[i]))
            return false;
    return true;
}

bool words_are_flat(const Words *words)
{
    for (int i = 1; i < words->count; i++)
        if (words->items[i].starts_row)
            return false;
    return !words->slashed && (words->count == 1 || !are_compact(words));
}

/* The words as a sequence of cells, whether they are compact or not. */
typedef struct {
    const Words *words;
    bool compact;
    int word, character;
} Cursor;

typedef struct {
    int tile;
    bool starts_row;
    const Word *word;
    Place place;
} Cell;

static bool next_cell(Cursor *cursor, Cell *cell)
{
    if (cursor->word == cursor->words->count)
        return false;
    const Word *word = &cursor->words->items[cursor->word];
    *cell = (Cell){word_number(word), word->starts_row, word, word->place};
    if (cursor->compact) {
        cell->starts_row = cursor->character == 0;
        cell->place.column += cursor->character;
        bool kept = cursor->character < (int)sizeof word->text;
        cell->tile = kept ? tile_of_character(word->text[cursor->character]) : NOT_A_TILE;
        if (++cursor->character < word->length)
            return true;
    } else if (is_blank(word)) {
        cell->tile = 0;
    } else if (word->length == 1 && cursor->words->count <= MAX_COMPACT_CELLS) {
        cell->tile = tile_of_character(word->text[0]);
    }
    cursor->word++;
    cursor->character = 0;
    return true;
}

/* Checks that every cell is a tile and that the rows are alike. */
static bool measure_rows(Cursor cursor, Size *rows, Error *error)
{
    *rows = (Size){0, 0};
    Cell cell = {0}, first = {0};
    int length = 0;
    for (bool more = true; more;) {
        more = next_cell(&cursor, &cell);
        if (more && cell.tile == NOT_A_TILE)
            return fail_at(error, cell.place,
                           "'%.*s' is not a tile; tiles are numbers, and the blank is 0, x or _",
                           cell.word->source_bytes < 40 ? cell.word->source_bytes : 40,
                           cell.word->source);
        if (length > 0 && (!more || cell.starts_row)) {
            if (rows->height > 0 && length != rows->width)
                return fail_at(error, first.place,
                               "ragged rows: row %d has %d tile%s, but row 1 has %d",
                               rows->height + 1, length, length == 1 ? "" : "s", rows->width);
            *rows = (Size){length, rows->height + 1};
            length = 0;
        }
        if (length++ == 0)
            first = cell;
    }
    return true;
}

static bool choose_size(const Words *words, Size rows, Size given, Place place, Size *size,
                        Error *error)
{
    int cells = size_cells(rows), side = (int)lround(sqrt(cells));
    bool flat = words_are_flat(words);
    if (given.width > 0 && flat && cells != size_cells(given))
        return fail_at(error, place, "a %dx%d board has %d cells, but this one has %d", given.width,
                       given.height, size_cells(given), cells);
    if (given.width > 0 && !flat && !size_equal(rows, given))
        return fail_at(error, place, "the rows make this board %dx%d (width x height), not %dx%d",
                       rows.width, rows.height, given.width, given.height);
    if (cells == 1)
        return fail_at(error, place,
                       "a board cannot be 1x1; on a command line, quote a board that has spaces");
    if (flat && size_equal(given, SIZE_ANY)) {
        *size = rows;
        return true;
    }
    if (flat && given.width == 0 && side * side != cells)
        return fail_at(error, place,
                       "%d tiles do not make a square; if none is missing or extra, part the rows "
                       "with / or give a size",
                       cells);
    *size = !flat ? rows : given.width > 0 ? given : (Size){side, side};
    return size_check(*size, place, error);
}

static bool fail_at_tile(Cursor cursor, int cells, const Cell *culprit, Error *error)
{
    bool present[MAX_CELLS + 3] = {0};
    for (Cell cell; next_cell(&cursor, &cell);)
        present[cell.tile < cells ? cell.tile : cells] = true;
    int missing = 0;
    while (present[missing])
        missing++;

    if (culprit->tile >= cells)
        error_set(error, culprit->place, "a board of %d cells has tiles up to %d, not %d%s", cells,
                  cells - 1, culprit->tile,
                  culprit->word->letters ? " (a letter is a hexadecimal tile)" : "");
    else if (culprit->tile == 0)
        error_set(error, culprit->place, "the blank is repeated");
    else
        error_set(error, culprit->place, "tile %d is repeated", culprit->tile);
    if (missing == 0)
        error_append(error, ", and the blank (0, x or _) is missing");
    else
        error_append(error, ", and tile %d is missing", missing);
    return false;
}

static bool read_tiles(Cursor start, int cells, psolve_tile *tiles, Error *error)
{
    bool seen[MAX_CELLS + 2];
    memset(seen, 0, (size_t)cells);
    Cursor cursor = start;
    for (Cell cell; next_cell(&cursor, &cell);) {
        if (cell.tile >= cells || seen[cell.tile])
            return fail_at_tile(start, cells, &cell, error);
        seen[cell.tile] = true;
        if (tiles)
            *tiles++ = (psolve_tile)cell.tile;
    }
    return true;
}

bool words_to_board(const Words *words, Size size, Place place, Arena *arena, Board *board,
                    Error *error)
{
    if (words->count == 0)
        return fail_at(error, place, "the board is empty");
    Cursor cursor = {words, are_compact(words), 0, 0};
    int characters = 0;
    for (int i = 0; cursor.compact && i < words->count; i++)
        characters += words->items[i].digits;
    if (characters > MAX_COMPACT_CELLS)
        return fail_at(error, place,
                       "no blank stands alone here, and a board written without spaces has at most "
                       "%d cells",
                       MAX_COMPACT_CELLS);

    Size rows;
    if (!measure_rows(cursor, &rows, error) ||
        !choose_size(words, rows, size, place, &board->size, error)) {
        if (words->has_lone_dash)
            error_append(error, "; a dash is no blank, so write 0, x or _");
        return false;
    }
    psolve_tile *tiles = arena ? arena_allocate(arena, size_bytes(board->size)) : NULL;
    if (arena && !tiles)
        return fail_memory(error);
    board->tiles = tiles;
    return read_tiles(cursor, size_cells(board->size), tiles, error);
}

bool board_parse(const char *text, Size size, Place place, Arena *arena, Board *board, Error *error)
{
    Words words = {0};
    bool valid = words_scan(&words, text, strlen(text), place, error) &&
                 words_to_board(&words, size, place, arena, board, error);
    words_free(&words);
    return valid;
}
