/* An error is no failure: it ends the whole call, and `!`, `is`, later cases and `memo` never see
 * it. No `test` declaration can say so. */
#include "stops.h"
#include "support/suite.h"

#include <string.h>

enum { FAILS = 0, SUCCEEDS = 1, ERRS = 13 };

static pat_arena *arena;
static pat_context *context;
static int calls;

bool stops_risky(pat_context *caller, int64_t n, int64_t *result)
{
    calls++;
    *result = n;
    return n == ERRS ? pat_context_fail(caller, PAT_HOST_ERROR, "unlucky") : n != FAILS;
}

static void set_up(void)
{
    arena = pat_arena_new(NULL, 0);
    context = pat_context_new(arena, NULL);
    calls = 0;
}

static void tear_down(void)
{
    pat_context_free(context);
    pat_arena_free(arena);
}

static const struct {
    const char *name;
    bool (*call)(pat_context *, int64_t, bool *);
    bool after_failure;
    int calls_until_error;
} places[] = {
    {"under `!`", stops_under_not, true, 1},
    {"under `is`", stops_under_is, false, 1},
    {"before another case", stops_with_fallback, false, 1},
    {"in a comprehension", stops_in_comprehension, false, 2},
    {"in `replacing`", stops_in_search, false, 1},
    {"in a memo function", stops_asked_twice, false, 1},
};

START_TEST(failure_is_caught)
{
    bool result = false;
    ck_assert_msg(places[_i].call(context, FAILS, &result), "%s", places[_i].name);
    ck_assert_msg(result == places[_i].after_failure, "%s", places[_i].name);
    ck_assert_msg(places[_i].call(context, SUCCEEDS, &result), "%s", places[_i].name);
    ck_assert_msg(result != places[_i].after_failure, "%s", places[_i].name);
}
END_TEST

START_TEST(error_ends_the_call)
{
    bool result = false;
    ck_assert_msg(!places[_i].call(context, ERRS, &result), "%s", places[_i].name);
    ck_assert_int_eq(pat_context_status(context), PAT_HOST_ERROR);
    ck_assert_msg(calls == places[_i].calls_until_error, "%s: %d calls", places[_i].name, calls);
}
END_TEST

START_TEST(memo_keeps_a_failure)
{
    bool result = true;
    ck_assert(stops_asked_twice(context, FAILS, &result));
    ck_assert_int_eq(calls, 1);
}
END_TEST

START_TEST(memo_does_not_keep_an_error)
{
    bool result = false;
    ck_assert(!stops_asked_twice(context, ERRS, &result));
    pat_context_clear_error(context);
    ck_assert(!stops_asked_twice(context, ERRS, &result));
    ck_assert_int_eq(pat_context_status(context), PAT_HOST_ERROR);
    ck_assert_int_eq(calls, 2);
}
END_TEST

START_TEST(deep_recursion_is_an_error)
{
    bool result = false;
    ck_assert(stops_too_deep(context, 100, &result));
    ck_assert(!stops_too_deep(context, 100000000, &result));
    ck_assert_int_eq(pat_context_status(context), PAT_TOO_DEEP);
}
END_TEST

START_TEST(deep_recursion_through_a_memo_is_an_error)
{
    bool result = false;
    ck_assert(stops_too_deep_by_memo(context, 100, &result));
    ck_assert(!stops_too_deep_by_memo(context, 100000000, &result));
    ck_assert_int_eq(pat_context_status(context), PAT_TOO_DEEP);
}
END_TEST

START_TEST(endless_tail_call_is_an_error)
{
    bool result = false;
    pat_context_set_budget(context, 100000, 0);
    ck_assert(!stops_endless(context, 1, &result));
    ck_assert_int_eq(pat_context_status(context), PAT_STEP_LIMIT);
}
END_TEST

START_TEST(error_in_a_guard_ends_the_rewrite)
{
    const stops_expr *root = stops_new_negate(context, stops_new_number(context, ERRS));
    const stops_expr *result = NULL;
    ck_assert_int_eq(stops_guarded(context, root, &result), PAT_HOST_ERROR);
    ck_assert_ptr_eq(result, root);
}
END_TEST

START_TEST(loop_names_its_rule)
{
    const stops_expr *root =
        stops_new_pair(context, stops_new_number(context, 1), stops_new_number(context, 2));
    const stops_expr *result = NULL;
    ck_assert_int_eq(stops_looping(context, root, &result), PAT_STEP_LIMIT);
    ck_assert_ptr_nonnull(strstr(pat_context_message(context), "flip"));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("errors and failures");
    TCase *tests = tcase_create("errors and failures");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, failure_is_caught, 0, sizeof places / sizeof places[0]);
    tcase_add_loop_test(tests, error_ends_the_call, 0, sizeof places / sizeof places[0]);
    tcase_add_test(tests, memo_keeps_a_failure);
    tcase_add_test(tests, memo_does_not_keep_an_error);
    tcase_add_test(tests, deep_recursion_is_an_error);
    tcase_add_test(tests, deep_recursion_through_a_memo_is_an_error);
    tcase_add_test(tests, endless_tail_call_is_an_error);
    tcase_add_test(tests, error_in_a_guard_ends_the_rewrite);
    tcase_add_test(tests, loop_names_its_rule);
    suite_add_tcase(suite, tests);
    return suite;
}
