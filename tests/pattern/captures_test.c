/* Captures, chains of matches, rules, and the errors of the run-time Pattern API. */
#include "samples.h"

#include <stdio.h>

static pat_match match_of(const pat_pattern *pattern, const plans_rel *const *node)
{
    return pat_pattern_match(context, pattern, (const void *)node, NULL);
}

START_TEST(captures_are_read_by_key)
{
    const plans_rel *root = plan("limit(project(scan(\"t\")), 7)");
    const pat_pattern *both[] = {
        with(limit_over_project(), "count", as(any(&pat_int_type), &COUNT)), compiled()};
    for (int i = 0; i < ROWS(both); i++) {
        const pat_match match = match_of(both[i], &root);
        const plans_rel *child = NULL;
        int64_t count = 0;
        ck_assert(pat_match_capture(context, match, &CHILD, (void *)&child));
        ck_assert(pat_match_capture(context, match, &COUNT, &count));
        ck_assert_ptr_eq(child, plans_as_limit(root)->source);
        ck_assert_int_eq(count, 7);
    }
}
END_TEST

START_TEST(a_capture_that_is_not_there_is_an_error)
{
    const plans_rel *root = plan("limit(project(scan(\"t\")), 7)");
    const pat_match match = match_of(limit_over_project(), &root);
    int64_t count = -1;
    ck_assert(!pat_match_capture(context, match, &COUNT, &count));
    expect_error(PAT_INVALID, "the pattern has no capture `COUNT`");
    ck_assert(!pat_match_capture(context, match, &(pat_capture){"CHILD", &pat_int_type}, &count));
    expect_error(PAT_TYPE_MISMATCH, "the capture `CHILD` is `rel`, not `int`");
    ck_assert(!pat_match_capture(context, match_of(of_kind("scan"), &root), &COUNT, &count));
    expect_error(PAT_INVALID, "an empty match has no capture `COUNT`");
    ck_assert_int_eq(count, -1);
}
END_TEST

START_TEST(a_match_goes_on_from_an_earlier_one)
{
    const plans_rel *root = plan("limit(project(scan(\"t\")), 7)");
    const plans_rel *same = plan("project(scan(\"t\"))");
    const plans_rel *other = plan("project(scan(\"u\"))");
    const pat_pattern *child = as(of_kind("project"), &CHILD);
    const pat_pattern *counted = with(of_kind("limit"), "count", as(any(&pat_int_type), &COUNT));
    const pat_match first = match_of(limit_over_project(), &root);
    const pat_match second = pat_match_then(context, first, counted, NULL);
    const plans_rel *captured = NULL;
    int64_t count = 0;
    ck_assert(pat_match_capture(context, second, &COUNT, &count) && count == 7);
    ck_assert(pat_match_capture(context, second, &CHILD, (void *)&captured) && captured);
    ck_assert(pat_match_then(context, first, child, (const void *)&same).present);
    ck_assert(!pat_pattern_match(context, child, (const void *)&other, first.captures).present);
    ck_assert(
        !pat_match_then(context, match_of(child, &root), counted, (const void *)&root).present);
    ck_assert(!pat_match_then(context, first, number(7), NULL).present);
    expect_error(PAT_TYPE_MISMATCH, "the match is of `rel`, but the pattern is for `int`");
}
END_TEST

START_TEST(steps_stop_at_the_first_that_fails)
{
    int calls = 0;
    const pat_predicate counted = {"is_even", &pat_int_type, test_even, &calls};
    const pat_pattern *once = pat_pattern_matching(context, any(&pat_int_type), &counted);
    const pat_pattern *twice = pat_pattern_matching(context, once, &counted);
    ck_assert(!pat_pattern_matches(context, twice, &(int64_t){1}) && calls == 1);
    ck_assert(pat_pattern_matches(context, twice, &(int64_t){2}) && calls == 3);
}
END_TEST

START_TEST(a_miss_allocates_nothing)
{
    const plans_rel *root = plan("limit(project(scan(\"t\")), 7)");
    const pat_pattern *late_miss = with(limit_over_project(), "count", number(8));
    const size_t size = pat_arena_size(arena);
    size_t hits = 0;
    for (int i = 0; i < 100000; i++)
        hits += match_of(late_miss, &root).present;
    ck_assert_uint_eq(hits, 0);
    ck_assert_uint_eq(pat_arena_size(arena), size);
}
END_TEST

