#include "report/gaps.h"

#include "base/json.h"
#include "base/quantity.h"

#include <stdlib.h>

/* The rows of one experiment. */
typedef struct {
    const Row *rows;
    size_t count;
} Part;

static int against_index(const void *index, const void *row)
{
    size_t a = *(const size_t *)index, b = ((const Row *)row)->index;
    return (a > b) - (a < b);
}

static bool has_index(Part part, size_t index)
{
    return bsearch(&index, part.rows, part.count, sizeof(Row), against_index) != NULL;
}

/* Whether the rows are whole shards, of that many. */
static bool are_shards(Part part, size_t total, size_t parts)
{
    for (const Row *row = part.rows; row < part.rows + part.count; row++)
        if ((row->index >= parts && !has_index(part, row->index - parts)) ||
            (row->index + parts < total && !has_index(part, row->index + parts)))
            return false;
    return true;
}

static StringBuilder gaps_in(Part part, size_t total)
{
    enum { MOST_NAMED = 12, MOST_SHARDS = 10000 };
    size_t next = 0, parts = 2;
    StringBuilder gaps = {0};
    if (part.count == total)
        return gaps;
    string_append(&gaps, "%s of %s records %s missing: index",
                  format_count(total - part.count).text, format_count(total).text,
                  total - part.count == 1 ? "is" : "are");
    for (size_t i = 0, named = 0; i <= part.count && named <= MOST_NAMED; i++) {
        size_t end = i < part.count ? part.rows[i].index : total;
        if (next < end && named++ < MOST_NAMED)
            string_append(&gaps, next + 1 < end ? "%s %zu-%zu" : "%s %zu", named > 1 ? "," : "",
                          next, end - 1);
        else if (next < end)
            string_append(&gaps, " and more");
        next = end + 1;
    }

    while (parts <= total / 2 && parts < MOST_SHARDS && !are_shards(part, total, parts))
        parts++;
    for (size_t shard = 0, named = 0; parts <= total / 2 && parts < MOST_SHARDS && shard < parts;
         shard++)
        if (!has_index(part, shard) && named++ <= MOST_NAMED)
            string_append(&gaps,
                          named > MOST_NAMED ? " and more"
                          : named > 1        ? ", %zu/%zu"
                                             : "; that is --shard %zu/%zu",
                          shard + 1, parts);
    return gaps;
}

StringBuilder results_gaps(const Results *results)
{
    StringBuilder all = {0};
    for (size_t first = 0, end = 0; first < results->count; first = end) {
        size_t number = results->rows[first].experiment;
        const json_t *experiment = json_array_get(results->experiments, number);
        while (end < results->count && results->rows[end].experiment == number)
            end++;
        StringBuilder gaps = gaps_in((Part){results->rows + first, end - first},
                                     (size_t)member_integer(experiment, "total"));
        if (gaps.text[0] && json_array_size(results->experiments) > 1)
            string_append(&all, "%sIn %s, ", all.text[0] ? ". " : "",
                          member_text(experiment, "name"));
        string_append(&all, "%s", gaps.text);
    }
    return all;
}
