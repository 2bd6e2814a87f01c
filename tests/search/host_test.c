/* What a host sees of a search: limits, cancelling, memory that runs out, and its own trees. */
#include "hosted.h"
#include "support/suite.h"

#include <setjmp.h>
#include <stdlib.h>

#define SIX                                                                               \
    "add(add(add(add(add(constant(1), variable(\"a\")), variable(\"b\")), constant(2)), " \
    "neg(neg(variable(\"c\")))), constant(3))"

enum { SIX_COST = 13, SIX_LEAST_COST = 7 };

static struct {
    pat_arena *arena;
    pat_context *context;
    long countdown; /* to a failure, a jump or a cancellation; negative for never */
    long visits_left;
    bool jumps;
    jmp_buf target;
    size_t held;
} host;

static void *allocate(size_t size, void *state)
{
    (void)state;
    if (host.countdown-- == 0) {
        if (host.jumps)
            longjmp(host.target, 1);
        return NULL;
    }
    host.held += size;
    return malloc(size);
}

static void release(void *memory, size_t size, void *state)
{
    (void)state;
    host.held -= size;
    free(memory);
}

bool hosted_visit(pat_context *context, int64_t number, int64_t *result)
{
    if (host.visits_left-- == 0)
        pat_context_fail(context, PAT_CANCELLED, "out of time");
    *result = number;
    return !pat_stopped(context);
}

static void open_host(void)
{
    host.countdown = host.visits_left = -1;
    host.arena = pat_arena_new(&(pat_allocator){allocate, release, NULL}, 0);
    host.context = pat_context_new(host.arena, NULL);
}

static void close_host(void)
{
    pat_context_free(host.context);
    pat_arena_free(host.arena);
    ck_assert_uint_eq(host.held, 0);
}

static const hosted_expr *term(const char *text)
{
    const hosted_expr *read = NULL;
    ck_assert_int_eq(
        pat_read(host.context, &hosted_expr_type, pat_from_c_string(text), (void *)&read), PAT_OK);
    return read;
}

static const char *text_of(const hosted_expr *shown)
{
    return pat_to_text(host.context, &hosted_expr_type, (const void *)&shown);
}

static pat_search_report last(void)
{
    return pat_context_last_search(host.context);
}

START_TEST(closes_a_sum)
{
    const hosted_expr *sum = hosted_new_variable(host.context, PAT_STRING("a"));
    size_t twos = 2;
    size_t threes = 3;
    for (size_t count = 2; count <= 8; count++) {
        const hosted_expr *result = NULL;
        sum = hosted_new_add(host.context, sum,
                             hosted_new_variable(host.context, pat_string_of("bbbbbbbb", count)));
        twos *= 2;
        threes *= 3;
        ck_assert_int_eq(hosted_cheapest(host.context, sum, &result), PAT_OK);
        ck_assert_ptr_eq(result, sum);
        ck_assert_int_eq(last().outcome, PAT_SEARCH_COMPLETE);
        ck_assert_uint_eq(last().classes, twos - 1);
        ck_assert_uint_eq(last().nodes, threes - 2 * twos + 1 + count);
    }
}
END_TEST

START_TEST(limits_give_the_best_so_far)
{
    const hosted_expr *input = term("add(neg(neg(constant(100))), " SIX ")");
    const hosted_expr *result = NULL;
    ck_assert_int_eq(hosted_few_nodes(host.context, input, &result), PAT_OK);
    ck_assert_int_eq(last().outcome, PAT_SEARCH_NODE_LIMIT);
    ck_assert(last().nodes > 190 && last().nodes < 203 && result->size < input->size);
    ck_assert_int_eq(hosted_few_rounds(host.context, input, &result), PAT_OK);
    ck_assert(last().outcome == PAT_SEARCH_ROUND_LIMIT && last().rounds == 2);
    ck_assert_int_eq(hosted_unbounded(host.context, term("neg(neg(constant(100)))"), &result),
                     PAT_OK);
    ck_assert(last().outcome == PAT_SEARCH_ROUND_LIMIT && last().rounds == 1000);
    ck_assert_str_eq(text_of(result), "constant(100)");
}
END_TEST

