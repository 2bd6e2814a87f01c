/* Checks single operations on domains and tuples, their edge cases and their errors. */
#include "domain/fixtures.h"
#include "support/suite.h"

#include <math.h>
#include <string.h>

#define LEAST "-9223372036854775808"
#define GREATEST "9223372036854775807"

static pat_arena *arena;

static void start(void)
{
    arena = pat_arena_new(NULL, 0);
}

static void stop(void)
{
    pat_arena_free(arena);
}

static const pat_domain *to_int(pat_arena *memory, const pat_domain *domain)
{
    return pat_domain_convert(memory, domain, &pat_scalar_type_int64);
}

static const pat_domain *to_double(pat_arena *memory, const pat_domain *domain)
{
    return pat_domain_convert(memory, domain, &pat_scalar_type_double);
}

static const pat_domain *to_three(pat_arena *memory, const pat_domain *domain)
{
    return pat_domain_compact(memory, domain, 3);
}

static const struct {
    const pat_domain *(*operation)(pat_arena *, const pat_domain *);
    const char *operand, *result;
} changes[] = {
    {pat_domain_tighten, "{NULL, (0, 3), 3, (7, 8), (9, 11)}", "{NULL, [1, 3], 10}"},
    {pat_domain_tighten, "{1, 2, 3, 5}", "{[1, 3], 5}"},
    {pat_domain_tighten, "{not 5}", "{(-inf, 4], [6, +inf)}"},
    {pat_domain_tighten, "{(-inf, 1], [2, +inf)}", "{all}"},
    {pat_domain_tighten, "{[" LEAST ", " GREATEST "]}", "{all}"},
    {pat_domain_tighten, "{(-inf, " LEAST "), (" GREATEST ", +inf)}", "{}"},
    {pat_domain_tighten, "{(-inf, " LEAST "], [" GREATEST ", +inf)}", "{" LEAST ", " GREATEST "}"},
    {pat_domain_tighten, "{not true}", "{false}"},
    {pat_domain_tighten, "{false, true}", "{all}"},
    {pat_domain_tighten, "{(false, true)}", "{}"},
    {pat_domain_tighten, "{(1.0, 2.0)}", "{(1.0, 2.0)}"},
    {to_int, "{NULL, (-2.5, -0.5), 0.5, [2.0, 4.0), (4.5, 1e300]}",
     "{NULL, [-2, -1], [2, 3], [5, +inf)}"},
    {to_int, "{not 2.5}", "{all}"},
    {to_int, "{[-0.5, 0.5]}", "{0}"},
    {to_int, "{-Infinity, (-1e300, -1e200), 9223372036854775808.0, Infinity}", "{}"},
    {to_int, "{[-Infinity, -9223372036854775808.0]}", "{" LEAST "}"},
    {to_int, "{(1, 2)}", "{(1, 2)}"},
    {to_double, "{NULL, (1, 2), 3}", "{NULL, (1.0, 2.0), 3.0}"},
    {to_double, "{9007199254740993}", "{}"},
    {to_double, "{not -9007199254740993}", "{all}"},
    {to_double, "{[9007199254740993, 9007199254740995]}",
     "{(9.007199254740992E15, 9.007199254740994E15]}"},
    {to_double, "{[" GREATEST ", +inf)}", "{(9.223372036854775E18, +inf)}"},
    {to_three, "{1, 2, 10, 11, 100, 102}", "{[1, 2], [10, 11], [100, 102]}"},
    {to_three, "{1, 3, 5, 7, 9, 11}", "{[1, 3], [5, 7], [9, 11]}"},
    {to_three, "{-Infinity, 0.1, 0.2, 50.0, 51.0}", "{-Infinity, [0.1, 0.2], [50.0, 51.0]}"},
    {to_three, "{NULL, 'a', 'b', 'c', 'd', 'e', 'f'}",
     "{NULL, ['a', 'b'], ['c', 'd'], ['e', 'f']}"},
};

START_TEST(changes_a_domain)
{
    const pat_domain *result =
        changes[_i].operation(arena, domain_from(arena, changes[_i].operand));
    ck_assert_str_eq(domain_text(arena, result), changes[_i].result);
}
END_TEST

START_TEST(builds_from_a_comparison)
{
    static const char *const results[] = {"{5}",         "{(-inf, 5), (5, +inf)}",
                                          "{(-inf, 5)}", "{(-inf, 5]}",
                                          "{(5, +inf)}", "{[5, +inf)}"};
    const pat_domain *domain = pat_domain_where(arena, (pat_comparison)_i, pat_scalar_int64(5));
    ck_assert_str_eq(domain_text(arena, domain), results[_i]);
}
END_TEST

