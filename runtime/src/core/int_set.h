/* How an int_set is laid out. Most sets are of small ids, so the members from 0 up to a limit have
 * a bit each, and operations on those need no branch. The others are held as the words of a bitset
 * that are not zero, in order. */
#ifndef PAT_SRC_INT_SET_H
#define PAT_SRC_INT_SET_H

#include "core/arena.h"
#include "pat/builtins.h"

typedef struct {
    int64_t base; /* the member that the lowest bit stands for; a multiple of 64 */
    uint64_t bits;
    uint64_t rank; /* the members in earlier sparse words */
} pat_set_word;

struct pat_int_set {
    uint64_t dense[PAT_DENSE_WORDS];
    size_t sparse_count;
    pat_set_word sparse[];
};

_Static_assert(offsetof(pat_int_set, dense) == 0, "pat_set_contains reads these words");

typedef enum { PAT_SET_UNION, PAT_SET_INTERSECTION, PAT_SET_DIFFERENCE } pat_set_operation;

static inline size_t pat_set_size(size_t sparse_count)
{
    return sizeof(pat_int_set) + sparse_count * sizeof(pat_set_word);
}

static inline uint64_t pat_bit_of_member(int64_t member)
{
    return UINT64_C(1) << (uint64_t)member % 64;
}

static inline pat_set_word pat_word_of_member(int64_t member)
{
    return (pat_set_word){member - (int64_t)((uint64_t)member % 64), pat_bit_of_member(member), 0};
}

static inline uint64_t pat_combine_bits(uint64_t left, uint64_t right, pat_set_operation operation)
{
    if (operation == PAT_SET_UNION)
        return left | right;
    return left & (operation == PAT_SET_DIFFERENCE ? ~right : right);
}

static inline unsigned pat_count_bits(uint64_t bits)
{
    bits -= (bits >> 1) & UINT64_C(0x5555555555555555);
    bits = (bits & UINT64_C(0x3333333333333333)) + ((bits >> 2) & UINT64_C(0x3333333333333333));
    bits = (bits + (bits >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    return (unsigned)(bits * UINT64_C(0x0101010101010101) >> 56);
}

/* The member that the lowest of `bits`, some of the word's, stands for. */
static inline int64_t pat_lowest_member(const pat_set_word *word, uint64_t bits)
{
    return word->base + pat_count_bits(~bits & (bits - 1));
}

/* How many members the first `count` sparse words have. */
static inline uint64_t pat_count_sparse(const pat_int_set *set, size_t count)
{
    return count ? set->sparse[count - 1].rank + pat_count_bits(set->sparse[count - 1].bits) : 0;
}

/* The index of the first sparse word from `from` on whose base is not below `base`. */
size_t pat_seek_word(const pat_int_set *set, size_t from, int64_t base);

/* All words, dense and sparse, in order. A dense one may be zero, and has no rank. */
static inline size_t pat_count_words(const pat_int_set *set)
{
    return PAT_DENSE_WORDS + set->sparse_count;
}
pat_set_word pat_word_at(const pat_int_set *set, size_t index);

/* The set of `count` ints in any order, or NULL if memory ran out. */
const pat_int_set *pat_make_set(pat_arena *arena, const int64_t *ints, size_t count);

/* The slow paths, for sets that have sparse words. The last two look at those alone. */
bool pat_merge_sets(pat_context *context, const pat_int_set *left, const pat_int_set *right,
                    pat_set_operation operation, const pat_int_set **result);
bool pat_merge_all_sets(pat_context *context, pat_list sets, const pat_int_set **result);
bool pat_sparse_subset(const pat_int_set *left, const pat_int_set *right);
bool pat_sparse_overlap(const pat_int_set *left, const pat_int_set *right);

#endif
