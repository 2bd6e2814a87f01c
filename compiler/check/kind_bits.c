/* Takes a module's kinds, and gives each the bit that stands for it in a node's `contents`.
 *
 * A module's kinds are numbered through, since its trees tend to hold each other. If there are too
 * many, neighbours that look alike share a bit: code that seeks `less` mostly seeks `greater` too.
 */
#include "check/passes.h"

enum { CONTENTS_BITS = 64 };

static bool look_alike(const kind *one, const kind *other)
{
    bool alike = one->tree == other->tree && one->commutative == other->commutative &&
                 one->fields.count == other->fields.count;
    for (size_t i = 0; alike && i < one->fields.count; i++)
        alike = one->fields.items[i].type == other->fields.items[i].type;
    return alike;
}

/* Lets up to `sharers` kinds have one number. Gives how many numbers that takes. */
static size_t number_kinds(entity_list kinds, size_t sharers)
{
    size_t count = 0;
    for (size_t i = 0, first = 0; i < kinds.count; i++) {
        kind *numbered = kinds.items[i]->kind;
        if (i == 0 || i - first == sharers || !look_alike(kinds.items[first]->kind, numbered)) {
            first = i;
            count++;
        }
        numbered->bit = (unsigned)((count - 1) % CONTENTS_BITS);
    }
    return count;
}

void assign_kind_bits(checker *self)
{
    const entity_list kinds = number_entities(self, NAME_KIND);
    size_t sharers = 1;
    while (number_kinds(kinds, sharers) > CONTENTS_BITS && sharers < kinds.count)
        sharers *= 2;
}
