/* The C side of the language's built-in functions, which extern functions may call too.
 * A result lives in the context's arena, and may share memory with the arguments. A function that
 * returns bool and has a `result` is false where the language fails, or on an error, which is then
 * in the context. `type` is that of a list's elements, and `value` points at one value of it. */
#ifndef PAT_BUILTINS_H
#define PAT_BUILTINS_H

#include "pat/bits.h"
#include "pat/context.h"

#include <string.h>

PAT_BEGIN_DECLARATIONS

/* Numbers. */

static inline int64_t pat_min_int(int64_t left, int64_t right)
{
    return right < left ? right : left;
}

static inline int64_t pat_max_int(int64_t left, int64_t right)
{
    return right > left ? right : left;
}

/* The order of `sort`: -0.0 comes before 0.0, and NaN after every number. */
static inline bool pat_float_precedes(double left, double right)
{
    int64_t left_bits;
    int64_t right_bits;
    memcpy(&left_bits, &left, sizeof left);
    memcpy(&right_bits, &right, sizeof right);
    if (left == right)
        return left_bits < right_bits;
    return left < right || (left == left && right != right);
}

static inline double pat_min_float(double left, double right)
{
    return pat_float_precedes(right, left) ? right : left;
}

static inline double pat_max_float(double left, double right)
{
    return pat_float_precedes(left, right) ? right : left;
}

static inline bool pat_negate(int64_t value, int64_t *result)
{
    if (value == INT64_MIN)
        return false;
    *result = -value;
    return true;
}

static inline bool pat_divide_floats(double left, double right, double *result)
{
    if (right == 0)
        return false;
    *result = left / right;
    return true;
}

static inline int64_t pat_wrapping_add(int64_t left, int64_t right)
{
    return (int64_t)((uint64_t)left + (uint64_t)right);
}

static inline int64_t pat_wrapping_sub(int64_t left, int64_t right)
{
    return (int64_t)((uint64_t)left - (uint64_t)right);
}

static inline int64_t pat_wrapping_mul(int64_t left, int64_t right)
{
    return (int64_t)((uint64_t)left * (uint64_t)right);
}

static inline double pat_to_float(int64_t value)
{
    return (double)value;
}

/* These fail on NaN and out of range. */
PAT_API bool pat_floor(double value, int64_t *result);
PAT_API bool pat_ceil(double value, int64_t *result);

/* A sum of ints fails on overflow, and the least or greatest of an empty list fails. */
PAT_API bool pat_sum_ints(pat_list list, int64_t *result);
PAT_API double pat_sum_floats(pat_list list);
PAT_API bool pat_min_ints(pat_list list, int64_t *result);
PAT_API bool pat_max_ints(pat_list list, int64_t *result);
PAT_API bool pat_min_floats(pat_list list, double *result);
PAT_API bool pat_max_floats(pat_list list, double *result);

/* Strings. */

static inline int64_t pat_string_length(pat_string string)
{
    return (int64_t)string.length;
}

PAT_API bool pat_starts_with(pat_string string, pat_string prefix);
PAT_API bool pat_concat(pat_context *context, pat_string left, pat_string right,
                        pat_string *result);

/* Changes ASCII letters only. */
PAT_API bool pat_lower(pat_context *context, pat_string string, pat_string *result);

/* Lists. All take linear time, but for sorting, and keep the order of `list`. */

PAT_API bool pat_contains(pat_context *context, const pat_type *type, pat_list list,
                          const void *value, bool *result);

/* Fails if `value` is absent. */
PAT_API bool pat_index_of(pat_context *context, const pat_type *type, pat_list list,
                          const void *value, int64_t *result);

/* The first of each equal group; the elements that are not in `other`; those that are. */
PAT_API bool pat_unique(pat_context *context, const pat_type *type, pat_list list,
                        pat_list *result);
PAT_API bool pat_without(pat_context *context, const pat_type *type, pat_list list, pat_list other,
                         pat_list *result);
PAT_API bool pat_common(pat_context *context, const pat_type *type, pat_list list, pat_list other,
                        pat_list *result);

PAT_API bool pat_reverse(pat_context *context, const pat_type *type, pat_list list,
                         pat_list *result);

/* The ints from 0 to the last index of `list`. */
PAT_API bool pat_indices(pat_context *context, const pat_type *type, pat_list list,
                         pat_list *result);

/* Sorting is stable. Floats go by pat_float_precedes, a missing optional comes first, strings go by
 * their bytes, lists by their elements, nodes by kind and then by field, and opaque values by hash.
 */
PAT_API bool pat_sort(pat_context *context, const pat_type *type, pat_list list, pat_list *result);

/* `keys` is parallel to `list`: these fail if the lengths differ. The result of pat_group_by is a
 * list of lists, in order of first appearance. */
PAT_API bool pat_sort_by(pat_context *context, const pat_type *type, const pat_type *key_type,
                         pat_list list, pat_list keys, pat_list *result);
PAT_API bool pat_group_by(pat_context *context, const pat_type *type, const pat_type *key_type,
                          pat_list list, pat_list keys, pat_list *result);

/* `int_set`: an immutable sparse bitset over all of int64_t. A value is a `const pat_int_set *`,
 * never NULL, and its term text is `set_of([1, 2])`. */

typedef struct pat_int_set pat_int_set;

PAT_API const pat_type pat_int_set_type;

PAT_API bool pat_set_of(pat_context *context, pat_list ints, const pat_int_set **result);

/* The members in ascending order. */
PAT_API bool pat_set_members(pat_context *context, const pat_int_set *set, pat_list *result);

PAT_API bool pat_set_union(pat_context *context, const pat_int_set *left, const pat_int_set *right,
                           const pat_int_set **result);
PAT_API bool pat_set_union_all(pat_context *context, pat_list sets, const pat_int_set **result);
PAT_API bool pat_set_intersect(pat_context *context, const pat_int_set *left,
                               const pat_int_set *right, const pat_int_set **result);
PAT_API bool pat_set_subtract(pat_context *context, const pat_int_set *left,
                              const pat_int_set *right, const pat_int_set **result);

PAT_API int64_t pat_set_length(const pat_int_set *set);

/* A set begins with this many words, which have a bit for each of the ints from 0 on. */
enum { PAT_DENSE_WORDS = 4 };

static inline bool pat_is_dense(int64_t member)
{
    return (uint64_t)member / 64 < PAT_DENSE_WORDS;
}

PAT_API bool pat_sparse_contains(const pat_int_set *set, int64_t member);

static inline bool pat_set_contains(const pat_int_set *set, int64_t member)
{
    if (!pat_is_dense(member))
        return pat_sparse_contains(set, member);
    const uint64_t *words = (const uint64_t *)(const void *)set;
    return (words[(uint64_t)member / 64] >> (uint64_t)member % 64 & 1) != 0;
}

/* Whether every member of `left` is in `right`; whether any is. */
PAT_API bool pat_set_subset(const pat_int_set *left, const pat_int_set *right);
PAT_API bool pat_set_overlaps(const pat_int_set *left, const pat_int_set *right);

/* The index of `member` among the members. Fails if it is absent. */
PAT_API bool pat_set_rank(const pat_int_set *set, int64_t member, int64_t *result);

PAT_END_DECLARATIONS

#endif
