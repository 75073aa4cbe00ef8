#include "base/names.h"

#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

/* The form in which names are compared. A name too long for it folds to a form of its own. */
static Name fold(const char *name)
{
    Name folded = {{0}};
    size_t length = 0;
    char plain[sizeof folded.text];
    if (!text_normalise_short(name, plain, sizeof plain))
        return (Name){"\n"};
    for (name = plain; *name; name++) {
        if (length + sizeof "star" >= sizeof folded.text)
            return (Name){"\n"};
        if (*name == '*')
            length += (size_t)sprintf(folded.text + length, "star");
        else if (!strchr(" -_", *name))
            folded.text[length++] = (char)tolower((unsigned char)*name);
    }
    return folded;
}

bool names_match(const char *a, const char *b)
{
    Name first = fold(a), second = fold(b);
    return first.text[0] == '\n' ? strcmp(a, b) == 0 : strcmp(first.text, second.text) == 0;
}

Name choice_name(const char *choices, int index)
{
    for (; index > 0 && *choices; choices++)
        index -= *choices == '|';
    Name name;
    snprintf(name.text, sizeof name.text, "%.*s", (int)strcspn(choices, "|"), choices);
    return name;
}

int choice_index(const char *choices, const char *name)
{
    for (int index = 0;; index++) {
        Name choice = choice_name(choices, index);
        if (!choice.text[0])
            return -1;
        if (names_match(choice.text, name))
            return index;
    }
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Letters to insert, delete, replace or swap to turn one name into the other. */
static size_t edit_distance(const Name *first, const Name *second)
{
    const char *a = first->text, *b = second->text;
    size_t rows = strlen(a), columns = strlen(b);
    size_t edits[sizeof first->text][sizeof second->text];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0)
                best = least(least(edits[i - 1][j], edits[i][j - 1]) + 1,
                             edits[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = least(best, edits[i - 2][j - 2] + 1);
            edits[i][j] = best;
        }
    }
    return edits[rows][columns];
}

void suggestion_consider(Suggestion *suggestion, const char *name)
{
    size_t used = strlen(suggestion->all);
    snprintf(suggestion->all + used, sizeof suggestion->all - used, "%s%s", used ? ", " : "", name);

    Name typed = fold(suggestion->typed), candidate = fold(name);
    size_t distance = edit_distance(&typed, &candidate), length = strlen(typed.text);
    bool near = (distance <= (length + 2) / 3 && distance < length) ||
                (length >= 4 && strstr(candidate.text, typed.text));
    if (near && (!suggestion->nearest.text[0] || distance < suggestion->distance)) {
        snprintf(suggestion->nearest.text, sizeof suggestion->nearest.text, "%s", name);
        suggestion->distance = distance;
    }
}

void suggestion_consider_choices(Suggestion *suggestion, const char *choices)
{
    for (int index = 0; choice_name(choices, index).text[0]; index++) {
        Name choice = choice_name(choices, index);
        suggestion_consider(suggestion, choice.text);
    }
}

void suggestion_append(const Suggestion *suggestion, Error *error)
{
    if (suggestion->nearest.text[0])
        error_append(error, "; did you mean '%s'?", suggestion->nearest.text);
    else if (suggestion->all[0])
        error_append(error, "; the choices are %s", suggestion->all);
}
