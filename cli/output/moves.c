#include "output/moves.h"

#include "base/quantity.h"
#include "output/drawing.h"
#include "puzzle/puzzle.h"

#include <stdlib.h>
#include <string.h>

/* Makes the move, and writes it to `text`. Returns the new cell of the blank. */
static int play(char letter, Size size, psolve_tile *tiles, int blank, Notation notation,
                char text[8])
{
    psolve_move move = move_from_letter(letter);
    const int offsets[] = {-1, -size.width, size.width, 1, 0};
    int target = blank + offsets[move];
    tiles[blank] = tiles[target];
    tiles[target] = 0;
    if (notation == NOTATION_NUMBERS || notation == NOTATION_CODES)
        snprintf(text, 8, "%d", notation == NOTATION_NUMBERS ? tiles[blank] : move + 1);
    else
        snprintf(text, 8, "%c",
                 notation == NOTATION_TILE ? MOVE_LETTERS[psolve_opposite(move) & 3] : letter);
    return target;
}

char *moves_notate(const char *moves, Board start, Notation notation)
{
    if (notation == NOTATION_BLANK)
        return strdup(moves);
    char *text = calloc(strlen(moves) + 1, notation == NOTATION_NUMBERS ? sizeof "16383" : 2),
         *out = text;
    psolve_tile tiles[MAX_CELLS];
    memcpy(tiles, start.tiles, size_bytes(start.size));
    int blank = psolve_blank(tiles), run = 1;
    for (const char *move = moves; text && *move; move++) {
        char word[8];
        blank = play(*move, start.size, tiles, blank, notation, word);
        if (notation != NOTATION_TILE) {
            out += sprintf(out, "%s%s", move > moves ? " " : "", word);
        } else if (move[1] == *move) {
            run++;
        } else {
            out += run > 1 ? sprintf(out, "%s%d", word, run) : sprintf(out, "%s", word);
            run = 1;
        }
    }
    return text;
}

const char *notation_legend(Notation notation)
{
    static const char *const legends[] = {
        "Moves are the blank's: Left, Up, Down, Right.",
        "Moves are the tiles': Left, Up, Down, Right; R2 is RR.",
        "Moves are the numbers of the tiles that slide.",
        "Moves are the blank's: 1 left, 2 up, 3 down, 4 right.",
    };
    return legends[notation];
}

bool moves_print_steps(FILE *stream, const char *moves, Board start, Notation notation)
{
    enum { MOST = 32 };
    size_t length = strlen(moves), cells = (size_t)size_cells(start.size);
    int caption_width =
        snprintf(NULL, 0, "%zu: %zu", length, notation == NOTATION_NUMBERS ? cells : 0);
    int per_line = boards_per_line(stream, start.size, caption_width > 5 ? caption_width : 5);
    per_line = per_line < MOST ? per_line : MOST;
    psolve_tile *tiles = malloc((size_t)(per_line + 1) * size_bytes(start.size));
    if (!tiles)
        return false;
    memcpy(tiles, start.tiles, size_bytes(start.size));

    Board boards[MOST];
    Quantity texts[MOST];
    const char *captions[MOST];
    int blank = psolve_blank(tiles), count = 0;
    for (size_t step = 0; step <= length; step++) {
        char word[8];
        texts[count] = (Quantity){"start"};
        if (step > 0) {
            blank = play(moves[step - 1], start.size, tiles, blank, notation, word);
            snprintf(texts[count].text, sizeof texts[count].text, "%zu: %s", step, word);
        }
        captions[count] = texts[count].text;
        boards[count] = (Board){
            start.size, memcpy(tiles + (size_t)(count + 1) * cells, tiles, size_bytes(start.size))};
        if (++count == per_line || step == length) {
            draw_boards(stream, 4, boards, captions, count);
            count = 0;
        }
    }
    free(tiles);
    return true;
}
