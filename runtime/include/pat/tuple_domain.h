/* A tuple domain says which rows may occur: those in which each named column lies in its domain,
 * or none at all. Memory and failure are as in domain.h. */
#ifndef PAT_TUPLE_DOMAIN_H
#define PAT_TUPLE_DOMAIN_H

#include "pat/domain.h"

PAT_BEGIN_DECLARATIONS

typedef struct pat_tuple_domain pat_tuple_domain;

/* The keys of a tuple have one ordered type: names, ids, or a host type with `compare`. */
typedef struct {
    pat_scalar key;
    const pat_domain *domain;
} pat_column_domain;

PAT_API pat_status pat_tuple_domain_status(const pat_tuple_domain *tuple);

PAT_API const pat_tuple_domain *pat_tuple_domain_none(void);
PAT_API const pat_tuple_domain *pat_tuple_domain_all(void);

/* The domains of a repeated key are intersected. A column that allows everything is left out, and
 * one that allows nothing makes the tuple none. */
PAT_API const pat_tuple_domain *pat_tuple_domain_of(pat_arena *arena,
                                                    const pat_column_domain *columns, size_t count);

/* An equal tuple that shares no memory with `tuple`. */
PAT_API const pat_tuple_domain *pat_tuple_domain_copy(pat_arena *arena,
                                                      const pat_tuple_domain *tuple);

PAT_API const pat_tuple_domain *pat_tuple_domain_intersect(pat_arena *arena,
                                                           const pat_tuple_domain *left,
                                                           const pat_tuple_domain *right);

/* The least tuple that contains them all: in general a superset of their union. */
PAT_API const pat_tuple_domain *
pat_tuple_domain_column_wise_union(pat_arena *arena, const pat_tuple_domain *const *tuples,
                                   size_t count);

/* Gives each column the key that `rename` returns, or drops it if that is pat_scalar_null(). */
PAT_API const pat_tuple_domain *
pat_tuple_domain_rename(pat_arena *arena, const pat_tuple_domain *tuple,
                        pat_scalar (*rename)(pat_scalar key, void *state), void *state);

/* Keeps the columns that are fixed: to a single value, or to NULL. */
PAT_API const pat_tuple_domain *pat_tuple_domain_fixed(pat_arena *arena,
                                                       const pat_tuple_domain *tuple);

/* These allocate nothing. `*result` is false if the status is not PAT_OK. */
PAT_API pat_status pat_tuple_domain_contains(const pat_tuple_domain *outer,
                                             const pat_tuple_domain *inner, bool *result);
PAT_API pat_status pat_tuple_domain_overlaps(const pat_tuple_domain *left,
                                             const pat_tuple_domain *right, bool *result);

/* Of a failed tuple these say false, 0 or NULL. */
PAT_API bool pat_tuple_domain_equal(const pat_tuple_domain *left, const pat_tuple_domain *right);
PAT_API uint64_t pat_tuple_domain_hash(const pat_tuple_domain *tuple);
PAT_API bool pat_tuple_domain_is_none(const pat_tuple_domain *tuple);
PAT_API bool pat_tuple_domain_is_all(const pat_tuple_domain *tuple);

/* NULL if the tuple has no such column. None has no columns. */
PAT_API const pat_domain *pat_tuple_domain_find(const pat_tuple_domain *tuple, pat_scalar key);

/* Iteration in order of key, from index 0 until false comes back. */
PAT_API size_t pat_tuple_domain_column_count(const pat_tuple_domain *tuple);
PAT_API bool pat_tuple_domain_column(const pat_tuple_domain *tuple, size_t index,
                                     pat_column_domain *column);

PAT_END_DECLARATIONS

#endif