START_TEST(matches_that_outgrow_the_nodes_end_too)
{
    const hosted_expr *input = term("add(add(variable(\"a\"), constant(2)), constant(2))");
    ck_assert_int_eq(hosted_circling(host.context, input, &input), PAT_OK);
    ck_assert_int_eq(last().outcome, PAT_SEARCH_STEP_LIMIT);
    ck_assert_str_eq(text_of(input), "variable(\"a\")");
}
END_TEST

typedef enum { BY_ENDING, BY_STOP_AFTER, BY_REFUSING, BY_CANCELLING, BY_FAILING } time_out;

typedef struct {
    time_out way;
    int firings_left;
} deadline;

static bool watch_deadline(pat_context *context, const pat_firing *firing, void *state)
{
    deadline *watched = state;
    if (watched->firings_left-- > 0 || strcmp(firing->rule->name, "rename") == 0)
        return true;
    if (watched->way == BY_ENDING)
        pat_context_end_search(context);
    else if (watched->way == BY_STOP_AFTER)
        pat_context_stop_after(context, 0);
    else if (watched->way == BY_CANCELLING)
        pat_context_cancel(context);
    else if (watched->way == BY_FAILING)
        pat_context_fail(context, PAT_CANCELLED, "too slow");
    return watched->way != BY_REFUSING;
}

static const struct {
    pat_status status;
    pat_search_outcome outcome;
    bool runs_next_phase;
} time_outs[] = {
    [BY_ENDING] = {PAT_OK, PAT_SEARCH_STOPPED, true},
    [BY_STOP_AFTER] = {PAT_OK, PAT_SEARCH_STOPPED, false},
    [BY_REFUSING] = {PAT_OK, PAT_SEARCH_REFUSED, true},
    [BY_CANCELLING] = {PAT_CANCELLED, PAT_SEARCH_CANCELLED, false},
    [BY_FAILING] = {PAT_CANCELLED, PAT_SEARCH_CANCELLED, false},
};

START_TEST(a_time_out_gives_the_best_so_far)
{
    const hosted_expr *result = NULL;
    pat_context_set_hook(host.context, watch_deadline, &(deadline){(time_out)_i, 12});
    ck_assert_int_eq(hosted_pipeline(host.context, term(SIX), &result), time_outs[_i].status);
    ck_assert_int_eq(last().outcome, time_outs[_i].outcome);
    ck_assert(_i != BY_FAILING || strstr(pat_context_message(host.context), "too slow"));
    pat_context_clear_error(host.context);
    ck_assert_uint_eq(result->size, SIX_COST - 2);
    ck_assert_int_eq(strstr(text_of(result), "\"z\"") != NULL, time_outs[_i].runs_next_phase);

    pat_context_set_hook(host.context, NULL, NULL);
    pat_context_stop_after(host.context, UINT64_MAX);
    ck_assert_int_eq(hosted_pipeline(host.context, term(SIX), &result), PAT_OK);
    ck_assert(last().outcome == PAT_SEARCH_COMPLETE && last().cost == SIX_LEAST_COST);
}
END_TEST

/* These come while the input is priced, in guards, and while the winner is chosen. */
START_TEST(cancelling_at_any_call_gives_a_term)
{
    const hosted_expr *input = term(SIX);
    const hosted_expr *result = NULL;
    uint32_t least = SIX_COST;
    for (long calls = 0; host.visits_left = calls, hosted_cheapest(host.context, input, &result);
         calls++) {
        ck_assert_int_eq(pat_context_status(host.context), PAT_CANCELLED);
        ck_assert_int_eq(last().outcome, PAT_SEARCH_CANCELLED);
        ck_assert_uint_le(result->size, least);
        least = result->size;
        pat_context_clear_error(host.context);
    }
    ck_assert_uint_eq(least, SIX_LEAST_COST);
}
END_TEST

static bool discard(const char *bytes, size_t length, void *state)
{
    (void)bytes, (void)length, (void)state;
    return true;
}

static void draw(pat_context *context, const pat_search_report *report, const pat_egraph *graph,
                 void *state)
{
    (void)context, (void)report, (void)state;
    pat_egraph_write_dot(graph, (pat_writer){discard, NULL});
}

