/* Neither sharing nor the kind of pass may show in a result, whatever the rules call. */
#include "fresh.h"
#include "runtime/suite.h"

static int64_t draws;

bool fresh_draw(pat_context *caller, int64_t *result)
{
    (void)caller;
    *result = ++draws;
    return true;
}

static const pat_node *number_by_hand(pat_context *caller, const pat_node *node, void *state)
{
    (void)state;
    const sample_term *term = (const sample_term *)node;
    const bool is_zero = term->kind == SAMPLE_LEAF && sample_as_leaf(term)->value == 0;
    return is_zero ? (const pat_node *)sample_new_leaf(caller, ++draws) : NULL;
}

static const pat_ruleset *host_numbering(void)
{
    const pat_host_rule rule = {
        {.name = "number", .tree = &sample_term_type}, number_by_hand, NULL};
    return pat_ruleset_extend(pat_context_arena(context), NULL, &rule, 1, PAT_HOST_RULES_LAST);
}

static const pat_ruleset *const rulesets[] = {
    &fresh_numbering_ruleset,      &fresh_numbering_top_down_ruleset,
    &fresh_numbering_once_ruleset, &fresh_numbering_rounds_ruleset,
    &fresh_gambling_ruleset,       &fresh_gambling_top_down_ruleset,
    &fresh_gambling_rounds_ruleset};

enum { HOST_RULE = sizeof rulesets / sizeof rulesets[0], REPLACING, INSIDE, WAYS };

static const char *outcome(int way, const sample_term *term)
{
    draws = 0;
    pat_int_list found = {0};
    if (way == INSIDE)
        ck_assert(fresh_lucky(context, term, &found));
    else if (way == REPLACING)
        ck_assert(fresh_renumbered(context, term, &term));
    else
        term = rewritten(way == HOST_RULE ? host_numbering() : rulesets[way], term);
    ck_assert_int_eq(pat_context_status(context), PAT_OK);
    const pat_type ints = {.tag = PAT_TYPE_LIST, .element = &pat_int_type};
    return way == INSIDE ? value_text(&ints, &found) : term_text(term);
}

START_TEST(a_shared_tree_gives_what_its_copy_does)
{
    random_source random = {1};
    for (size_t size = 2; size < 3000; size += size / 2) {
        const sample_term *part = sample_new_mark(context, random_term(&random, size));
        const sample_term *shared = doubling_tower(part, 2);
        const char *expected = outcome(_i, term_of(term_text(shared)));
        ck_assert_msg(strcmp(outcome(_i, shared), expected) == 0, "way %d, size %zu", _i, size);
    }
    ck_assert_int_gt(draws, 100);
}
END_TEST

START_TEST(each_use_of_a_foreign_node_gets_a_number)
{
    cell *shared = new_nest(context, new_atom(context, 0));
    const cell *result = NULL;
    fresh_numbering_cells(context, new_fork(context, shared, shared), (void *)&result);
    ck_assert_int_ne(result->first->first->value, result->second->first->value);
}
END_TEST

START_TEST(what_makes_no_impure_call_is_rewritten_once)
{
    const sample_term *tower = doubling_tower(term_of("wrap(leaf(1))"), 60);
    draws = 0;
    rewritten(&fresh_numbering_ruleset, sample_new_pair(context, term_of("leaf(0)"), tower));
    ck_assert_int_eq(pat_context_status(context), PAT_OK);
    ck_assert_int_eq(draws, 1);
    pat_context_set_pure_host_rules(context, true);
    rewritten(host_numbering(), doubling_tower(term_of("leaf(0)"), 60));
    ck_assert_int_eq(pat_context_status(context), PAT_OK);
}
END_TEST

START_TEST(a_search_keeps_out_of_trees_that_cannot_hold_a_match)
{
    const sample_term *tower = doubling_tower(random_term(&(random_source){1}, 500), 60);
    const fresh_parcel *parcel = fresh_new_packed(context, tower);
    fresh_parcel_list found;
    ck_assert_uint_eq(parcel->contents, tower->contents);
    ck_assert(fresh_lost(context, parcel, &found));
}
END_TEST

static bool allow_firing(pat_context *caller, const pat_firing *firing, void *state)
{
    (void)caller;
    (void)firing;
    (void)state;
    return true;
}

static const pat_ruleset *const phases[] = {
    &sample_simplify_ruleset,      &sample_simplify_top_down_ruleset,
    &sample_simplify_once_ruleset, &sample_simplify_top_down_once_ruleset,
    &fresh_numbering_ruleset,      &fresh_numbering_top_down_ruleset,
    &fresh_gambling_ruleset,       &fresh_gambling_top_down_ruleset,
    &fresh_gambling_once_ruleset,  &fresh_gambling_top_down_once_ruleset};

/* The result, with the number of firings and of draws. */
static const char *outcome_of_rounds(const pat_ruleset *phase, const sample_term *term)
{
    const uint64_t before = pat_context_firings(context);
    draws = 0;
    const sample_term *result = rewritten(repeated(phase), term);
    ck_assert_int_eq(pat_context_status(context), PAT_OK);
    const sample_term *firings =
        sample_new_leaf(context, (int64_t)(pat_context_firings(context) - before));
    return term_text(sample_new_pair(
        context, result, sample_new_pair(context, firings, sample_new_leaf(context, draws))));
}

/* On a small stack, the two kinds of pass take turns. */
START_TEST(rounds_go_alike_with_a_hook_and_on_any_stack)
{
    random_source random = {2};
    for (size_t size = 1; size < 400; size++) {
        const sample_term *term = doubling_tower(random_term(&random, size), size % 3);
        pat_context_set_hook(context, allow_firing, NULL);
        const char *expected = outcome_of_rounds(phases[_i], term);
        pat_context_set_hook(context, NULL, NULL);
        for (size_t stack = 1 << 14; stack <= 1 << 19; stack <<= 5) {
            pat_context_set_stack_budget(context, stack);
            ck_assert_msg(strcmp(outcome_of_rounds(phases[_i], term), expected) == 0,
                          "phase %d, size %zu, stack %zu", _i, size, stack);
        }
        pat_arena_reset(pat_context_arena(context));
    }
}
END_TEST

START_TEST(rounds_rewrite_what_is_shared_once)
{
    const sample_term *tower = doubling_tower(term_of("wrap(wrap(leaf(0)))"), 30);
    const sample_term *expected = doubling_tower(term_of("leaf(0)"), 30);
    const pat_ruleset *rules[] = {&fresh_unwrap_only_ruleset, &sample_splitting_ruleset,
                                  &sample_splitting_top_down_once_ruleset};
    const sample_term *result = rewritten(repeated(rules[_i]), _i ? term_of("leaf(30)") : tower);
    ck_assert(pat_same_node(context, &sample_term_type, result, expected));
    ck_assert_uint_le(pat_context_firings(context), 100);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("runtime sharing");
    TCase *tests = add_context_case(suite);
    tcase_add_loop_test(tests, a_shared_tree_gives_what_its_copy_does, 0, WAYS);
    tcase_add_test(tests, each_use_of_a_foreign_node_gets_a_number);
    tcase_add_test(tests, what_makes_no_impure_call_is_rewritten_once);
    tcase_add_test(tests, a_search_keeps_out_of_trees_that_cannot_hold_a_match);
    tcase_add_loop_test(tests, rounds_go_alike_with_a_hook_and_on_any_stack, 0, ROWS(phases));
    tcase_add_loop_test(tests, rounds_rewrite_what_is_shared_once, 0, 3);
    return suite;
}
