#include "config/sources.h"

#include "base/path.h"
#include "base/platform.h"
#include "base/text.h"
#include "base/text_file.h"
#include "config/values.h"
#include "puzzle/read/words.h"

#include <errno.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* ---- Boards written in the config ---- */

/* A list is tiles or rows, and a row is tiles or text. */
static bool scan_value(Words *words, const Value *value, int depth, Error *error)
{
    if (value->type == SCALAR)
        return words_scan(words, value->verbatim, strlen(value->verbatim), value->verbatim_place,
                          error);
    if (value->type == MAP || depth == 2)
        return fail_at(
            error, value->place,
            "a board is text, a list of tiles or a list of rows; `board` and `goal` never "
            "sweep, and several boards go under `boards`");
    for (size_t i = 0; i < value->count; i++) {
        const Value *item = value->items[i];
        bool is_row = item->type != SCALAR || (depth == 0 && strpbrk(item->text, " ,\t"));
        words->row_ended |= is_row;
        words->slashed |= is_row;
        if (!scan_value(words, item, depth + 1, error))
            return false;
        words->row_ended |= is_row;
    }
    return true;
}

static bool read_tiles(const Scope *scope, const Value *value, Size size, Board *board, bool *flat)
{
    Words words = {0};
    bool valid = scan_value(&words, value, 0, scope->error) &&
                 words_to_board(&words, size, value->place, scope->set->arena, board, scope->error);
    *flat = valid && words_are_flat(&words);
    words_free(&words);

    Board first;
    Error ignored;
    if (!valid && value->type == LIST && value->count > 1 && value->items[0]->type == SCALAR &&
        board_parse(value->items[0]->text, (Size){0, 0}, value->place, NULL, &first, &ignored))
        return fail_at(scope->error, value->place,
                       "`board` and `goal` never sweep; several boards go under `boards`");
    return valid;
}

/* ---- Files ---- */

static bool read_file(const Scope *scope, const char *path, Reader reader)
{
    char *text = text_read_file(path, MAX_BOARD_FILE_BYTES, scope->error);
    Place place = {strcmp(path, "-") == 0 ? "standard input" : path, 1, 1};
    bool valid = text && boards_add_file_name(scope->set, path, scope->error) &&
                 read_boards(&reader, text, place, scope->error);
    free(text);
    return valid;
}

static int natural_order(const void *a, const void *b)
{
    return platform_compare_naturally(*(const char *const *)a, *(const char *const *)b);
}

/* The config's own folder is no pattern, whatever is in its name. */
static const char *escape_pattern(Arena *arena, const char *text)
{
    char *escaped = arena_allocate(arena, 2 * strlen(text) + 1);
    for (char *out = escaped; out && *text; text++) {
        if (strchr("*?[\\", *text))
            *out++ = '\\';
        *out++ = *text;
    }
    return escaped;
}

/* A folder that cannot be read is not passed over in silence. */
static int stops_matching(const char *folder, int problem)
{
    (void)folder;
    return problem != ENOENT;
}

typedef bool FileAction(const Scope *scope, const char *path, void *context);

static bool for_each_file(const Scope *scope, const Value *value, FileAction *act, void *context)
{
    Arena *arena = scope->set->arena;
    if (!value_check_scalar(value, "file", scope->error))
        return false;
    const char *folder = escape_pattern(arena, scope->folder);
    const char *path = path_resolve(arena, scope->folder, value->text);
    const char *pattern = folder ? path_resolve(arena, folder, value->text) : NULL;
    struct stat status;
    if (!path || !pattern)
        return fail_memory(scope->error);
    if (strcmp(path, "-") == 0 || stat(path, &status) == 0)
        return act(scope, path, context);

    glob_t found;
    int problem = glob(pattern, GLOB_NOSORT, stops_matching, &found);
    if (problem == GLOB_NOMATCH)
        error_set(scope->error, value->place, "no file %s %s",
                  strpbrk(value->text, "*?[") ? "matches" : "is named", path);
    else if (problem != 0)
        error_set(scope->error, value->place, "cannot list %s: %s", path, strerror(errno));
    bool valid = problem == 0;
    if (valid)
        qsort(found.gl_pathv, found.gl_pathc, sizeof(char *), natural_order);
    for (size_t i = 0; valid && i < found.gl_pathc; i++) {
        const char *match = arena_format(arena, "%s", found.gl_pathv[i]);
        valid = match ? act(scope, match, context) : fail_memory(scope->error);
    }
    globfree(&found);
    return valid;
}