static const Cell cells[] = {
    {VALUE, 1, NULL, NULL, 0},          {SEALED, 0, NULL, NULL, 0},
    {SEALED, 0, NULL, NULL, 0},         {PLUS, 0, &cells[0], &cells[1], 0},
    {PLUS, 0, &cells[3], &cells[0], 0}, {TIMES, 0, &cells[4], &cells[2], 7},
};

enum { JUMPS = 1, TRACED = 2, FOREIGN = 4, WAYS_TO_FAIL = 8 };

static pat_status search_in_way(int way, pat_trace *trace, const hosted_expr *input)
{
    const pat_type *tree = way & FOREIGN ? &foreign_cell_type : &hosted_expr_type;
    const pat_node *root = way & FOREIGN ? (const void *)&cells[5] : (const void *)input;
    if (way & TRACED) {
        pat_context_set_search_hook(host.context, draw, NULL);
        pat_trace_begin(trace, host.context, tree, root);
    }
    if (setjmp(host.target))
        return PAT_NO_MEMORY;
    const pat_node *result = NULL;
    const pat_status status = pat_rewrite(
        host.context, way & FOREIGN ? &foreign_fewest_ruleset : &hosted_pipeline_ruleset, tree,
        root, &result);
    ck_assert(status == PAT_OK ? result != root : result == root);
    return status;
}

START_TEST(survives_each_failed_allocation)
{
    host.jumps = _i & JUMPS;
    bool has_failed = true;
    long allowed = 0;
    for (; has_failed; allowed++) {
        pat_trace *trace = pat_trace_new(&(pat_trace_options){.steps = {discard, NULL}});
        const hosted_expr *input = term(
            "call([call([add(add(constant(1), variable(\"a\")), constant(2))]), constant(4)])");
        host.countdown = allowed;
        const pat_status status = search_in_way(_i, trace, input);
        has_failed = host.countdown < 0;
        host.countdown = -1;
        ck_assert_int_eq(status, has_failed ? PAT_NO_MEMORY : PAT_OK);
        pat_context_clear_error(host.context);
        ck_assert_int_eq(search_in_way(_i, trace, input), PAT_OK);
        ck_assert(last().cost == (_i & FOREIGN ? 5 : 6));
        pat_trace_free(trace);
        close_host();
        open_host();
    }
    ck_assert_int_gt(allowed, 20);
}
END_TEST

static bool fail_to_walk_and_go_on(pat_context *context, const pat_firing *firing, void *allowed)
{
    (void)firing;
    pat_context_set_hook(context, NULL, NULL);
    const hosted_letter *letter = hosted_new_envelope(context, hosted_new_penny(context));
    host.countdown = *(const long *)allowed;
    pat_walk_tree(context, &(pat_walker){0}, &hosted_letter_type, (const pat_node *)letter, NULL);
    host.countdown = -1;
    pat_context_clear_error(context);
    return true;
}

START_TEST(follows_a_hook_that_ran_out_of_memory)
{
    long allowed = _i;
    const hosted_expr *result = NULL;
    pat_context_set_hook(host.context, fail_to_walk_and_go_on, &allowed);
    ck_assert_int_eq(hosted_prepared(host.context, term(SIX), &result), PAT_OK);
    ck_assert(last().cost == SIX_LEAST_COST);
}
END_TEST

START_TEST(keeps_what_a_binding_does_not_declare)
{
    const Cell *result = NULL;
    ck_assert_int_eq(foreign_fewest(host.context, &cells[5], &result), PAT_OK);
    ck_assert(result->kind == TIMES && result->colour == 7 && result->right == &cells[2]);
    const bool is_first = result->left->left == &cells[1];
    ck_assert_ptr_eq(is_first ? result->left->left : result->left->right, &cells[1]);
    ck_assert_int_eq((is_first ? result->left->right : result->left->left)->value, 2);
}
END_TEST

START_TEST(refuses_a_foreign_cycle)
{
    Cell ring = {PLUS, 0, &cells[0], &ring, 0};
    const Cell *result = NULL;
    ck_assert_int_eq(foreign_fewest(host.context, &ring, &result), PAT_INVALID);
}
END_TEST

