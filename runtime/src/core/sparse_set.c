/* Sets of integers that have members beyond the dense words. Such a set may be large, so a result
 * that equals an argument is that argument. */
#include "core/context.h"
#include "core/int_set.h"

#include <stdlib.h>

/* Up to this many, a plain scan suits words best. */
enum { SET_FEW_WORDS = 16 };

/* Adds a word at or after the last one. */
static inline void append_word(pat_int_set *set, int64_t base, uint64_t bits)
{
    const size_t count = set->sparse_count;
    if (count && set->sparse[count - 1].base == base)
        set->sparse[count - 1].bits |= bits;
    else if (bits)
        set->sparse[set->sparse_count++] = (pat_set_word){base, bits, pat_count_sparse(set, count)};
}

static inline pat_int_set *start_set(pat_arena *arena, size_t room)
{
    pat_int_set *set = pat_arena_take(arena, pat_set_size(room));
    return set ? memset(set, 0, sizeof *set) : NULL;
}

static int compare_words(const void *word, const void *other)
{
    const int64_t base = ((const pat_set_word *)word)->base;
    const int64_t other_base = ((const pat_set_word *)other)->base;
    return (base > other_base) - (base < other_base);
}

/* Adds a word in any order to a set under construction. While there are few words they are kept
 * in order; past that they pile up for finish_set. */
static inline void gather_word(pat_int_set *set, pat_set_word word)
{
    size_t at = set->sparse_count;
    while (set->sparse_count < SET_FEW_WORDS && at && set->sparse[at - 1].base > word.base)
        at--;
    if (at && set->sparse[at - 1].base == word.base) {
        set->sparse[at - 1].bits |= word.bits;
        return;
    }
    for (size_t i = set->sparse_count++; i > at; i--)
        set->sparse[i] = set->sparse[i - 1];
    set->sparse[at] = word;
}

static const pat_int_set *finish_set(pat_arena *arena, pat_int_set *set, size_t room)
{
    const size_t count = set->sparse_count;
    size_t ordered = 1;
    while (ordered < count && set->sparse[ordered - 1].base <= set->sparse[ordered].base)
        ordered++;
    if (ordered < count)
        qsort(set->sparse, count, sizeof(pat_set_word), compare_words);
    set->sparse_count = 0;
    for (size_t i = 0; i < count; i++)
        append_word(set, set->sparse[i].base, set->sparse[i].bits);
    pat_arena_shrink(arena, set, pat_set_size(room), pat_set_size(set->sparse_count));
    return set;
}

const pat_int_set *pat_make_set(pat_arena *arena, const int64_t *ints, size_t count)
{
    size_t room = 1;
    for (size_t i = 1; i < count; i++)
        room += ((uint64_t)ints[i] ^ (uint64_t)ints[i - 1]) >= 64;
    pat_int_set *set = start_set(arena, room);
    if (!set)
        return NULL;
    for (size_t i = 0; i < count; i++) {
        if (pat_is_dense(ints[i]))
            set->dense[ints[i] / 64] |= pat_bit_of_member(ints[i]);
        else
            gather_word(set, pat_word_of_member(ints[i]));
    }
    return finish_set(arena, set, room);
}

PAT_OUT_OF_LINE static size_t gallop_to_word(const pat_int_set *set, size_t from, int64_t base)
{
    size_t end = from;
    for (size_t step = 1; end < set->sparse_count && set->sparse[end].base < base; step *= 2) {
        from = end + 1;
        end += step;
    }
    if (end > set->sparse_count)
        end = set->sparse_count;
    while (from < end) {
        const size_t middle = from + (end - from) / 2;
        if (set->sparse[middle].base < base)
            from = middle + 1;
        else
            end = middle;
    }
    return from;
}

size_t pat_seek_word(const pat_int_set *set, size_t from, int64_t base)
{
    if (set->sparse_count - from > SET_FEW_WORDS)
        return gallop_to_word(set, from, base);
    while (from < set->sparse_count && set->sparse[from].base < base)
        from++;
    return from;
}

pat_set_word pat_word_at(const pat_int_set *set, size_t index)
{
    if (index < set->sparse_count && set->sparse[index].base < 0)
        return set->sparse[index];
    if (index >= PAT_DENSE_WORDS && set->sparse[index - PAT_DENSE_WORDS].base > 0)
        return set->sparse[index - PAT_DENSE_WORDS];
    index -= pat_seek_word(set, 0, 0);
    return (pat_set_word){(int64_t)index * 64, set->dense[index], 0};
}

