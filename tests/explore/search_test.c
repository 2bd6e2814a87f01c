/* pat_explore as a host uses it, with an interpreter for its oracle. */
#include "explored-why.h"
#include "explored.h"

#include "support/in_context.h"

#define COUNT_OF(array) (int)(sizeof(array) / sizeof((array)[0]))

typedef struct environment {
    pat_string name;
    uint64_t value;
    const struct environment *outer;
} environment;

static uint64_t evaluate(const explored_expr *node, const environment *scope);

static uint64_t evaluate_total(const explored_total *total, const environment *scope)
{
    uint64_t sum = total->start.present ? (uint64_t)total->start.value : 0;
    for (size_t i = 0; i < total->terms.count; i++) {
        const explored_times *term = explored_as_times(total->terms.items[i]);
        sum += evaluate(term->operand, scope) * (uint64_t)term->count;
    }
    return sum;
}

/* A variable that is not bound is 5. */
static uint64_t evaluate(const explored_expr *node, const environment *scope)
{
    switch (node->kind) {
    case EXPLORED_NUMBER:
        return (uint64_t)explored_as_number(node)->value;
    case EXPLORED_VAR:
        while (scope && !pat_same_string(scope->name, explored_as_var(node)->name))
            scope = scope->outer;
        return scope ? scope->value : 5;
    case EXPLORED_BIND: {
        const explored_bind *bind = explored_as_bind(node);
        return evaluate(bind->body,
                        &(environment){bind->name, evaluate(bind->value, scope), scope});
    }
    case EXPLORED_ADD:
        return evaluate(explored_as_add(node)->left, scope) +
               evaluate(explored_as_add(node)->right, scope);
    case EXPLORED_SUB:
        return evaluate(explored_as_sub(node)->left, scope) -
               evaluate(explored_as_sub(node)->right, scope);
    case EXPLORED_HALF:
        return (evaluate(explored_as_half(node)->operand, scope) +
                (explored_as_half(node)->rounding == EXPLORED_UP)) /
               2;
    case EXPLORED_SCALE:
        return evaluate(explored_as_scale(node)->operand, scope) *
               (uint64_t)(int64_t)explored_as_scale(node)->factor;
    default:
        return evaluate_total(explored_as_total(node), scope);
    }
}

static pat_verdict compare_values(pat_context *unused, const pat_node *before,
                                  const pat_node *after, const char **reason, void *state)
{
    (void)unused;
    (void)state;
    *reason = "The values\ndiffer.";
    return evaluate((const explored_expr *)before, NULL) ==
                   evaluate((const explored_expr *)after, NULL)
               ? PAT_VERDICT_SAME
               : PAT_VERDICT_DIFFERENT;
}

static const pat_explore_host interpreter = {&explored_expr_type, .compare = compare_values};

static pat_explore_options options_for(const pat_ruleset *rules, int index)
{
    return (pat_explore_options){&pat_why_of_explored,
                                 .rule = pat_ruleset_rule(rules, (size_t)index)};
}

static pat_exploration explore(const pat_explore_host *host, pat_explore_options options)
{
    pat_exploration found;
    ck_assert_msg(pat_explore(context, host, &options, &found) == PAT_OK, "%s: %s",
                  options.rule->name, pat_context_message(context));
    return found;
}

START_TEST(fires_each_right_rule)
{
    pat_explore_options options = options_for(&explored_right_ruleset, _i);
    options.rules = &explored_right_ruleset;
    const pat_exploration found = explore(&interpreter, options);
    ck_assert_msg(found.finding == PAT_FOUND_NOTHING, "%s", found.test);
    ck_assert_msg(found.agreed == 100, "%s: %zu firings", options.rule->name, found.agreed);
}
END_TEST