START_TEST(handles_deep_and_shared_terms)
{
    const hosted_expr *deep = term("neg(neg(variable(\"a\")))");
    const hosted_expr *shared = deep;
    for (int i = 0; i < 100000; i++)
        deep = hosted_new_neg(host.context, deep);
    for (int i = 0; i < 50; i++)
        shared = hosted_new_add(host.context, shared, shared);
    ck_assert_int_eq(hosted_unbounded(host.context, deep, &deep), PAT_OK);
    ck_assert_str_eq(text_of(deep), "variable(\"a\")");
    ck_assert_int_eq(hosted_unbounded(host.context, shared, &shared), PAT_OK);
    ck_assert(last().cost == 0x1p51 - 1);
}
END_TEST

START_TEST(keeps_the_address_of_what_is_unchanged)
{
    const hosted_expr *input =
        term("add(neg(neg(variable(\"a\"))), call([constant(1), constant(1)]))");
    const hosted_expr *result = NULL;
    ck_assert_int_eq(hosted_cheapest(host.context, input, &result), PAT_OK);
    ck_assert_ptr_eq(hosted_as_add(result)->right, hosted_as_add(input)->right);
}
END_TEST

START_TEST(names_a_negative_cost)
{
    const hosted_expr *result = NULL;
    ck_assert_int_eq(hosted_cheapest(host.context, term("add(constant(6), constant(7))"), &result),
                     PAT_INVALID);
    ck_assert_str_eq(pat_context_message(host.context),
                     "in `cheapest`, `price` gives a negative cost: constant(13)");
}
END_TEST

START_TEST(obeys_a_budget_that_the_host_sets)
{
    const hosted_expr *result = NULL;
    pat_context_set_budget(host.context, _i ? 500 : 0, _i ? 0 : 50);
    ck_assert_int_eq(hosted_cheapest(host.context, term(SIX), &result), PAT_STEP_LIMIT);
}
END_TEST

static const pat_node *know_b(pat_context *context, const pat_node *node, void *state)
{
    return pat_same_node(context, &hosted_expr_type, node, state)
               ? (const pat_node *)hosted_new_constant(context, 4)
               : NULL;
}

START_TEST(takes_rules_in_c)
{
    const pat_host_rule rule = {
        {.name = "know_b", .tree = &hosted_expr_type}, know_b, (void *)term("variable(\"b\")")};
    const pat_ruleset *rules =
        pat_ruleset_extend(host.arena, &hosted_cheapest_ruleset, &rule, 1, PAT_HOST_RULES_LAST);
    const pat_node *result = NULL;
    ck_assert_int_eq(
        pat_rewrite(host.context, rules, &hosted_expr_type, (const pat_node *)term(SIX), &result),
        PAT_OK);
    ck_assert(last().cost == 5);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("search in a host");
    TCase *tests = tcase_create("all");
    tcase_add_checked_fixture(tests, open_host, close_host);
    tcase_set_timeout(tests, 60);
    tcase_add_test(tests, closes_a_sum);
    tcase_add_test(tests, limits_give_the_best_so_far);
    tcase_add_test(tests, matches_that_outgrow_the_nodes_end_too);
    tcase_add_loop_test(tests, a_time_out_gives_the_best_so_far, 0, ROWS(time_outs));
    tcase_add_test(tests, cancelling_at_any_call_gives_a_term);
    tcase_add_loop_test(tests, survives_each_failed_allocation, 0, WAYS_TO_FAIL);
    tcase_add_loop_test(tests, follows_a_hook_that_ran_out_of_memory, 0, 3);
    tcase_add_test(tests, keeps_what_a_binding_does_not_declare);
    tcase_add_test(tests, refuses_a_foreign_cycle);
    tcase_add_test(tests, handles_deep_and_shared_terms);
    tcase_add_test(tests, keeps_the_address_of_what_is_unchanged);
    tcase_add_test(tests, names_a_negative_cost);
    tcase_add_loop_test(tests, obeys_a_budget_that_the_host_sets, 0, 2);
    tcase_add_test(tests, takes_rules_in_c);
    suite_add_tcase(suite, tests);
    return suite;
}