static const pat_domain *range_of(pat_bound low_bound, int64_t low, pat_bound high_bound,
                                  int64_t high)
{
    const pat_range range = {{low_bound, pat_scalar_int64(low)},
                             {high_bound, pat_scalar_int64(high)}};
    return pat_domain_of_ranges(arena, &pat_scalar_type_int64, &range, 1);
}

START_TEST(refuses_what_has_no_meaning)
{
    const int64_t number = 1;
    const pat_scalar listed = pat_scalar_host(&equatable_type, &number, sizeof number);
    const pat_domain *const invalid[] = {
        range_of(PAT_EXACTLY, 2, PAT_EXACTLY, 1),
        range_of(PAT_EXACTLY, 1, PAT_BELOW, 1),
        range_of(PAT_BELOW, 1, PAT_EXACTLY, 2),
        range_of(PAT_EXACTLY, 1, PAT_ABOVE, 2),
        pat_domain_where(arena, PAT_LT, pat_scalar_double(NAN)),
        pat_domain_where(arena, PAT_NE, pat_scalar_null()),
        pat_domain_where(arena, PAT_GE, pat_scalar_null()),
        pat_domain_where(arena, PAT_LT, listed),
        pat_domain_where(arena, PAT_EQ, pat_scalar_host(&opaque_type, "x", 1)),
        pat_domain_span(arena, pat_domain_where(arena, PAT_EQ, listed)),
        pat_domain_compact(arena, domain_from(arena, "{1}"), 0),
        pat_domain_union_all(arena, NULL, 0),
        pat_domain_all(arena, NULL),
    };
    for (int i = 0; i < ROWS(invalid); i++)
        ck_assert_msg(pat_domain_status(invalid[i]) == PAT_INVALID, "row %d", i);
}
END_TEST

START_TEST(refuses_mixed_types)
{
    const pat_domain *integers = domain_from(arena, "{1}");
    const pat_domain *reals = domain_from(arena, "{1.0}");
    const pat_scalar text = pat_scalar_string(PAT_STRING("1"));
    const pat_domain *const mixed[] = {
        pat_domain_union(arena, integers, reals),
        pat_domain_intersect(arena, pat_domain_none(arena, &pat_scalar_type_bool), reals),
        pat_domain_union_all(arena, (const pat_domain *[]){integers, integers, reals}, 3),
        pat_domain_of_values(arena, &pat_scalar_type_int64, &text, 1),
        pat_domain_convert(arena, integers, &pat_scalar_type_string),
    };
    for (int i = 0; i < ROWS(mixed); i++)
        ck_assert_msg(pat_domain_status(mixed[i]) == PAT_TYPE_MISMATCH, "row %d", i);
    bool result = true;
    ck_assert(pat_domain_includes(integers, text, &result) == PAT_TYPE_MISMATCH && !result);
    ck_assert(pat_domain_contains(integers, reals, &result) == PAT_TYPE_MISMATCH);
    ck_assert(!pat_domain_equal(integers, reals));
    const pat_tuple_domain *one = tuple_from(arena, "a: {1}; b: {1}");
    const pat_tuple_domain *other = tuple_from(arena, "a: {2}; b: {'x'}");
    ck_assert(pat_tuple_domain_status(pat_tuple_domain_intersect(arena, one, other)) ==
              PAT_TYPE_MISMATCH);
    ck_assert(pat_tuple_domain_overlaps(one, other, &result) == PAT_TYPE_MISMATCH);
    other = pat_tuple_domain_of(arena, &(pat_column_domain){pat_scalar_int64(1), integers}, 1);
    ck_assert(pat_tuple_domain_contains(one, other, &result) == PAT_TYPE_MISMATCH);
}
END_TEST

