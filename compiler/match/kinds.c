#include "match/kinds.h"

kind_set one_kind(pool *memory, const kind *member)
{
    kind_set kinds = {0};
    PUSH(memory, kinds, member);
    return kinds;
}

kind_set kinds_in_either(pool *memory, kind_set left, kind_set right)
{
    kind_set all = {0};
    for (size_t l = 0, r = 0; l < left.count || r < right.count;) {
        const size_t left_position = l < left.count ? left.items[l]->position : SIZE_MAX;
        const size_t right_position = r < right.count ? right.items[r]->position : SIZE_MAX;
        PUSH(memory, all, left_position <= right_position ? left.items[l] : right.items[r]);
        l += left_position <= right_position;
        r += right_position <= left_position;
    }
    return all;
}

kind_set kinds_in_both(pool *memory, kind_set left, kind_set right)
{
    kind_set shared = {0};
    EACH(member, left)
        if (kind_set_has(right, *member))
            PUSH(memory, shared, *member);
    return shared;
}

size_t count_shared_kinds(kind_set left, kind_set right)
{
    size_t count = 0;
    EACH(member, left)
        count += kind_set_has(right, *member);
    return count;
}

bool covers_tree(kind_set kinds)
{
    const tree *family = kinds.items[0]->tree;
    return !is_foreign(family) && kinds.count == family->kinds.count;
}