/* ---- Goals ---- */

static bool take_goal(const Entry *entry, void *context, Error *error)
{
    Goal *goal = context;
    if (goal->board.tiles)
        return fail_at(error, entry->place, "a second board, where one goal was expected");
    *goal = (Goal){.kind = GOAL_BOARD, .board = entry->board, .place = entry->place};
    return true;
}

static bool read_goal_file(const Scope *scope, const char *path, void *goal)
{
    return read_file(scope, path, (Reader){scope->set->arena, scope->size, take_goal, goal});
}

static const Goal *read_goal(const Scope *scope, const Value *value)
{
    Arena *arena = scope->set->arena;
    Goal *goal =
        arena_copy(arena, &(Goal){.kind = GOAL_BOARD, .place = value->place}, sizeof *goal);
    const Pair *file;
    bool valid;
    if (!goal)
        valid = fail_memory(scope->error);
    else if (value->type == SCALAR)
        valid = value_check_scalar(value, "goal", scope->error) &&
                goal_parse(value->verbatim, value->verbatim_place, arena, goal, scope->error);
    else if (value->type == LIST)
        valid = read_tiles(scope, value, SIZE_ANY, &goal->board, &goal->flat);
    else
        valid = value_bind(value, "file", "a goal", &file, scope->error) &&
                (file || fail_at(scope->error, value->place, "the goal is empty")) &&
                for_each_file(scope, file->value, read_goal_file, goal);
    if (valid && value->type != MAP)
        goal->place = value->place;
    return valid ? goal : NULL;
}

bool scope_read_goal(Scope *scope, const Value *value)
{
    const Goal *goal = value ? read_goal(scope, value) : NULL;
    if (goal && !scope->goal_is_forced)
        scope->goal = goal;
    return goal || !value;
}

bool scope_read_size(Scope *scope, const Value *value)
{
    Size ignored;
    return !value || (value_check_scalar(value, "size", scope->error) &&
                      size_parse(value->text, value->place,
                                 scope->size_is_forced ? &ignored : &scope->size, scope->error));
}

const Goal *scope_goal(const Scope *scope)
{
    static const Goal blank_last = {.kind = GOAL_BLANK_LAST};
    *scope->used_default_goal |= !scope->goal;
    return scope->goal ? scope->goal : &blank_last;
}

static bool goals_agree(const Goal *a, const Goal *b, Size size)
{
    psolve_tile first[MAX_CELLS], second[MAX_CELLS];
    goal_tiles(a, size, first);
    goal_tiles(b, size, second);
    return memcmp(first, second, size_bytes(size)) == 0;
}

/* ---- Items ---- */

static bool take_board(const Entry *found, void *context, Error *error)
{
    const Scope *scope = context;
    Entry entry = *found;
    Size size = entry.board.size;
    entry.goal = found->goal ? found->goal : scope_goal(scope);
    if (!goal_check(entry.goal, size, entry.place, error))
        return false;
    if (found->goal && scope->goal_is_forced) {
        if (!goal_check(scope->goal, size, entry.place, error))
            return false;
        if (!goals_agree(found->goal, scope->goal, size))
            return fail_at(error, entry.place, "this board has its own goal, which %s contradicts",
                           scope->goal->place.file);
    }
    return boards_add_entry(scope->set, &entry, error);
}

/* An unnamed board is named after its file, and its line if the file has others. */
static bool name_boards(const Scope *scope, size_t count, const char *path)
{
    BoardSet *set = scope->set;
    size_t left = count;
    for (BoardRange *range = set->ranges + set->range_count - 1; left > 0; range--) {
        for (size_t i = range->count; i > 0 && left > 0; i--, left--) {
            Entry *entry = &range->entries[i - 1];
            if (entry->name)
                continue;
            const char *file = path_file_name(path);
            char *name = count == 1 ? arena_format(set->arena, "%s", file)
                                    : arena_format(set->arena, "%s:%d", file, entry->place.line);
            if (!name)
                return fail_memory(scope->error);
            text_make_printable(name);
            entry->name = name;
        }
    }
    return true;
}

