/* Makes, combines and compares tuple domains, whose columns are sorted by key. */
#include "domain/draft.h"

const pat_tuple_domain *pat_failed_tuple_domain(pat_status status)
{
    static const pat_tuple_domain failures[] = {
        {.status = PAT_NO_MEMORY}, {.status = PAT_SYNTAX_ERROR}, {.status = PAT_TYPE_MISMATCH},
        {.status = PAT_INVALID},   {.status = PAT_HOST_ERROR},
    };
    const pat_tuple_domain *failure = failures;
    while (failure->status != status && failure->status != PAT_HOST_ERROR)
        failure++;
    return failure;
}

const pat_tuple_domain *pat_tuple_domain_none(void)
{
    static const pat_tuple_domain none = {.none = true};
    return &none;
}

const pat_tuple_domain *pat_tuple_domain_all(void)
{
    static const pat_tuple_domain all = {.none = false};
    return &all;
}

/* Pairs each column's key with its index, and sorts the pairs. */
static pat_status sort_column_keys(pat_arena *arena, const pat_column_domain *columns, size_t count,
                                   domain_cut *pairs)
{
    const pat_scalar_type *key_type = columns[0].key.type;
    if (pat_domain_form_of(key_type) != PAT_FORM_RANGES)
        return PAT_INVALID;
    for (size_t i = 0; i < count; i++) {
        const pat_status status =
            pat_store_cut(arena, key_type, columns[i].key, CUT_AT, &pairs[2 * i]);
        if (status != PAT_OK)
            return status;
        pairs[2 * i + 1] = (domain_cut){.key = (int64_t)i};
    }
    return pat_sort_cut_pairs(arena, key_type, pairs, count) ? PAT_OK : PAT_NO_MEMORY;
}

/* Halves the work at each level, so that many conditions on one key take n log n. */
static const pat_domain *intersect_key_run(pat_arena *arena, const pat_column_domain *columns,
                                           const domain_cut *pairs, size_t count)
{
    if (count == 1)
        return columns[pairs[1].key].domain;
    const size_t half = count / 2;
    const pat_domain *first = intersect_key_run(arena, columns, pairs, half);
    return pat_domain_intersect(arena, first,
                                intersect_key_run(arena, columns, pairs + 2 * half, count - half));
}

const pat_tuple_domain *pat_tuple_domain_of(pat_arena *arena, const pat_column_domain *columns,
                                            size_t count)
{
    if (count == 0)
        return pat_tuple_domain_all();
    const pat_scalar_type *key_type = columns[0].key.type;
    tuple_draft *draft = start_tuple(arena, key_type, count);
    domain_cut *pairs = domain_allocate(arena, 0, count, 2 * sizeof *pairs);
    const pat_status status =
        draft && pairs ? sort_column_keys(arena, columns, count, pairs) : PAT_NO_MEMORY;
    if (status != PAT_OK)
        return pat_failed_tuple_domain(status);
    for (size_t start = 0, end = 1; start < count; start = end++) {
        const domain_cut *key = &pairs[2 * start];
        while (end < count && compare_cut_values(boxed_type(key_type), key, &pairs[2 * end]) == 0)
            end++;
        add_tuple_column(draft, key, intersect_key_run(arena, columns, key, end - start));
    }
    return finish_tuple(draft);
}

const pat_tuple_domain *pat_tuple_domain_copy(pat_arena *arena, const pat_tuple_domain *tuple)
{
    if (tuple->count == 0)
        return tuple;
    const pat_scalar_type *type = tuple->key_type;
    tuple_draft *draft = start_tuple(arena, type, tuple->count);
    for (size_t i = 0; draft && i < tuple->count; i++) {
        const tuple_column *column = &tuple->columns[i];
        domain_cut key;
        if (pat_store_cut(arena, type, pat_cut_value(type, &column->key), CUT_AT, &key) != PAT_OK)
            return pat_failed_tuple_domain(PAT_NO_MEMORY);
        add_tuple_column(draft, &key, pat_domain_copy(arena, column->domain));
    }
    return finish_tuple(draft);
}

static pat_status tuple_pair_status(const pat_tuple_domain *left, const pat_tuple_domain *right)
{
    if (left->status != PAT_OK)
        return left->status;
    if (left->key_type && right->key_type && left->key_type != right->key_type)
        return PAT_TYPE_MISMATCH;
    return right->status;
}

