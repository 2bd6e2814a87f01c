/* The C side of the language's `domain` and `tuple_domain`: their types, and their operations.
 * Each is false on an error, which is then in the context, or where the language fails: on mixed
 * types, on NaN, and on a bound or column that is not there. Tuples have int64 keys. */
#ifndef PAT_DOMAIN_BUILTINS_H
#define PAT_DOMAIN_BUILTINS_H

#include "pat/builtins.h"
#include "pat/domain_text.h"

PAT_BEGIN_DECLARATIONS

/* A value of these is a pointer that is neither NULL nor failed. */
PAT_API const pat_type pat_domain_type;
PAT_API const pat_type pat_tuple_domain_type;

/* Turn what the algebra returned into the result of a built-in or extern function. */
PAT_API bool pat_yield_domain(pat_context *context, const pat_domain *domain,
                              const pat_domain **result);
PAT_API bool pat_yield_tuple_domain(pat_context *context, const pat_tuple_domain *tuple,
                                    const pat_tuple_domain **result);

/* Hosts use nothing below: like pat/generated.h, it may change with PAT_GENERATED_VERSION. */

PAT_API bool pat_call_domain_of_list(pat_context *context, const pat_scalar_type *type,
                                     pat_list values, const pat_domain **result);
PAT_API bool pat_call_domain_intersect_all(pat_context *context, pat_list domains,
                                           const pat_domain **result);
PAT_API bool pat_call_domain_ranges(pat_context *context, const pat_domain *domain,
                                    pat_list *result);
PAT_API bool pat_call_domain_listed(pat_context *context, const pat_domain *domain,
                                    const pat_scalar_type *type, pat_list *result);
PAT_API pat_string pat_call_domain_type(const pat_domain *domain);

PAT_API bool pat_call_tuple_read(pat_context *context, pat_string text,
                                 const pat_tuple_domain **result);
PAT_API bool pat_call_tuple_of_lists(pat_context *context, pat_list keys, pat_list domains,
                                     const pat_tuple_domain **result);
PAT_API bool pat_call_tuple_intersect_all(pat_context *context, pat_list tuples,
                                          const pat_tuple_domain **result);
PAT_API bool pat_call_tuple_keys(pat_context *context, const pat_tuple_domain *tuple,
                                 pat_list *result);
PAT_API bool pat_call_tuple_domains(pat_context *context, const pat_tuple_domain *tuple,
                                    pat_list *result);
PAT_API bool pat_call_tuple_keep(pat_context *context, const pat_tuple_domain *tuple,
                                 const pat_int_set *keys, const pat_tuple_domain **result);
PAT_API bool pat_call_tuple_drop(pat_context *context, const pat_tuple_domain *tuple,
                                 const pat_int_set *keys, const pat_tuple_domain **result);
PAT_API bool pat_call_tuple_rename(pat_context *context, const pat_tuple_domain *tuple,
                                   pat_list old_keys, pat_list new_keys,
                                   const pat_tuple_domain **result);

/* Where the values start and end. Unbounded if there are none. */
static inline pat_marker pat_call_domain_low(const pat_domain *domain)
{
    pat_range range;
    return pat_domain_range(domain, 0, &range) ? range.low : pat_unbounded();
}

static inline pat_marker pat_call_domain_high(const pat_domain *domain)
{
    pat_range range;
    const size_t last = pat_domain_range_count(domain) - 1;
    return pat_domain_range(domain, last, &range) ? range.high : pat_unbounded();
}

static inline pat_listing pat_call_domain_listing(const pat_domain *domain)
{
    size_t count = 0;
    return pat_domain_listing(domain, &count);
}

/* Each of the rest only adapts one function of the algebra to the language's way of calling. */

#define PAT_CALL_DOMAIN(name, call, ...)                                         \
    static inline bool pat_call_domain_##name(pat_context *context, __VA_ARGS__, \
                                              const pat_domain **result)         \
    {                                                                            \
        pat_arena *arena = pat_context_arena(context);                           \
        return pat_yield_domain(context, call, result);                          \
    }

