/* Turns values into cuts and back, and compares, hashes and sorts cuts. */
#include "domain/cut.h"

#include <stdalign.h>

const pat_scalar_type pat_scalar_type_int64 = {.kind = PAT_SCALAR_INT64, .name = "int"};
const pat_scalar_type pat_scalar_type_double = {.kind = PAT_SCALAR_DOUBLE, .name = "float"};
const pat_scalar_type pat_scalar_type_bool = {.kind = PAT_SCALAR_BOOL, .name = "bool"};
const pat_scalar_type pat_scalar_type_string = {.kind = PAT_SCALAR_STRING, .name = "string"};

pat_domain_form pat_domain_form_of(const pat_scalar_type *type)
{
    return type ? scalar_form(type) : PAT_FORM_ALL_OR_NONE;
}

uint64_t pat_rank_of_bytes(const pat_scalar_type *type, pat_string bytes)
{
    if (type->kind == PAT_SCALAR_HOST)
        return scalar_form(type) == PAT_FORM_LIST ? type->hash(bytes, type->state) : 0;
    uint64_t rank = 0;
    for (size_t i = 0; i < sizeof rank && i < bytes.length; i++)
        rank |= (uint64_t)(unsigned char)bytes.data[i] << (56 - 8 * i);
    return rank;
}

int pat_compare_box_bytes(const pat_scalar_type *type, pat_string left, pat_string right)
{
    if (type->kind == PAT_SCALAR_HOST)
        return type->compare ? type->compare(left, right, type->state) : 0;
    const size_t shared = left.length < right.length ? left.length : right.length;
    const int order = shared > 0 ? memcmp(left.data, right.data, shared) : 0;
    return order != 0 ? order : (left.length > right.length) - (left.length < right.length);
}

typedef struct {
    domain_box box;
    alignas(max_align_t) char bytes[];
} owning_box;

pat_status pat_store_cut(pat_arena *arena, const pat_scalar_type *type, pat_scalar value,
                         int64_t side, domain_cut *cut)
{
    if (!value.type || scalar_is_nan(value))
        return PAT_INVALID;
    if (value.type != type)
        return PAT_TYPE_MISMATCH;
    if (!boxed_type(type)) {
        domain_box unused;
        *cut = probe_cut(&value, side, &unused);
        return PAT_OK;
    }
    const size_t length = value.as.bytes.length;
    owning_box *owner =
        length < SIZE_MAX / 2 ? pat_arena_allocate(arena, sizeof *owner + length) : NULL;
    if (!owner)
        return PAT_NO_MEMORY;
    if (length > 0)
        memcpy(owner->bytes, value.as.bytes.data, length);
    value.as.bytes.data = owner->bytes;
    *cut = probe_cut(&value, side, &owner->box);
    return PAT_OK;
}

pat_scalar pat_cut_value(const pat_scalar_type *type, const domain_cut *cut)
{
    pat_scalar value;
    load_cut_value(type, cut, &value);
    return value;
}

uint64_t pat_hash_cut(uint64_t hash, const pat_scalar_type *type, const domain_cut *cut)
{
    hash += (uint64_t)cut->side << 32;
    if (!boxed_type(type))
        return pat_hash_mix(hash, (uint64_t)cut->key);
    const pat_string bytes = cut->box->bytes;
    if (type->kind == PAT_SCALAR_HOST)
        return type->hash ? pat_hash_mix(hash, type->hash(bytes, type->state)) : hash;
    /* Most cuts above a value follow one below it, which has hashed all of its bytes. */
    const bool is_brief = cut->side == CUT_ABOVE || bytes.length <= sizeof cut->box->rank;
    return pat_hash_mix(hash, is_brief ? cut->box->rank + bytes.length : pat_hash_string(bytes));
}

DOMAIN_INLINE void merge_cut_pairs(const pat_scalar_type *boxed, range_cursor left,
                                   range_cursor right, domain_cut *out)
{
    for (; left.next != left.end && right.next != right.end; out += 2) {
        const size_t from_right = cut_before(boxed, right.next, left.next);
        memcpy(out, from_right ? right.next : left.next, 2 * sizeof *out);
        right.next += 2 * from_right;
        left.next += 2 - 2 * from_right;
    }
    const range_cursor rest = left.next != left.end ? left : right;
    memcpy(out, rest.next, (size_t)(rest.end - rest.next) * sizeof *out);
}

DOMAIN_INLINE void insertion_sort_pairs(const pat_scalar_type *boxed, domain_cut *pairs,
                                        size_t length)
{
    for (size_t next = 2; next < length; next += 2) {
        const domain_cut moved[2] = {pairs[next], pairs[next + 1]};
        size_t slot = next;
        for (; slot > 0 && cut_before(boxed, moved, &pairs[slot - 2]); slot -= 2)
            memcpy(&pairs[slot], &pairs[slot - 2], sizeof moved);
        memcpy(&pairs[slot], moved, sizeof moved);
    }
}

DOMAIN_INLINE bool sort_cut_pairs(pat_arena *arena, const pat_scalar_type *boxed, domain_cut *pairs,
                                  size_t length)
{
    enum { SHORT_RUN = 32 };
    for (size_t start = 0; start < length; start += SHORT_RUN)
        insertion_sort_pairs(boxed, pairs + start,
                             length - start < SHORT_RUN ? length - start : SHORT_RUN);
    size_t sorted = SHORT_RUN;
    while (sorted < length && !cut_before(boxed, &pairs[sorted], &pairs[sorted - 2]))
        sorted += SHORT_RUN;
    if (sorted >= length)
        return true;
    domain_cut *const spare = pat_arena_borrow(arena, length * sizeof *spare);
    if (!spare)
        return false;
    domain_cut *from = pairs;
    domain_cut *to = spare;
    for (size_t width = SHORT_RUN; width < length; width *= 2) {
        for (size_t start = 0; start < length; start += 2 * width) {
            const size_t middle = length - start > width ? start + width : length;
            const size_t end = length - middle > width ? middle + width : length;
            merge_cut_pairs(boxed, (range_cursor){from + start, from + middle},
                            (range_cursor){from + middle, from + end}, to + start);
        }
        domain_cut *const merged = to;
        to = from;
        from = merged;
    }
    if (from != pairs)
        memcpy(pairs, from, length * sizeof *pairs);
    pat_arena_give_back(arena, spare, length * sizeof *spare);
    return true;
}

bool pat_sort_cut_pairs(pat_arena *arena, const pat_scalar_type *type, domain_cut *pairs,
                        size_t count)
{
    if (count <= 1)
        return true;
    return boxed_type(type) ? sort_cut_pairs(arena, type, pairs, 2 * count)
                            : sort_cut_pairs(arena, NULL, pairs, 2 * count);
}