static bool read_board_file(const Scope *scope, const char *path, void *context)
{
    (void)context;
    Scope own = *scope;
    bool used_default_goal = false;
    own.used_default_goal = &used_default_goal;
    size_t before = scope->set->count;
    if (!read_file(scope, path, (Reader){scope->set->arena, scope->size, take_board, &own}))
        return false;
    size_t count = scope->set->count - before;
    *scope->used_default_goal |= used_default_goal;
    if (count == 2 && used_default_goal)
        remark(
            scope->remarks, "warning", (Place){.file = path},
            "two boards and no goal: both are solved, though the second may be meant as the goal");
    return strcmp(path, "-") == 0 || name_boards(scope, count, path);
}

static bool read_file_item(Scope scope, const Value *item)
{
    enum { FILE_NAME, GOAL, SIZE, KEYS };
    const Pair *found[KEYS];
    if (!value_bind(item, "file|goal|size", "an item with `file`", found, scope.error) ||
        !scope_read_size(&scope, pair_value(found[SIZE])) ||
        !scope_read_goal(&scope, pair_value(found[GOAL])))
        return false;
    const Value *files = found[FILE_NAME]->value;
    for (size_t i = 0; i < value_count(files); i++)
        if (!for_each_file(&scope, value_item(files, i), read_board_file, NULL))
            return false;
    return value_check_items(files, "file", scope.error);
}

static bool add_written_board(Scope *scope, const Value *value, Entry entry)
{
    bool flat;
    entry.place = value->place;
    return read_tiles(scope, value, scope->size, &entry.board, &flat) &&
           take_board(&entry, scope, scope->error);
}

static bool read_named_item(Scope scope, const Value *item)
{
    enum { BOARD, NAME, GOAL, SHORTEST, SIZE, KEYS };
    const Pair *found[KEYS + 3];
    Entry entry = {0};
    int64_t shortest = -1;
    Error *error = scope.error;
    /* The last three keys lead to other functions, and are here to be suggested. */
    if (!value_bind(item, "board|name|goal|shortest|size|file|random|all", "an item of boards",
                    found, error))
        return false;
    if (!found[BOARD])
        return fail_at(error, item->place,
                       "an item of boards needs `board`, `file`, `random` or `all`");
    if (!scope_read_size(&scope, pair_value(found[SIZE])) ||
        (found[NAME] &&
         !value_text(found[NAME]->value, "name", scope.set->arena, &entry.name, error)) ||
        (found[GOAL] && !(entry.goal = read_goal(&scope, found[GOAL]->value))) ||
        (found[SHORTEST] &&
         !value_whole(found[SHORTEST]->value, "shortest", 0, INT32_MAX, &shortest, error)))
        return false;
    entry.shortest = (int)shortest;
    return add_written_board(&scope, found[BOARD]->value, entry);
}

bool sources_read_board(Scope scope, const Value *value)
{
    if (value->type != MAP)
        return add_written_board(&scope, value, (Entry){.shortest = -1});
    if (value_peek(value, "file"))
        return read_file_item(scope, value);
    if (value_peek(value, "random") || value_peek(value, "all"))
        return sources_read_generated(scope, value);
    return read_named_item(scope, value);
}

bool sources_read_boards(Scope scope, const Value *value)
{
    if (value->type == SCALAR) {
        if (text_ends_with(value->text, ".txt") || text_ends_with(value->text, ".csv"))
            return fail_at(scope.error, value->place, "a file of boards is written {file: %.200s}",
                           value->text);
        return read_plain_boards(&(Reader){scope.set->arena, scope.size, take_board, &scope},
                                 value->verbatim, value->verbatim_place, scope.error);
    }
    for (size_t i = 0; i < value_count(value); i++)
        if (!sources_read_board(scope, value_item(value, i)))
            return false;
    return value_check_items(value, "boards", scope.error);
}