const pat_tuple_domain *pat_tuple_domain_intersect(pat_arena *arena, const pat_tuple_domain *left,
                                                   const pat_tuple_domain *right)
{
    const pat_status status = tuple_pair_status(left, right);
    if (status != PAT_OK)
        return pat_failed_tuple_domain(status);
    if (left->count == 0)
        return left->none ? left : right;
    if (right->count == 0)
        return right->none ? right : left;
    tuple_draft *draft = start_tuple(arena, left->key_type, left->count + right->count);
    if (!draft)
        return pat_failed_tuple_domain(PAT_NO_MEMORY);
    const pat_scalar_type *boxed = boxed_type(left->key_type);
    const tuple_column *one = left->columns;
    const tuple_column *other = right->columns;
    const tuple_column *const left_end = one + left->count;
    const tuple_column *const right_end = other + right->count;
    while (one != left_end && other != right_end) {
        const int order = compare_cut_values(boxed, &one->key, &other->key);
        if (order != 0) {
            draft->columns[draft->tuple.count++] = order < 0 ? *one++ : *other++;
            continue;
        }
        add_tuple_column(draft, &one->key, pat_domain_intersect(arena, one->domain, other->domain));
        one++;
        other++;
    }
    while (one != left_end || other != right_end)
        draft->columns[draft->tuple.count++] = one != left_end ? *one++ : *other++;
    return finish_tuple(draft);
}

