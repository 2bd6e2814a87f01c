/* Runs every allocating operation out of memory at each place in turn. Each run must give
 * PAT_NO_MEMORY or the right result, and give back all that it took. */
#include "domain/fixtures.h"
#include "support/suite.h"

#include <stdlib.h>

static size_t live_bytes;

static void *allocate_counted(size_t size, void *state)
{
    (void)state;
    live_bytes += size;
    return malloc(size);
}

static void release_counted(void *memory, size_t size, void *state)
{
    (void)state;
    live_bytes -= size;
    free(memory);
}

static const pat_tuple_domain *as_tuple(pat_arena *arena, const pat_domain *domain)
{
    return pat_tuple_domain_of(arena, &(pat_column_domain){pat_scalar_int64(1), domain}, 1);
}

static const pat_tuple_domain *work_on_numbers(pat_arena *arena)
{
    pat_scalar values[20];
    for (int64_t i = 0; i < ROWS(values); i++)
        values[i] = pat_scalar_int64(100 - 3 * i);
    const pat_domain *many =
        pat_domain_of_values(arena, &pat_scalar_type_int64, values, ROWS(values));
    const pat_domain *few =
        pat_domain_intersect(arena, many, pat_domain_where(arena, PAT_GT, values[5]));
    const pat_domain *const parts[] = {
        pat_domain_compact(arena, few, 2), pat_domain_span(arena, domain_from(arena, "{1, 3}")),
        pat_domain_subtract(arena, pat_domain_all(arena, &pat_scalar_type_int64),
                            pat_domain_union(arena, few, domain_from(arena, "{(-9, +inf)}")))};
    const pat_domain *all = pat_domain_tighten(arena, pat_domain_union_all(arena, parts, 3));
    return as_tuple(arena, pat_domain_convert(arena, all, &pat_scalar_type_double));
}

static const pat_tuple_domain *work_on_lists(pat_arena *arena)
{
    const pat_domain *const parts[] = {
        pat_domain_read(arena, &equatable_type, PAT_STRING("{1, 2}"), NULL),
        pat_domain_read(arena, &equatable_type, PAT_STRING("{not 2, 3}"), NULL),
        pat_domain_none(arena, &equatable_type)};
    return as_tuple(arena, pat_domain_complement(arena, pat_domain_union_all(arena, parts, 3)));
}

static pat_scalar same_key(pat_scalar key, void *state)
{
    (void)state;
    return key;
}

static const pat_tuple_domain *work_on_tuples(pat_arena *arena)
{
    const pat_tuple_domain *pair[] = {tuple_from(arena, "b: {'it''s', 'x'}; a: {1}; a: {[0, 5]}"),
                                      tuple_from(arena, "b: {('a', 'j')}; c: {2}")};
    pair[1] = pat_tuple_domain_fixed(arena, pat_tuple_domain_intersect(arena, pair[0], pair[1]));
    const pat_tuple_domain *either = pat_tuple_domain_column_wise_union(arena, pair, 2);
    return pat_tuple_domain_copy(arena, pat_tuple_domain_rename(arena, either, same_key, NULL));
}

static const struct {
    const pat_tuple_domain *(*work)(pat_arena *arena);
    const char *result;
} jobs[] = {
    {work_on_numbers, "1: {NULL, (-inf, -9.0], [1.0, 3.0], [88.0, 94.0], [97.0, 100.0]}"},
    {work_on_lists, "1: {NULL, 3}"},
    {work_on_tuples, "a: {1}; b: {'it''s', 'x'}"},
};

/* Raising the limit a word at a time moves the refusal through every allocation. */
START_TEST(survives_each_refusal)
{
    const pat_allocator counted = {allocate_counted, release_counted, NULL};
    pat_arena *roomy = pat_arena_new(NULL, 0);
    size_t refusals = 0;
    for (size_t limit = 128, successes = 0; successes < 200; limit += 8) {
        pat_arena *arena = pat_arena_new(&counted, limit);
        const pat_tuple_domain *result = jobs[_i].work(arena);
        if (pat_tuple_domain_status(result) == PAT_NO_MEMORY) {
            refusals++;
        } else {
            ck_assert_str_eq(tuple_text(roomy, result), jobs[_i].result);
            successes++;
        }
        pat_arena_free(arena);
        ck_assert_uint_eq(live_bytes, 0);
    }
    ck_assert_uint_gt(refusals, 100);
    pat_arena_free(roomy);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("domain memory");
    TCase *tests = tcase_create("memory");
    tcase_add_loop_test(tests, survives_each_refusal, 0, ROWS(jobs));
    suite_add_tcase(suite, tests);
    return suite;
}