START_TEST(hands_a_failure_on)
{
    const pat_domain *good = domain_from(arena, "{1}");
    const pat_domain *failed = domain_from(arena, "{");
    failed = pat_domain_subtract(arena, pat_domain_union(arena, good, failed), failed);
    failed = pat_domain_complement(arena, pat_domain_span(arena, to_three(arena, failed)));
    failed = pat_domain_copy(arena, pat_domain_tighten(arena, to_int(arena, failed)));
    ck_assert(pat_domain_status(failed) == PAT_SYNTAX_ERROR);
    pat_scalar value;
    bool result = true;
    ck_assert(!pat_domain_is_none(failed) && !pat_domain_is_all(failed));
    ck_assert(!pat_domain_equal(failed, failed) && !pat_domain_single_value(failed, &value));
    ck_assert(pat_domain_includes(failed, pat_scalar_null(), &result) == PAT_SYNTAX_ERROR);
    const pat_tuple_domain *tuple =
        pat_tuple_domain_of(arena, &(pat_column_domain){pat_scalar_int64(1), failed}, 1);
    tuple = pat_tuple_domain_intersect(arena, pat_tuple_domain_none(), tuple);
    tuple = pat_tuple_domain_fixed(arena, pat_tuple_domain_column_wise_union(arena, &tuple, 1));
    ck_assert(pat_tuple_domain_status(tuple) == PAT_SYNTAX_ERROR);
    ck_assert(!pat_tuple_domain_is_all(tuple) && !pat_tuple_domain_is_none(tuple));
}
END_TEST

static const struct {
    const char *domain;
    double value;
    bool included;
} special_doubles[] = {
    {"{0.0}", -0.0, true},          {"{(-0.0, 1.0)}", 0.0, false},
    {"{(5.0, +inf)}", NAN, true},   {"{[-Infinity, Infinity]}", NAN, false},
    {"{(-inf, 5.0)}", -NAN, false}, {"{(Infinity, +inf)}", -NAN, true},
};

START_TEST(places_zeros_and_nan)
{
    bool included = false;
    ck_assert(pat_domain_includes(domain_from(arena, special_doubles[_i].domain),
                                  pat_scalar_double(special_doubles[_i].value),
                                  &included) == PAT_OK);
    ck_assert(included == special_doubles[_i].included);
}
END_TEST

static const struct {
    const char *domain;
    pat_listing listing;
    size_t count;
    int64_t last;
} listings[] = {
    {"{NULL, 3, 1}", PAT_ALLOW_LIST, 2, 3}, {"{not 4, 2}", PAT_DENY_LIST, 2, 4},
    {"int {all}", PAT_DENY_LIST, 0, 0},     {"{1, [2, 3]}", PAT_NO_LIST, 0, 0},
    {"{[1, +inf)}", PAT_NO_LIST, 0, 0},
};

START_TEST(lists_its_values)
{
    const pat_domain *domain = domain_from(arena, listings[_i].domain);
    size_t count = 0;
    ck_assert(pat_domain_listing(domain, &count) == listings[_i].listing);
    ck_assert_uint_eq(count, listings[_i].count);
    pat_scalar value = pat_scalar_int64(0);
    ck_assert(pat_domain_listed_value(domain, count - 1, &value) == (count > 0));
    ck_assert_int_eq(value.as.integer, listings[_i].last);
}
END_TEST

START_TEST(uses_the_host_collation)
{
    const pat_domain *names =
        pat_domain_read(arena, &caseless_type, PAT_STRING("{'b', 'A', 'B', 'a'}"), NULL);
    ck_assert_str_eq(domain_text(arena, names), "{'A', 'b'}");
}
END_TEST

/* Drops c, and joins a and b. It reuses its buffer, as a host may. */
static pat_scalar rename_column(pat_scalar key, void *state)
{
    char *name = state;
    *name = key.as.bytes.data[0] <= 'b' ? 'z' : 'y';
    return key.as.bytes.data[0] == 'c' ? pat_scalar_null()
                                       : pat_scalar_string(pat_string_of(name, 1));
}

START_TEST(reshapes_a_tuple)
{
    const pat_tuple_domain *tuple =
        tuple_from(arena, "d: int {NULL}; b: {[3, 9]}; a: {[1, 5]}; c: {'x'}; e: int {NULL, all}");
    char name = 0;
    ck_assert_str_eq(tuple_text(arena, pat_tuple_domain_rename(arena, tuple, rename_column, &name)),
                     "y: {NULL}; z: {[3, 5]}");
    ck_assert_str_eq(tuple_text(arena, pat_tuple_domain_fixed(arena, tuple)),
                     "c: {'x'}; d: {NULL}");
    pat_column_domain column;
    ck_assert(pat_tuple_domain_column_count(tuple) == 4 &&
              pat_tuple_domain_column(tuple, 2, &column));
    ck_assert(column.domain == pat_tuple_domain_find(tuple, pat_scalar_string(PAT_STRING("c"))));
    ck_assert(!pat_tuple_domain_find(tuple, pat_scalar_string(PAT_STRING("e"))));
    ck_assert(!pat_tuple_domain_column(tuple, 4, &column));
}
END_TEST