/* The set's sparse bits at `base`. `*at` moves up to them. */
static inline uint64_t bits_at(const pat_int_set *set, size_t *at, int64_t base)
{
    *at = pat_seek_word(set, *at, base);
    return *at < set->sparse_count && set->sparse[*at].base == base ? set->sparse[*at].bits : 0;
}

static void merge_words(const pat_int_set *left, const pat_int_set *right,
                        pat_set_operation operation, pat_int_set *set)
{
    size_t at = 0;
    for (size_t i = 0; i < left->sparse_count; i++) {
        const pat_set_word word = left->sparse[i];
        if (operation != PAT_SET_UNION) {
            const uint64_t other = bits_at(right, &at, word.base);
            append_word(set, word.base, pat_combine_bits(word.bits, other, operation));
            continue;
        }
        for (; at < right->sparse_count && right->sparse[at].base <= word.base; at++)
            append_word(set, right->sparse[at].base, right->sparse[at].bits);
        append_word(set, word.base, word.bits);
    }
    for (; operation == PAT_SET_UNION && at < right->sparse_count; at++)
        append_word(set, right->sparse[at].base, right->sparse[at].bits);
}

/* Of two sets, one of which holds the other. */
static bool are_equal(const pat_int_set *set, const pat_int_set *other)
{
    return memcmp(set, other, sizeof *set) == 0 &&
           pat_count_sparse(set, set->sparse_count) == pat_count_sparse(other, other->sparse_count);
}

bool pat_merge_sets(pat_context *context, const pat_int_set *left, const pat_int_set *right,
                    pat_set_operation operation, const pat_int_set **result)
{
    if (operation == PAT_SET_INTERSECTION && right->sparse_count < left->sparse_count) {
        const pat_int_set *larger = left;
        left = right;
        right = larger;
    }
    const size_t room = left->sparse_count + (operation == PAT_SET_UNION ? right->sparse_count : 0);
    if (!pat_spend(context, room))
        return false;
    pat_int_set *set = start_set(context->arena, room);
    if (!set)
        return pat_out_of_memory(context);
    for (size_t i = 0; i < PAT_DENSE_WORDS; i++)
        set->dense[i] = pat_combine_bits(left->dense[i], right->dense[i], operation);
    merge_words(left, right, operation, set);
    if (are_equal(set, left))
        *result = left;
    else
        *result = operation != PAT_SET_DIFFERENCE && are_equal(set, right) ? right : set;
    pat_arena_shrink(context->arena, set, pat_set_size(room),
                     *result == set ? pat_set_size(set->sparse_count) : 0);
    return true;
}

bool pat_merge_all_sets(pat_context *context, pat_list sets, const pat_int_set **result)
{
    const pat_int_set *const *parts = (const pat_int_set *const *)sets.items;
    size_t room = 0;
    for (size_t i = 0; i < sets.count; i++)
        room += parts[i]->sparse_count;
    if (!pat_spend(context, room))
        return false;
    pat_int_set *set = start_set(context->arena, room);
    if (!set)
        return pat_out_of_memory(context);
    for (size_t i = 0; i < sets.count; i++) {
        for (size_t j = 0; j < PAT_DENSE_WORDS; j++)
            set->dense[j] |= parts[i]->dense[j];
        for (size_t j = 0; j < parts[i]->sparse_count; j++)
            gather_word(set, parts[i]->sparse[j]);
    }
    *result = finish_set(context->arena, set, room);
    return true;
}

bool pat_sparse_contains(const pat_int_set *set, int64_t member)
{
    const pat_set_word word = pat_word_of_member(member);
    size_t at = 0;
    return (bits_at(set, &at, word.base) & word.bits) != 0;
}

bool pat_sparse_subset(const pat_int_set *left, const pat_int_set *right)
{
    for (size_t i = 0, at = 0; i < left->sparse_count; i++)
        if (left->sparse[i].bits & ~bits_at(right, &at, left->sparse[i].base))
            return false;
    return true;
}

bool pat_sparse_overlap(const pat_int_set *left, const pat_int_set *right)
{
    const pat_int_set *smaller = left->sparse_count <= right->sparse_count ? left : right;
    const pat_int_set *larger = smaller == left ? right : left;
    for (size_t i = 0, at = 0; i < smaller->sparse_count; i++)
        if (smaller->sparse[i].bits & bits_at(larger, &at, smaller->sparse[i].base))
            return true;
    return false;
}
