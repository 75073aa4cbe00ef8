#include "output/drawing.h"

#include "base/text.h"
#include "support/console.h"

enum { MAX_INDENT = 4, GAP = 4 };

static int tile_width(Size size)
{
    return snprintf(NULL, 0, "%d", size_cells(size) - 1);
}

int drawing_width(Size size)
{
    return size.width * (tile_width(size) + 1) - 1;
}

void draw_row(FILE *stream, Board board, int row)
{
    int width = tile_width(board.size);
    for (int column = 0; column < board.size.width; column++) {
        int tile = board.tiles[row * board.size.width + column];
        if (tile == 0)
            fprintf(stream, "%*s", width + (column > 0), "_");
        else
            fprintf(stream, "%*d", width + (column > 0), tile);
    }
}

static int pitch(Size size, int caption_width)
{
    return (drawing_width(size) > caption_width ? drawing_width(size) : caption_width) + GAP;
}

int boards_per_line(FILE *stream, Size size, int caption_width)
{
    int count = (console_width(stream) - MAX_INDENT + GAP) / pitch(size, caption_width);
    return count > 0 ? count : 1;
}

void draw_boards(FILE *stream, int indent, const Board *boards, const char *const *captions,
                 int count)
{
    Size size = boards[0].size;
    int caption_width = 0;
    for (int i = 0; i < count; i++)
        caption_width =
            text_width(captions[i]) > caption_width ? text_width(captions[i]) : caption_width;
    int step = pitch(size, caption_width), per_line = boards_per_line(stream, size, caption_width);

    for (int first = 0; first < count; first += per_line) {
        for (int row = -1; row < size.height; row++) {
            for (int i = first, gap = indent; i < count && i < first + per_line; i++) {
                fprintf(stream, "%*s%s", gap, "", row < 0 ? captions[i] : "");
                if (row >= 0)
                    draw_row(stream, boards[i], row);
                gap = step - (row < 0 ? text_width(captions[i]) : drawing_width(size));
            }
            putc('\n', stream);
        }
        putc('\n', stream);
    }
}