/* In the order of the ruleset. Several terms are as small as can be, so these count their nodes. */
static const struct {
    uint32_t size;
    const char *text;
} shrunk[] = {
    {3, "test swap_operands: sub("},
    {2, "test round_down: half("},
    {1, "// The rule gives number(1000)\n// The values\n// differ.\n"
        "test clamp: number(1001) unchanged;\n"},
    {7, "test drop_last_term: total([times("},
    {3, "test drop_any_binding: bind("},
    {3, "// Within total([times("},
};

START_TEST(shrinks_each_wrong_rule)
{
    const pat_exploration found = explore(&interpreter, options_for(&explored_wrong_ruleset, _i));
    ck_assert_int_eq(found.finding, PAT_FOUND_DIFFERENCE);
    ck_assert_msg(strstr(found.test, shrunk[_i].text) &&
                      ((const explored_expr *)found.term)->size == shrunk[_i].size,
                  "got %s", found.test);
}
END_TEST

START_TEST(reports_a_cycle)
{
    pat_explore_options options = options_for(&explored_circular_ruleset, 0);
    options.rules = &explored_circular_ruleset;
    const pat_exploration found = explore(&interpreter, options);
    ck_assert_int_eq(found.finding, PAT_FOUND_LOOP);
    ck_assert_msg(strstr(found.test, "to_add") && strstr(found.test, "to_sub") &&
                      strstr(found.test, "\ntest circular: "),
                  "got %s", found.test);
    ck_assert_uint_eq(((const explored_expr *)found.term)->size, 3);
}
END_TEST

START_TEST(reports_endless_growth)
{
    pat_explore_options options = options_for(&explored_endless_ruleset, 0);
    options.rules = &explored_endless_ruleset;
    const pat_exploration found = explore(&interpreter, options);
    ck_assert_int_eq(found.finding, PAT_FOUND_LOOP);
    ck_assert_str_eq(text_of(&explored_expr_type, found.term), "half(number(0), down, false)");
}
END_TEST

START_TEST(gives_up_on_a_rule_that_cannot_fire)
{
    const pat_exploration found = explore(&interpreter, options_for(&explored_idle_ruleset, 0));
    ck_assert(found.agreed == 0 && found.finding == PAT_FOUND_NOTHING && !found.test);
}
END_TEST

static pat_verdict abstain(pat_context *judging, const pat_node *before, const pat_node *after,
                           const char **reason, void *calls_left)
{
    (void)before;
    (void)after;
    (void)reason;
    if (--*(int *)calls_left == 0)
        pat_context_fail(judging, PAT_HOST_ERROR, "the oracle is tired");
    return PAT_VERDICT_UNDECIDED;
}

START_TEST(counts_undecided_firings_apart_and_stops_at_an_error)
{
    int calls_left = 7;
    const pat_explore_host host = {&explored_expr_type, abstain, .state = &calls_left};
    const pat_explore_options options = options_for(&explored_right_ruleset, 0);
    pat_exploration found;
    pat_explore(context, &host, &options, &found);
    expect_error(PAT_HOST_ERROR, "the oracle is tired");
    ck_assert(found.agreed == 0 && found.undecided == 7);
}
END_TEST

static bool generate_name(pat_context *unused, const pat_type *type, const pat_field *field,
                          uint64_t random, void *value, void *state)
{
    (void)unused;
    (void)state;
    if (type != &pat_string_type || strcmp(field->name, "name") != 0)
        return false;
    *(pat_string *)value = random % 2 ? PAT_STRING("x") : PAT_STRING("y");
    return true;
}

/* Admits only terms that bind `x` at the root. */
static const pat_node *fit_under_x(pat_context *fitting, const pat_node *term, uint64_t random,
                                   void *state)
{
    (void)random;
    (void)state;
    const explored_expr *root = (const explored_expr *)term;
    if (root->kind != EXPLORED_BIND)
        return NULL;
    return (const pat_node *)explored_new_bind(
        fitting, PAT_STRING("x"), explored_as_bind(root)->value, explored_as_bind(root)->body);
}

