/* Takes a name that was not found; yields the known name that was probably meant. */
#include "base/diagnostic.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_COMPARED = 64 };

static size_t smaller(size_t left, size_t right)
{
    return left < right ? left : right;
}

static bool same_letter(char left, char right)
{
    return tolower((unsigned char)left) == tolower((unsigned char)right);
}

/* Insertions, deletions, changes and swaps of neighbours each count one; case counts nothing. */
static size_t edit_distance(const char *from, size_t from_length, const char *to, size_t to_length)
{
    size_t rows[3][LONGEST_COMPARED + 1] = {{0}};
    for (size_t j = 0; j <= to_length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= from_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        const size_t *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= to_length; j++) {
            row[j] = smaller(smaller(above[j], row[j - 1]) + 1,
                             above[j - 1] + !same_letter(from[i - 1], to[j - 1]));
            if (i > 1 && j > 1 && same_letter(from[i - 1], to[j - 2]) &&
                same_letter(from[i - 2], to[j - 1]))
                row[j] = smaller(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[from_length % 3][to_length];
}

const char *nearest_name(const char *name, string_list candidates)
{
    const size_t length = strlen(name);
    if (length > LONGEST_COMPARED)
        return NULL;
    const char *best = NULL;
    /* A third of the letters may be wrong, but never all of them. */
    size_t too_far = smaller(length, (length < 3 ? 1 : length / 3) + 1);
    EACH(candidate, candidates) {
        const size_t other = strlen(*candidate);
        if (other > LONGEST_COMPARED || other >= length + too_far || length >= other + too_far ||
            strcmp(name, *candidate) == 0)
            continue;
        const size_t distance = edit_distance(name, length, *candidate, other);
        if (distance < too_far) {
            best = *candidate;
            too_far = distance;
        }
    }
    return best;
}
