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

static int widest(const char *const *texts, int count, int least)
{
    for (int i = 0; texts && i < count; i++)
        least = text_width(texts[i]) > least ? text_width(texts[i]) : least;
    return least;
}

void draw_boards_with_notes(FILE *stream, int indent, const Board *boards,
                            const char *const *captions, const char *const *notes, int count)
{
    Size size = boards[0].size;
    int caption_width = widest(captions, count, widest(notes, count, 0));
    int step = pitch(size, caption_width), per_line = boards_per_line(stream, size, caption_width);

    for (int first = 0; first < count; first += per_line) {
        for (int row = -1; row < size.height + (notes != NULL); row++) {
            const char *const *texts = row < 0 ? captions : row == size.height ? notes : NULL;
            for (int i = first, gap = indent; i < count && i < first + per_line; i++) {
                fprintf(stream, "%*s%s", gap, "", texts ? texts[i] : "");
                if (!texts)
                    draw_row(stream, boards[i], row);
                gap = step - (texts ? text_width(texts[i]) : drawing_width(size));
            }
            putc('\n', stream);
        }
        putc('\n', stream);
    }
}

void draw_boards(FILE *stream, int indent, const Board *boards, const char *const *captions,
                 int count)
{
    draw_boards_with_notes(stream, indent, boards, captions, NULL, count);
}