START_TEST(uses_the_hosts_generators)
{
    const pat_explore_host host = {&explored_expr_type, compare_values, generate_name,
                                   .fit = fit_under_x};
    const pat_exploration found = explore(&host, options_for(&explored_wrong_ruleset, 4));
    ck_assert_str_eq(text_of(&explored_expr_type, found.term),
                     "bind(\"x\", number(0), var(\"x\"))");
}
END_TEST

START_TEST(reads_samples_of_any_tree)
{
    pat_explore_host host = interpreter;
    host.samples = (const char *const[]){"times(var(\"v\"), 3)", "number(1)", NULL};
    ck_assert_uint_eq(explore(&host, options_for(&explored_right_ruleset, 0)).agreed, 100);
    host.samples = (const char *const[]){"number(1)", "nmber(2)", NULL};
    const pat_explore_options options = options_for(&explored_right_ruleset, 0);
    pat_explore(context, &host, &options, &(pat_exploration){0});
    expect_error(PAT_SYNTAX_ERROR, "in the sample nmber(2)");
}
END_TEST

START_TEST(refuses_a_rule_that_is_not_in_the_table)
{
    const pat_rule stranger = {.name = "stranger"};
    pat_explore_options options = {&pat_why_of_explored, .rule = &stranger};
    pat_explore(context, &interpreter, &options, &(pat_exploration){0});
    expect_error(PAT_INVALID, "the table has no rule `stranger`");
    options.rule = NULL;
    pat_explore(context, &interpreter, &options, &(pat_exploration){0});
    expect_error(PAT_INVALID, "a search needs");
}
END_TEST

static bool count_firing(pat_context *unused, const pat_firing *firing, void *count)
{
    (void)unused;
    (void)firing;
    return ++*(int *)count > 0;
}

START_TEST(keeps_the_hook_and_does_not_call_it)
{
    int count = 0;
    pat_context_set_hook(context, count_firing, &count);
    pat_explore_options options = options_for(&explored_right_ruleset, 0);
    options.rules = &explored_right_ruleset;
    explore(&interpreter, options);
    const explored_expr *root = node_of(&explored_expr_type, "add(number(1), number(0))");
    explored_right(context, root, &root);
    ck_assert_int_eq(count, 1);
}
END_TEST

START_TEST(ends_cleanly_when_memory_runs_out)
{
    pat_status status = PAT_NO_MEMORY;
    pat_explore_options options = options_for(&explored_wrong_ruleset, 3);
    options.rules = &explored_right_ruleset;
    for (size_t limit = 100000; status == PAT_NO_MEMORY; limit += limit / 16) {
        pat_arena *small = pat_arena_new(NULL, limit);
        pat_context *cramped = pat_context_new(small, NULL);
        pat_exploration found;
        status = pat_explore(cramped, &interpreter, &options, &found);
        ck_assert((status == PAT_OK) == (found.test != NULL));
        pat_context_free(cramped);
        pat_arena_free(small);
    }
    ck_assert_int_eq(status, PAT_OK);
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const simple[] = {reports_a_cycle,
                                   reports_endless_growth,
                                   gives_up_on_a_rule_that_cannot_fire,
                                   counts_undecided_firings_apart_and_stops_at_an_error,
                                   uses_the_hosts_generators,
                                   reads_samples_of_any_tree,
                                   refuses_a_rule_that_is_not_in_the_table,
                                   keeps_the_hook_and_does_not_call_it,
                                   ends_cleanly_when_memory_runs_out,
                                   NULL};
    TCase *tests;
    Suite *suite = suite_in_context("explore", simple, &tests);
    tcase_add_loop_test(tests, fires_each_right_rule, 0,
                        (int)pat_ruleset_rule_count(&explored_right_ruleset));
    tcase_add_loop_test(tests, shrinks_each_wrong_rule, 0, COUNT_OF(shrunk));
    return suite;
}