START_TEST(the_deepest_pattern_keeps_every_capture)
{
    enum { LEVELS = (PAT_PATTERN_MAX_STEPS - 1) / 3 };
    static char names[LEVELS][16];
    const plans_rel *root = plan("scan(\"t\")");
    const plans_rel *levels[LEVELS];
    const pat_pattern *pattern = of_kind("scan");
    for (int i = 0; i < LEVELS; i++) {
        snprintf(names[i], sizeof names[i], "P%d", i);
        pattern = with(as(of_kind("project"), &(pat_capture){names[i], &plans_rel_type}), "source",
                       pattern);
        levels[i] = root = plans_new_project(context, root);
    }
    const pat_match match = match_of(pattern, &root);
    for (int i = 0; i < LEVELS; i++) {
        const plans_rel *captured = NULL;
        pat_match_capture(context, match, &(pat_capture){names[i], &plans_rel_type},
                          (void *)&captured);
        ck_assert_ptr_eq(captured, levels[i]);
    }
    ck_assert_ptr_nonnull(pat_pattern_to_text(context, pattern));
    ck_assert_ptr_null(as(pattern, &CHILD));
    expect_error(PAT_INVALID, "a pattern has more than 1000 steps");
}
END_TEST

START_TEST(mistakes_are_found_while_building)
{
    ck_assert_ptr_null(as(with(of_kind("limt"), "source", of_kind("scan")), &CHILD));
    expect_error(PAT_INVALID, "`rel` has no kind `limt`");
    ck_assert_ptr_null(with(of_kind("scan"), "source", of_kind("scan")));
    expect_error(PAT_INVALID, "`scan` has no field `source`");
    ck_assert_ptr_null(with(any(&plans_rel_type), "input", of_kind("scan")));
    expect_error(PAT_INVALID, "`rel` has no field `input`");
    ck_assert_ptr_null(with(of_kind("limit"), "count", of_kind("scan")));
    expect_error(PAT_TYPE_MISMATCH, "`count` is for `int`, but the pattern is for `rel`");
    ck_assert_ptr_null(with(number(1), "count", number(1)));
    expect_error(PAT_TYPE_MISMATCH, "`int` is not a tree, so it has no field `count`");
    ck_assert_ptr_null(as(number(1), &CHILD));
    expect_error(PAT_TYPE_MISMATCH, "`CHILD` is for `rel`, but the pattern is for `int`");
    ck_assert_ptr_null(pat_pattern_matching(context, of_kind("scan"), &is_even));
    expect_error(PAT_TYPE_MISMATCH, "`is_even` is for `int`");
    ck_assert_ptr_null(pat_pattern_with_property(context, of_kind("scan"), &rows, of_kind("scan")));
    expect_error(PAT_TYPE_MISMATCH, "`rows` is for `int`");
    ck_assert(!pat_pattern_matches(context, NULL, &(int64_t){1}));
    expect_error(PAT_INVALID, "a pattern is NULL");
}
END_TEST

static bool fail_and_agree(pat_context *in, const void *value, void *state)
{
    (void)value;
    (void)state;
    return !pat_context_fail(in, PAT_HOST_ERROR, "the catalog is gone");
}

static bool refuse_text(const char *bytes, size_t length, void *state)
{
    (void)state;
    (void)bytes;
    return length == 0;
}

START_TEST(errors_of_the_host_end_the_call)
{
    const pat_predicate failing = {"failing", &pat_int_type, fail_and_agree, NULL};
    const pat_pattern *pattern = pat_pattern_matching(context, number(1), &failing);
    ck_assert(!pat_pattern_match(context, pattern, &(int64_t){1}, NULL).present);
    expect_error(PAT_HOST_ERROR, "the catalog is gone");
    ck_assert_int_eq(
        pat_pattern_print(context, limit_over_project(), (pat_writer){refuse_text, NULL}),
        PAT_HOST_ERROR);
}
END_TEST

static void count_key(const pat_capture *key, void *count);
static void count_inner_keys(const char *property, const pat_pattern *inner, void *count);
static const pat_pattern_visitor key_counter = {.with = count_inner_keys, .as = count_key};

static void count_key(const pat_capture *key, void *count)
{
    *(int *)count += key->type == &plans_rel_type;
}

static void count_inner_keys(const char *property, const pat_pattern *inner, void *count)
{
    ck_assert_str_eq(property, "source");
    pat_pattern_visit(inner, &key_counter, count);
}

