/* Boards on the command line, as a config would have them. */
#ifndef CLI_COMMANDS_OPERANDS_H
#define CLI_COMMANDS_OPERANDS_H

#include "config/document.h"

/* Whether it is "-", names a file, or could only be meant to. */
bool operand_is_file(const char *operand);

/* The value for `boards`. An operand is a file, a pattern or a board; those that are not files are
 * one board, typed without quotes, unless each is a board by itself. NULL on failure. */
const Value *operands_to_boards(const char *const *operands, size_t count, Arena *arena,
                                Error *error);

/* A map of `count` keys, each with its value; those whose value is NULL are left out. NULL without
 * memory. */
const Value *make_map(Arena *arena, const char *const *keys, const Value *const *values,
                      size_t count);

/* NULL for NULL, and without memory. */
const Value *make_scalar(Arena *arena, const char *text);

#endif