#define PAT_CALL_TUPLE(name, call, ...)                                         \
    static inline bool pat_call_tuple_##name(pat_context *context, __VA_ARGS__, \
                                             const pat_tuple_domain **result)   \
    {                                                                           \
        pat_arena *arena = pat_context_arena(context);                          \
        return pat_yield_tuple_domain(context, call, result);                   \
    }

#define PAT_CALL_RELATION(name, relation, operand)                                              \
    static inline bool pat_call_##name(const operand *left, const operand *right, bool *result) \
    {                                                                                           \
        return relation(left, right, result) == PAT_OK;                                         \
    }

#define PAT_CALL_TEST(name, test)                                       \
    static inline bool pat_call_domain_##name(const pat_domain *domain) \
    {                                                                   \
        return test;                                                    \
    }

#define PAT_CALL_END(name, end, member, scalar_type, pointer_type)              \
    static inline bool pat_call_domain_##name##_##end(const pat_domain *domain, \
                                                      pointer_type result)      \
    {                                                                           \
        const pat_scalar value = pat_call_domain_##end(domain).value;           \
        if (value.type != &(scalar_type))                                       \
            return false;                                                       \
        *result = value.as.member;                                              \
        return true;                                                            \
    }

#define PAT_CALL_TYPED(name, scalar, member, value_type, pointer_type)                             \
    PAT_CALL_DOMAIN(of_##name, pat_domain_where(arena, PAT_EQ, pat_scalar_##scalar(value)),        \
                    value_type value)                                                              \
    PAT_CALL_DOMAIN(below_##name,                                                                  \
                    pat_domain_where(arena, closed ? PAT_LE : PAT_LT, pat_scalar_##scalar(value)), \
                    value_type value, bool closed)                                                 \
    PAT_CALL_DOMAIN(above_##name,                                                                  \
                    pat_domain_where(arena, closed ? PAT_GE : PAT_GT, pat_scalar_##scalar(value)), \
                    value_type value, bool closed)                                                 \
    PAT_CALL_END(name, low, member, pat_scalar_type_##scalar, pointer_type)                        \
    PAT_CALL_END(name, high, member, pat_scalar_type_##scalar, pointer_type)                       \
    static inline bool pat_call_domain_of_##name##s(pat_context *context, pat_list values,         \
                                                    const pat_domain **result)                     \
    {                                                                                              \
        return pat_call_domain_of_list(context, &pat_scalar_type_##scalar, values, result);        \
    }                                                                                              \
    static inline bool pat_call_domain_##name##s(pat_context *context, const pat_domain *domain,   \
                                                 pat_list *result)                                 \
    {                                                                                              \
        return pat_call_domain_listed(context, domain, &pat_scalar_type_##scalar, result);         \
    }                                                                                              \
    static inline bool pat_call_domain_includes_##name(const pat_domain *domain, value_type value, \
                                                       bool *result)                               \
    {                                                                                              \
        return pat_domain_includes(domain, pat_scalar_##scalar(value), result) == PAT_OK;          \
    }

/* clang-format off */
PAT_CALL_TYPED(int, int64, integer, int64_t, int64_t *)
PAT_CALL_TYPED(float, double, real, double, double *)
PAT_CALL_TYPED(string, string, bytes, pat_string, pat_string *)
PAT_CALL_TYPED(boolean, bool, boolean, bool, bool *)

PAT_CALL_DOMAIN(read, pat_domain_read(arena, NULL, text, NULL), pat_string text)
PAT_CALL_DOMAIN(none, pat_domain_none(arena, pat_domain_scalar_type(like)), const pat_domain *like)
PAT_CALL_DOMAIN(all, pat_domain_all(arena, pat_domain_scalar_type(like)), const pat_domain *like)
PAT_CALL_DOMAIN(with_null, pat_domain_with_null(arena, domain, allowed),
                const pat_domain *domain, bool allowed)
PAT_CALL_DOMAIN(union, pat_domain_union(arena, left, right),
                const pat_domain *left, const pat_domain *right)
PAT_CALL_DOMAIN(intersect, pat_domain_intersect(arena, left, right),
                const pat_domain *left, const pat_domain *right)
PAT_CALL_DOMAIN(subtract, pat_domain_subtract(arena, left, right),
                const pat_domain *left, const pat_domain *right)
PAT_CALL_DOMAIN(union_all,
                pat_domain_union_all(arena, (const pat_domain *const *)list.items, list.count),
                pat_list list)
PAT_CALL_DOMAIN(complement, pat_domain_complement(arena, domain), const pat_domain *domain)
PAT_CALL_DOMAIN(span, pat_domain_span(arena, domain), const pat_domain *domain)
PAT_CALL_DOMAIN(compact, pat_domain_compact(arena, domain, limit > 0 ? (size_t)limit : 0),
                const pat_domain *domain, int64_t limit)
PAT_CALL_DOMAIN(tighten, pat_domain_tighten(arena, domain), const pat_domain *domain)
PAT_CALL_DOMAIN(to_int, pat_domain_convert(arena, domain, &pat_scalar_type_int64),
                const pat_domain *domain)
PAT_CALL_DOMAIN(to_float, pat_domain_convert(arena, domain, &pat_scalar_type_double),
                const pat_domain *domain)
PAT_CALL_DOMAIN(convert, pat_domain_convert(arena, domain, pat_scalar_type_by_name(type)),
                const pat_domain *domain, pat_string type)
PAT_CALL_DOMAIN(reinterpret, pat_domain_reinterpret(arena, domain, pat_scalar_type_by_name(type)),
                const pat_domain *domain, pat_string type)

PAT_CALL_TUPLE(intersect, pat_tuple_domain_intersect(arena, left, right),
               const pat_tuple_domain *left, const pat_tuple_domain *right)
PAT_CALL_TUPLE(column_wise_union,
               pat_tuple_domain_column_wise_union(
                   arena, (const pat_tuple_domain *const *)list.items, list.count),
               pat_list list)
PAT_CALL_TUPLE(fixed, pat_tuple_domain_fixed(arena, tuple), const pat_tuple_domain *tuple)

PAT_CALL_TEST(has_low, pat_call_domain_low(domain).bound != PAT_UNBOUNDED)
PAT_CALL_TEST(has_high, pat_call_domain_high(domain).bound != PAT_UNBOUNDED)
PAT_CALL_TEST(low_inclusive, pat_call_domain_low(domain).bound == PAT_EXACTLY)
PAT_CALL_TEST(high_inclusive, pat_call_domain_high(domain).bound == PAT_EXACTLY)
PAT_CALL_TEST(is_allow_list, pat_call_domain_listing(domain) == PAT_ALLOW_LIST)
PAT_CALL_TEST(is_deny_list, pat_call_domain_listing(domain) == PAT_DENY_LIST)

PAT_CALL_RELATION(domain_contains, pat_domain_contains, pat_domain)
PAT_CALL_RELATION(domain_overlaps, pat_domain_overlaps, pat_domain)
PAT_CALL_RELATION(tuple_contains, pat_tuple_domain_contains, pat_tuple_domain)
PAT_CALL_RELATION(tuple_overlaps, pat_tuple_domain_overlaps, pat_tuple_domain)
/* clang-format on */

#undef PAT_CALL_DOMAIN
#undef PAT_CALL_TUPLE
#undef PAT_CALL_RELATION
#undef PAT_CALL_TEST
#undef PAT_CALL_END
#undef PAT_CALL_TYPED

static inline bool pat_call_domain_is_single_value(const pat_domain *domain)
{
    pat_scalar value;
    return pat_domain_single_value(domain, &value);
}

static inline int64_t pat_call_domain_range_count(const pat_domain *domain)
{
    return (int64_t)pat_domain_range_count(domain);
}

PAT_API bool pat_call_tuple_of(pat_context *context, int64_t key, const pat_domain *domain,
                               const pat_tuple_domain **result);

PAT_API bool pat_call_tuple_get(const pat_tuple_domain *tuple, int64_t key,
                                const pat_domain **result);

static inline bool pat_call_tuple_has(const pat_tuple_domain *tuple, int64_t key)
{
    const pat_domain *domain;
    return pat_call_tuple_get(tuple, key, &domain);
}

PAT_END_DECLARATIONS

#endif