static const struct {
    const char *left, *right, *both, *either;
    bool contains;
} tuple_pairs[] = {
    {"a: {1, 2}; c: {1}", "a: {2, 3}; b: {1}", "a: {2}; b: {1}; c: {1}", "a: {1, 2, 3}", false},
    {"a: {1, 2}", "a: {2}; b: {1}", "a: {2}; b: {1}", "a: {1, 2}", true},
    {"a: {NULL, 1}", "a: {not 1}", "none", "all", false},
    {"a: {1}", "none", "none", "a: {1}", true},
    {"none", "all", "none", "all", false},
    {"all", "a: {1}", "a: {1}", "all", true},
};

START_TEST(combines_tuples)
{
    const pat_tuple_domain *const pair[] = {tuple_from(arena, tuple_pairs[_i].left),
                                            tuple_from(arena, tuple_pairs[_i].right)};
    const pat_tuple_domain *both = pat_tuple_domain_intersect(arena, pair[0], pair[1]);
    ck_assert_str_eq(tuple_text(arena, both), tuple_pairs[_i].both);
    ck_assert_str_eq(tuple_text(arena, pat_tuple_domain_column_wise_union(arena, pair, 2)),
                     tuple_pairs[_i].either);
    bool contains = false;
    bool overlaps = false;
    ck_assert(pat_tuple_domain_contains(pair[0], pair[1], &contains) == PAT_OK);
    ck_assert(pat_tuple_domain_overlaps(pair[0], pair[1], &overlaps) == PAT_OK);
    ck_assert(contains == tuple_pairs[_i].contains && overlaps != pat_tuple_domain_is_none(both));
    ck_assert(pat_tuple_domain_equal(both, pair[1]) == contains);
    ck_assert((pat_tuple_domain_hash(both) == pat_tuple_domain_hash(pair[1])) == contains);
}
END_TEST

START_TEST(a_copy_outlives_its_arena)
{
    static const char text[] = "name: {['a', 'm')}; size: {NULL, 3}";
    pat_arena *first = pat_arena_new(NULL, 0);
    const pat_tuple_domain *copy = pat_tuple_domain_copy(arena, tuple_from(first, text));
    pat_arena_reset(first);
    ck_assert(
        !pat_tuple_domain_equal(copy, tuple_from(first, "same: {['b', 'n')}; wide: {NULL, 4}")));
    pat_arena_free(first);
    ck_assert_str_eq(tuple_text(arena, copy), text);
}
END_TEST

START_TEST(a_small_result_takes_little_memory)
{
    enum { COUNT = 100000 };
    pat_scalar *values = pat_arena_allocate(arena, COUNT * sizeof *values);
    for (int64_t i = 0; i < COUNT; i++)
        values[i] = pat_scalar_int64(i * 7919 % COUNT);
    const pat_domain *large = pat_domain_of_values(arena, &pat_scalar_type_int64, values, COUNT);
    pat_arena *small = pat_arena_new(NULL, 8192);
    const pat_domain *result =
        pat_domain_intersect(small, large, domain_from(arena, "{(500, 503]}"));
    ck_assert_str_eq(domain_text(arena, result), "{501, 502, 503}");
    pat_arena_free(small);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("domain operations");
    TCase *tests = tcase_create("operations");
    tcase_add_checked_fixture(tests, start, stop);
    tcase_add_loop_test(tests, changes_a_domain, 0, ROWS(changes));
    tcase_add_loop_test(tests, builds_from_a_comparison, PAT_EQ, PAT_GE + 1);
    tcase_add_test(tests, refuses_what_has_no_meaning);
    tcase_add_test(tests, refuses_mixed_types);
    tcase_add_test(tests, hands_a_failure_on);
    tcase_add_loop_test(tests, places_zeros_and_nan, 0, ROWS(special_doubles));
    tcase_add_loop_test(tests, lists_its_values, 0, ROWS(listings));
    tcase_add_test(tests, uses_the_host_collation);
    tcase_add_test(tests, reshapes_a_tuple);
    tcase_add_loop_test(tests, combines_tuples, 0, ROWS(tuple_pairs));
    tcase_add_test(tests, a_copy_outlives_its_arena);
    tcase_add_test(tests, a_small_result_takes_little_memory);
    suite_add_tcase(suite, tests);
    return suite;
}