static const pat_domain *domain_of_key_cut(const pat_tuple_domain *tuple, const domain_cut *key)
{
    for (size_t low = 0, high = tuple->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        const int order =
            compare_cut_values(boxed_type(tuple->key_type), &tuple->columns[middle].key, key);
        if (order == 0)
            return tuple->columns[middle].domain;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

const pat_domain *pat_tuple_domain_find(const pat_tuple_domain *tuple, pat_scalar key)
{
    if (!key.type || key.type != tuple->key_type)
        return NULL;
    domain_box box;
    const domain_cut probe = probe_cut(&key, CUT_AT, &box);
    return domain_of_key_cut(tuple, &probe);
}

/* Gathers the domain of `key` in each tuple that is not none. 0 if one leaves the column free. */
static size_t gather_key_domains(const pat_tuple_domain *const *tuples, size_t count,
                                 const domain_cut *key, const pat_domain **domains)
{
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        if (tuples[i]->none)
            continue;
        domains[found] = domain_of_key_cut(tuples[i], key);
        if (!domains[found++])
            return 0;
    }
    return found;
}

const pat_tuple_domain *pat_tuple_domain_column_wise_union(pat_arena *arena,
                                                           const pat_tuple_domain *const *tuples,
                                                           size_t count)
{
    const pat_tuple_domain *narrowest = pat_tuple_domain_none();
    for (size_t i = 0; i < count; i++) {
        const pat_status status = tuple_pair_status(narrowest, tuples[i]);
        if (status != PAT_OK)
            return pat_failed_tuple_domain(status);
        if (!tuples[i]->none && (narrowest->none || tuples[i]->count < narrowest->count))
            narrowest = tuples[i];
    }
    if (narrowest->count == 0)
        return narrowest;
    tuple_draft *draft = start_tuple(arena, narrowest->key_type, narrowest->count);
    const pat_domain **domains = domain_allocate(arena, 0, count, sizeof(const pat_domain *));
    if (!draft || !domains)
        return pat_failed_tuple_domain(PAT_NO_MEMORY);
    for (size_t i = 0; i < narrowest->count; i++) {
        const domain_cut *key = &narrowest->columns[i].key;
        const size_t found = gather_key_domains(tuples, count, key, domains);
        if (found > 0)
            add_tuple_column(draft, key, pat_domain_union_all(arena, domains, found));
    }
    return finish_tuple(draft);
}

const pat_tuple_domain *pat_tuple_domain_rename(pat_arena *arena, const pat_tuple_domain *tuple,
                                                pat_scalar (*rename)(pat_scalar key, void *state),
                                                void *state)
{
    if (tuple->count == 0)
        return tuple;
    pat_column_domain *columns = domain_allocate(arena, 0, tuple->count, sizeof *columns);
    if (!columns)
        return pat_failed_tuple_domain(PAT_NO_MEMORY);
    size_t kept = 0;
    for (size_t i = 0; i < tuple->count; i++) {
        const tuple_column *column = &tuple->columns[i];
        const pat_scalar key = rename(pat_cut_value(tuple->key_type, &column->key), state);
        if (!key.type)
            continue;
        /* The callback may reuse one buffer for every key. */
        domain_cut copy;
        const pat_status status = pat_store_cut(arena, key.type, key, CUT_AT, &copy);
        if (status != PAT_OK)
            return pat_failed_tuple_domain(status);
        columns[kept++] = (pat_column_domain){pat_cut_value(key.type, &copy), column->domain};
    }
    return pat_tuple_domain_of(arena, columns, kept);
}

const pat_tuple_domain *pat_tuple_domain_fixed(pat_arena *arena, const pat_tuple_domain *tuple)
{
    if (tuple->count == 0)
        return tuple;
    tuple_draft *draft = start_tuple(arena, tuple->key_type, tuple->count);
    for (size_t i = 0; draft && i < tuple->count; i++) {
        const tuple_column *column = &tuple->columns[i];
        pat_scalar value;
        if (domain_has_no_values(column->domain) || pat_domain_single_value(column->domain, &value))
            add_tuple_column(draft, &column->key, column->domain);
    }
    return finish_tuple(draft);
}

typedef pat_status (*domain_relation)(const pat_domain *left, const pat_domain *right, bool *holds);

/* Whether `relation` holds in each column of `left`. It is `if_free` in one that `right` lacks. */
static pat_status relate_tuples(const pat_tuple_domain *left, const pat_tuple_domain *right,
                                domain_relation relation, bool if_free, bool *result)
{
    pat_status status = tuple_pair_status(left, right);
    bool all_hold = true;
    for (size_t i = 0; i < left->count && status == PAT_OK; i++) {
        const pat_domain *other = domain_of_key_cut(right, &left->columns[i].key);
        bool holds = if_free;
        if (other)
            status = relation(left->columns[i].domain, other, &holds);
        all_hold &= holds;
    }
    *result = status == PAT_OK && all_hold;
    return status;
}

pat_status pat_tuple_domain_contains(const pat_tuple_domain *outer, const pat_tuple_domain *inner,
                                     bool *result)
{
    const pat_status status = relate_tuples(outer, inner, pat_domain_contains, false, result);
    if (status == PAT_OK && (outer->none || inner->none))
        *result = inner->none;
    return status;
}

pat_status pat_tuple_domain_overlaps(const pat_tuple_domain *left, const pat_tuple_domain *right,
                                     bool *result)
{
    const pat_status status = relate_tuples(left, right, pat_domain_overlaps, true, result);
    *result = *result && !left->none && !right->none;
    return status;
}

bool pat_tuple_domain_equal(const pat_tuple_domain *left, const pat_tuple_domain *right)
{
    if (tuple_pair_status(left, right) != PAT_OK || left->none != right->none ||
        left->count != right->count)
        return false;
    for (size_t i = 0; i < left->count; i++) {
        const tuple_column *one = &left->columns[i];
        const tuple_column *other = &right->columns[i];
        if (compare_cut_values(boxed_type(left->key_type), &one->key, &other->key) != 0 ||
            !pat_domain_equal(one->domain, other->domain))
            return false;
    }
    return true;
}

uint64_t pat_tuple_domain_hash(const pat_tuple_domain *tuple)
{
    uint64_t hash = tuple->none;
    for (size_t i = 0; i < tuple->count; i++) {
        hash = pat_hash_cut(hash, tuple->key_type, &tuple->columns[i].key);
        hash = pat_hash_mix(hash, pat_domain_hash(tuple->columns[i].domain));
    }
    return hash;
}

pat_status pat_tuple_domain_status(const pat_tuple_domain *tuple)
{
    return tuple->status;
}

bool pat_tuple_domain_is_none(const pat_tuple_domain *tuple)
{
    return tuple->none;
}

bool pat_tuple_domain_is_all(const pat_tuple_domain *tuple)
{
    return tuple->status == PAT_OK && !tuple->none && tuple->count == 0;
}

size_t pat_tuple_domain_column_count(const pat_tuple_domain *tuple)
{
    return tuple->count;
}

bool pat_tuple_domain_column(const pat_tuple_domain *tuple, size_t index, pat_column_domain *column)
{
    if (index >= tuple->count)
        return false;
    const tuple_column *found = &tuple->columns[index];
    *column = (pat_column_domain){pat_cut_value(tuple->key_type, &found->key), found->domain};
    return true;
}
