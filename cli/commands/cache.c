/* psolve cache: list or clear the stored tables. */
#include "plugin/cache.h"
#include "base/json.h"
#include "base/names.h"
#include "base/quantity.h"
#include "base/text.h"
#include "commands/commands.h"
#include "output/sheet.h"
#include "plugin/compile.h"
#include "support/console.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The folder may hold other things, which are never touched. */
static int is_own(const struct dirent *entry)
{
    const char *rest = entry->d_name + strspn(entry->d_name, "0123456789abcdef");
    const char *suffix = strstr(rest, COMPILED_SUFFIX) ? COMPILED_SUFFIX : CACHE_SUFFIX;
    if (rest != entry->d_name + 16 || strncmp(rest, suffix, strlen(suffix)) != 0)
        return false;
    rest += strlen(suffix);
    return !*rest || !strcmp(rest, ".lock") || !strcmp(rest, ".part");
}

static bool list_file(Sheet *sheet, const char *path, const char *name, uint64_t bytes)
{
    CacheHeader header;
    const char *key = text_ends_with(name, ".part")           ? "(unfinished)"
                      : text_ends_with(name, COMPILED_SUFFIX) ? "(a compiled plugin)"
                      : cache_read_header(path, &header)      ? header.key
                                                              : "(damaged)";
    json_t *row = json_pack("{s:s, s:s, s:o}", "file", name, "size", format_bytes(bytes).text,
                            "key", json_printable(key));
    bool added = sheet_add(sheet, row);
    json_decref(row);
    return added;
}

static bool visit(const char *folder, bool clearing, Error *error)
{
    static const Column columns[] = {{"file", "file", COLUMN_TEXT},
                                     {"size", "size", COLUMN_FIGURE},
                                     {"key", "table", COLUMN_NOTE},
                                     {0}};
    Sheet sheet = {.stream = stdout, .format = FORMAT_TABLE, .columns = columns};
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_own, alphasort), tables = 0;
    bool valid =
        count >= 0 || errno == ENOENT || fail(error, "cannot read %s: %s", folder, strerror(errno));
    uint64_t total = 0;
    for (int i = 0; i < count; free(entries[i++])) {
        char path[2 * PATH_MAX];
        struct stat status;
        snprintf(path, sizeof path, "%s/%s", folder, entries[i]->d_name);
        if (valid && !text_ends_with(path, ".lock") && stat(path, &status) == 0) {
            tables++;
            total += (uint64_t)status.st_size;
            valid = clearing ||
                    list_file(&sheet, path, entries[i]->d_name, (uint64_t)status.st_size) ||
                    fail_memory(error);
        }
        if (valid && clearing && unlink(path) != 0)
            valid = fail(error, "cannot remove %s: %s", path, strerror(errno));
    }
    free(entries);
    sheet_flush(&sheet);
    sheet_close(&sheet);
    if (valid)
        printf("%s%d table%s, %s, in %s\n",
               clearing ? "Removed "
               : tables ? "\n"
                        : "",
               tables, tables == 1 ? "" : "s", format_bytes(total).text, folder);
    return valid;
}

static int cache(const Arguments *arguments)
{
    Error error;
    char folder[PATH_MAX];
    int action = arguments->operand_count ? choice_index("list|clear", arguments->operands[0]) : 0;
    bool valid = (action >= 0 || fail(&error, "usage: psolve cache [list|clear]")) &&
                 (cache_folder(folder) ||
                  fail(&error, "there is no cache, since neither PSOLVE_CACHE nor HOME is set")) &&
                 visit(folder, action == 1, &error);
    return valid ? console_finish(EXIT_ANSWERED) : console_refuse(&error);
}

const Command cache_command = {
    "cache", "[list|clear]", "List or clear the stored tables", 0, 1, (const Flag[]){{0}}, cache,
};
