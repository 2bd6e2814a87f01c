/* The built-in functions on sets of integers. Sparse words are left to sparse_set.c. */
#include "core/int_set.h"
#include "core/context.h"

static const pat_int_set the_empty_set = {{0}, 0};

/* NULL on an error. */
static inline pat_int_set *new_dense_set(pat_context *context)
{
    pat_int_set *set = pat_allocate(context, sizeof *set);
    return set ? memset(set, 0, sizeof *set) : NULL;
}

static inline bool yield_dense_set(pat_context *context, const uint64_t dense[PAT_DENSE_WORDS],
                                   const pat_int_set **result)
{
    pat_int_set *set = new_dense_set(context);
    if (set)
        memcpy(set->dense, dense, sizeof set->dense);
    *result = set;
    return set != NULL;
}

PAT_OUT_OF_LINE static bool make_any_set(pat_context *context, pat_list ints,
                                         const pat_int_set **result)
{
    *result = pat_make_set(context->arena, ints.items, ints.count);
    return *result || pat_out_of_memory(context);
}

bool pat_set_of(pat_context *context, pat_list ints, const pat_int_set **result)
{
    *result = &the_empty_set;
    if (!ints.count)
        return true;
    pat_int_set *set = pat_spend(context, ints.count) ? new_dense_set(context) : NULL;
    if (!set)
        return false;
    const int64_t *members = ints.items;
    for (size_t i = 0; i < ints.count; i++) {
        if (PAT_RARELY(!pat_is_dense(members[i])))
            return make_any_set(context, ints, result);
        set->dense[(uint64_t)members[i] / 64] |= pat_bit_of_member(members[i]);
    }
    *result = set;
    return true;
}

bool pat_set_members(pat_context *context, const pat_int_set *set, pat_list *result)
{
    const size_t count = (size_t)pat_set_length(set);
    int64_t *members = pat_allocate_array(context, count, sizeof *members);
    if (!members)
        return false;
    *result = (pat_list){members, count};
    for (size_t i = 0; i < pat_count_words(set); i++) {
        const pat_set_word word = pat_word_at(set, i);
        for (uint64_t bits = word.bits; bits; bits &= bits - 1)
            *members++ = pat_lowest_member(&word, bits);
    }
    return true;
}

static inline bool combine_sets(pat_context *context, const pat_int_set *left,
                                const pat_int_set *right, pat_set_operation operation,
                                const pat_int_set **result)
{
    if (PAT_RARELY(left->sparse_count | right->sparse_count))
        return pat_merge_sets(context, left, right, operation, result);
    uint64_t dense[PAT_DENSE_WORDS];
    for (size_t i = 0; i < PAT_DENSE_WORDS; i++)
        dense[i] = pat_combine_bits(left->dense[i], right->dense[i], operation);
    return yield_dense_set(context, dense, result);
}

bool pat_set_union(pat_context *context, const pat_int_set *left, const pat_int_set *right,
                   const pat_int_set **result)
{
    *result = left;
    return right == &the_empty_set || combine_sets(context, left, right, PAT_SET_UNION, result);
}

bool pat_set_intersect(pat_context *context, const pat_int_set *left, const pat_int_set *right,
                       const pat_int_set **result)
{
    return combine_sets(context, left, right, PAT_SET_INTERSECTION, result);
}

bool pat_set_subtract(pat_context *context, const pat_int_set *left, const pat_int_set *right,
                      const pat_int_set **result)
{
    return combine_sets(context, left, right, PAT_SET_DIFFERENCE, result);
}

bool pat_set_union_all(pat_context *context, pat_list sets, const pat_int_set **result)
{
    const pat_int_set *const *parts = (const pat_int_set *const *)sets.items;
    *result = sets.count ? parts[0] : &the_empty_set;
    if (sets.count <= 1)
        return true;
    uint64_t dense[PAT_DENSE_WORDS] = {0};
    size_t sparse = 0;
    for (size_t i = 0; i < sets.count; i++) {
        sparse |= parts[i]->sparse_count;
        for (size_t j = 0; j < PAT_DENSE_WORDS; j++)
            dense[j] |= parts[i]->dense[j];
    }
    if (!pat_spend(context, sets.count))
        return false;
    if (sparse)
        return pat_merge_all_sets(context, sets, result);
    return yield_dense_set(context, dense, result);
}

/* Words at the end tend to be zero, and counting is slow. */
static uint64_t count_dense(const pat_int_set *set, size_t words)
{
    uint64_t count = 0;
    for (size_t i = 0; i < words; i++)
        count += set->dense[i] ? pat_count_bits(set->dense[i]) : 0;
    return count;
}

int64_t pat_set_length(const pat_int_set *set)
{
    return (int64_t)(count_dense(set, PAT_DENSE_WORDS) + pat_count_sparse(set, set->sparse_count));
}

bool pat_set_rank(const pat_int_set *set, int64_t member, int64_t *result)
{
    if (!pat_set_contains(set, member))
        return false;
    const size_t at = pat_seek_word(set, 0, pat_word_of_member(member).base);
    const bool is_dense = pat_is_dense(member);
    const uint64_t bits = is_dense ? set->dense[member / 64] : set->sparse[at].bits;
    const size_t dense_before = is_dense ? (size_t)member / 64 : member < 0 ? 0 : PAT_DENSE_WORDS;
    *result = (int64_t)(pat_count_sparse(set, at) + count_dense(set, dense_before) +
                        pat_count_bits(bits & (pat_bit_of_member(member) - 1)));
    return true;
}

static inline bool has_dense_member(const pat_int_set *left, const pat_int_set *right,
                                    pat_set_operation operation)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < PAT_DENSE_WORDS; i++)
        bits |= pat_combine_bits(left->dense[i], right->dense[i], operation);
    return bits != 0;
}

bool pat_set_subset(const pat_int_set *left, const pat_int_set *right)
{
    const bool is_subset = !has_dense_member(left, right, PAT_SET_DIFFERENCE);
    return PAT_RARELY(left->sparse_count) ? is_subset && pat_sparse_subset(left, right) : is_subset;
}

bool pat_set_overlaps(const pat_int_set *left, const pat_int_set *right)
{
    const bool overlaps = has_dense_member(left, right, PAT_SET_INTERSECTION);
    return PAT_RARELY(left->sparse_count) ? overlaps || pat_sparse_overlap(left, right) : overlaps;
}
