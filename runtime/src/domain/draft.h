/* A domain under construction, and what the files of the algebra ask of each other. */
#ifndef PAT_DOMAIN_DRAFT_H
#define PAT_DOMAIN_DRAFT_H

#include "domain/cut.h"

/* The builder writes to `cuts`. There is a spare slot on either side for the enclosing cuts. */
typedef struct {
    pat_domain *domain; /* NULL if memory ran out */
    domain_cut *cuts;
} domain_draft;

/* The odd 8 bytes tell the arena that it need not align the memory for any type. */
#define DRAFT_HEADER (sizeof(pat_domain) + 2 * sizeof(domain_cut) + 8)

DOMAIN_INLINE domain_draft start_draft(pat_arena *arena, const pat_scalar_type *type,
                                       size_t capacity, bool null_allowed)
{
    pat_domain *domain = domain_allocate(arena, DRAFT_HEADER, capacity, sizeof(domain_cut));
    if (!domain)
        return (domain_draft){NULL, NULL};
    domain->type = type;
    domain->null_allowed = null_allowed;
    domain->status = PAT_OK;
    return (domain_draft){domain, (domain_cut *)(domain + 1) + 1};
}

/* Ends a draft that holds, up to `end`, the bounded cuts of a set or the values of a list. */
DOMAIN_INLINE const pat_domain *finish_cuts(domain_draft draft, domain_cut *end, bool inverted)
{
    draft.cuts[-1] = FIRST_CUT;
    *end = LAST_CUT;
    draft.domain->cuts = draft.cuts - 1;
    draft.domain->count = (size_t)(end - draft.cuts);
    draft.domain->inverted = inverted;
    return draft.domain;
}

/* Ends a draft that holds, up to `end`, ascending ranges that do not touch. */
DOMAIN_INLINE const pat_domain *finish_ranges(domain_draft draft, domain_cut *end,
                                              bool complemented)
{
    bool from_first = false;
    if (end != draft.cuts) {
        from_first = draft.cuts[0].side == CUT_FIRST;
        draft.cuts += from_first;
        end -= end[-1].side == CUT_LAST;
    }
    return finish_cuts(draft, end, from_first != complemented);
}

/* Gives back the room after `end`, if the arena has made nothing since the draft. */
DOMAIN_INLINE void trim_draft(pat_arena *arena, domain_draft draft, size_t capacity,
                              const domain_cut *end)
{
    pat_arena_shrink(arena, draft.domain, DRAFT_HEADER + capacity * sizeof *end,
                     DRAFT_HEADER + (size_t)(end - draft.cuts) * sizeof *end);
}

typedef struct {
    pat_tuple_domain tuple;
    tuple_column columns[];
} tuple_draft;

/* NULL if memory ran out. */
static inline tuple_draft *start_tuple(pat_arena *arena, const pat_scalar_type *key_type,
                                       size_t capacity)
{
    tuple_draft *draft = domain_allocate(arena, sizeof *draft, capacity, sizeof(tuple_column));
    if (draft)
        draft->tuple = (pat_tuple_domain){.key_type = key_type, .columns = draft->columns};
    return draft;
}

const pat_domain *pat_failed_domain(pat_status status);
const pat_tuple_domain *pat_failed_tuple_domain(pat_status status);

/* Keys come in order. A column that allows nothing does not end the work, so that a mistake in a
 * later one is still reported. */
DOMAIN_INLINE void add_tuple_column(tuple_draft *draft, const domain_cut *key,
                                    const pat_domain *domain)
{
    if (domain->count > 0 || domain->inverted != domain->null_allowed)
        draft->columns[draft->tuple.count++] = (tuple_column){*key, domain};
    else if (domain->status != PAT_OK)
        draft->tuple.status = domain->status;
    else if (!domain->inverted)
        draft->tuple.none = true;
}

static inline const pat_tuple_domain *finish_tuple(const tuple_draft *draft)
{
    if (!draft || draft->tuple.status != PAT_OK)
        return pat_failed_tuple_domain(draft ? draft->tuple.status : PAT_NO_MEMORY);
    if (draft->tuple.none)
        return pat_tuple_domain_none();
    return draft->tuple.count > 0 ? &draft->tuple : pat_tuple_domain_all();
}

/* Why two domains cannot be combined, or PAT_OK. */
DOMAIN_INLINE pat_status domain_pair_status(const pat_domain *left, const pat_domain *right)
{
    if (left->type == right->type && left->type)
        return PAT_OK;
    if (left->status != PAT_OK)
        return left->status;
    return right->status != PAT_OK ? right->status : PAT_TYPE_MISMATCH;
}

DOMAIN_INLINE bool domain_has_no_values(const pat_domain *domain)
{
    return domain->count == 0 && !domain->inverted;
}

DOMAIN_INLINE bool domain_has_all_values(const pat_domain *domain)
{
    return domain->count == 0 && domain->inverted;
}

/* No values, or all of them. */
const pat_domain *pat_trivial_domain(pat_arena *arena, const pat_scalar_type *type, bool all_values,
                                     bool null_allowed);

/* A domain that shares the cuts of another. */
const pat_domain *pat_domain_over_cuts(pat_arena *arena, const pat_domain *domain, bool inverted,
                                       bool null_allowed);

/* Each writes a pair of cuts, after checking what it was given. */
pat_status pat_store_point(pat_arena *arena, const pat_scalar_type *type, pat_scalar value,
                           domain_cut *pair);
pat_status pat_store_range(pat_arena *arena, const pat_scalar_type *type, const pat_range *range,
                           domain_cut *pair);

/* Ends a draft that holds `count` pairs of cuts in any order. For a list, the first cut of each
 * pair is a value. */
const pat_domain *pat_finish_unsorted(pat_arena *arena, domain_draft draft, size_t count,
                                      bool complemented);

/* Every operation is an intersection, of sets that may be complemented before and after. */
typedef struct {
    _Alignas(4) bool left; /* so that all three pass in one register, with one move */
    bool right;
    bool result;
} domain_flips;

/* The forms of the algebra for types with only equality. */
domain_cut *pat_drop_repeated_values(const pat_scalar_type *type, domain_cut *pairs, size_t count);
const pat_domain *pat_intersect_lists(pat_arena *arena, const pat_domain *left,
                                      const pat_domain *right, domain_flips flips,
                                      bool null_allowed);
bool pat_lists_overlap(const pat_domain *left, bool left_flipped, const pat_domain *right);
bool pat_list_names(const pat_domain *list, const domain_cut *value);

#endif