START_TEST(a_visitor_needs_only_its_own_callbacks)
{
    int count = 0;
    pat_pattern_visit(as(limit_over_project(), &(pat_capture){"TOP", &plans_rel_type}),
                      &key_counter, &count);
    ck_assert_int_eq(count, 2);
}
END_TEST

static const pat_node *push_limit(pat_context *in, const pat_node *node,
                                  const pat_captures *captures, void *state)
{
    const int64_t count = plans_as_limit((const plans_rel *)node)->count;
    const plans_rel *child = NULL;
    if (count == *(const int64_t *)state || !pat_captures_get(in, captures, &CHILD, (void *)&child))
        return NULL;
    return (const pat_node *)plans_new_project(
        in, plans_new_limit(in, plans_as_project(child)->source, count));
}

static const char *rewritten(const pat_ruleset *base, const char *text)
{
    int64_t declined = 0;
    const pat_pattern_rule rule = {"push_limit", limit_over_project(), push_limit, &declined};
    const pat_ruleset *rules = pat_pattern_ruleset(context, base, &rule, 1, PAT_HOST_RULES_LAST);
    const pat_node *result = NULL;
    pat_rewrite(context, rules, &plans_rel_type, (const pat_node *)plan(text), &result);
    return text_of(&plans_rel_type, result);
}

START_TEST(a_rule_runs_beside_generated_ones)
{
    const char *nested = "limit(project(limit(values([]), 5)), 3)";
    ck_assert_str_eq(rewritten(&plans_simplify_ruleset, nested), "project(limit(values([]), 3))");
    ck_assert_str_eq(rewritten(NULL, nested), "project(limit(limit(values([]), 5), 3))");
    ck_assert_str_eq(rewritten(NULL, "limit(project(values([])), 0)"),
                     "limit(project(values([])), 0)");
    const pat_pattern_rule misfit = {"misfit", number(1), push_limit, NULL};
    ck_assert_ptr_null(pat_pattern_ruleset(context, NULL, &misfit, 1, PAT_HOST_RULES_FIRST));
    expect_error(PAT_TYPE_MISMATCH,
                 "the pattern of rule `misfit` is for `int`, which is not a tree");
}
END_TEST

/* Builds, prints, matches and rewrites, in an arena of at most `limit` bytes. */
static pat_status work_within(size_t limit, const plans_rel *root)
{
    close_context();
    arena = pat_arena_new(NULL, limit);
    context = arena ? pat_context_new(arena, NULL) : NULL;
    if (!context)
        return PAT_NO_MEMORY;
    const pat_pattern *pattern = compiled();
    for (int i = 0; i < 40; i++)
        pattern = with(pattern, "count", as(number(7), &COUNT));
    const char *text = pat_pattern_to_text(context, pattern);
    const pat_pattern_rule rule = {"rule", pattern, push_limit, NULL};
    const pat_ruleset *rules = pat_pattern_ruleset(context, NULL, &rule, 1, PAT_HOST_RULES_LAST);
    const bool present = match_of(pattern, &root).present;
    ck_assert_int_eq(text && rules && present, pat_context_status(context) == PAT_OK);
    return pat_context_status(context);
}

START_TEST(running_out_of_memory_is_an_error)
{
    const plans_rel *root = plan("limit(project(scan(\"t\")), 7)");
    pat_arena *of_root = arena;
    pat_context_free(context);
    open_context();
    size_t limit = 64;
    for (pat_status status; (status = work_within(limit, root)) != PAT_OK; limit += 64)
        ck_assert_int_eq(status, PAT_NO_MEMORY);
    ck_assert_uint_gt(limit, 10000);
    pat_arena_free(of_root);
}
END_TEST

Suite *test_suite(void)
{
    return suite_in_context(
        "captures",
        (const TTest *[]){captures_are_read_by_key, a_capture_that_is_not_there_is_an_error,
                          a_match_goes_on_from_an_earlier_one, steps_stop_at_the_first_that_fails,
                          a_miss_allocates_nothing, the_deepest_pattern_keeps_every_capture,
                          mistakes_are_found_while_building, errors_of_the_host_end_the_call,
                          a_visitor_needs_only_its_own_callbacks, a_rule_runs_beside_generated_ones,
                          running_out_of_memory_is_an_error, NULL},
        NULL);
}
