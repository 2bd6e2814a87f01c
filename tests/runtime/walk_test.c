/* The generic walker, and the searches that run on the same core. */
#include "runtime/suite.h"

#include <stdio.h>

typedef struct {
    char log[500];
    void (*at_wrap)(pat_walk *walk);
    size_t visits;
} observer;

static const char *kind_name(pat_place place)
{
    return place.tree ? place.tree->tree->kinds[place.kind].name : "";
}

static const pat_node *log_enter(pat_walk *walk, const pat_node *node, void *state)
{
    observer *seen = state;
    const pat_place place = pat_walk_place(walk, 0);
    const size_t length = strlen(seen->log);
    (void)snprintf(seen->log + length, sizeof seen->log - length, "(%s.%zu%zu%zu:%s",
                   kind_name(pat_walk_place(walk, 1)), place.ordinal, place.field, place.index,
                   kind_name(place));
    ck_assert_ptr_eq(place.node, node);
    if (seen->at_wrap && strcmp(kind_name(place), "wrap") == 0)
        seen->at_wrap(walk);
    return node;
}

static const pat_node *log_leave(pat_walk *walk, const pat_node *node, void *state)
{
    (void)walk;
    observer *seen = state;
    seen->log[strlen(seen->log)] = ')';
    return node;
}

static void replace_the_root(pat_walk *walk)
{
    pat_walk_replace_root(walk, pat_walk_place(walk, 0).node);
}

#define WRAPPED "pair(wrap(leaf(1)), leaf(2))"

static const struct {
    const char *text;
    const pat_type *only;
    void (*at_wrap)(pat_walk *walk);
    const char *log, *result;
} visits[] = {
    {"grid([[null, leaf(1)], [leaf(2)]], [leaf(3)])", NULL, NULL,
     "(.000:grid(grid.000:leaf)(grid.101:leaf)(grid.210:leaf))", NULL},
    {"boxed(box(leaf(1), label(\"a\")))", NULL, NULL,
     "(.000:boxed(boxed.000:box(box.000:leaf)(box.110:label)))", NULL},
    {"boxed(box(leaf(1), label(\"a\")))", &sample_label_type, NULL, "(box.110:label)", NULL},
    {WRAPPED, NULL, pat_walk_skip, "(.000:pair(pair.000:wrap)(pair.110:leaf))", NULL},
    {WRAPPED, NULL, pat_walk_stop, "(.000:pair(pair.000:wrap", NULL},
    {WRAPPED, NULL, replace_the_root, "(.000:pair(pair.000:wrap(wrap.000:leaf))(pair.110:leaf))",
     "wrap(leaf(1))"},
};

static const sample_term *walked(pat_walker walker, const sample_term *root)
{
    const pat_node *result = NULL;
    pat_walk_tree(context, &walker, &sample_term_type, (const pat_node *)root, &result);
    return (const sample_term *)result;
}

START_TEST(visits_in_order_with_places)
{
    observer seen = {.at_wrap = visits[_i].at_wrap};
    const sample_term *root = term_of(visits[_i].text);
    const sample_term *result =
        walked((pat_walker){log_enter, log_leave, &seen, .only = visits[_i].only}, root);
    ck_assert_str_eq(seen.log, visits[_i].log);
    ck_assert_str_eq(term_text(result), visits[_i].result ? visits[_i].result : visits[_i].text);
    ck_assert(visits[_i].result || result == root);
}
END_TEST

/* Puts its depth in each leaf, and stops at a negative one. */
static const pat_node *number_by_depth(pat_walk *walk, const pat_node *node, void *state)
{
    const sample_term *term = (const sample_term *)node;
    ((observer *)state)->visits++;
    if (term->kind != SAMPLE_LEAF)
        return node;
    if (sample_as_leaf(term)->value < 0)
        pat_walk_stop(walk);
    return (const pat_node *)sample_new_leaf(pat_walk_context(walk), (int64_t)pat_walk_depth(walk));
}

START_TEST(a_shuttle_keeps_its_replacements_when_stopped)
{
    observer seen = {0};
    pat_walker walker = {.state = &seen, .only = &sample_term_type};
    *(_i ? &walker.enter : &walker.leave) = number_by_depth;
    const sample_term *root =
        term_of("many([leaf(0), grid([[wrap(leaf(-1)), leaf(9)]]), leaf(9)])");
    ck_assert_str_eq(term_text(walked(walker, root)),
                     "many([leaf(1), grid([[wrap(leaf(3)), leaf(9)]], null), leaf(9)])");
}
END_TEST

START_TEST(visits_shared_subtrees_once)
{
    observer seen = {0};
    const pat_walker walker = {.leave = number_by_depth, .state = &seen, .shared_once = true};
    const sample_term *result = walked(walker, doubling_tower(term_of("leaf(0)"), 200));
    ck_assert_uint_eq(seen.visits, 201);
    ck_assert(pat_same_node(context, &sample_term_type, result,
                            doubling_tower(term_of("leaf(200)"), 200)));
}
END_TEST

static const pat_node *negate_atom(pat_walk *walk, const pat_node *node, void *state)
{
    (void)state;
    const cell *met = (const cell *)node;
    return met->tag == CELL_ATOM ? (const void *)new_atom(pat_walk_context(walk), -met->value)
                                 : node;
}

START_TEST(changes_foreign_nodes_in_place_only_if_asked)
{
    const char *before = "row([atom(1), fork(atom(2), atom(3))])";
    const char *after = "row([atom(-1), fork(atom(-2), atom(-3))])";
    const pat_node *root = read_node(&hosted_node_type, before);
    const pat_node *result = NULL;
    const pat_walker walker = {.leave = negate_atom, .in_place = _i};
    ck_assert_int_eq(pat_walk_tree(context, &walker, &hosted_node_type, root, &result), PAT_OK);
    ck_assert_str_eq(node_text(&hosted_node_type, result), after);
    ck_assert_str_eq(node_text(&hosted_node_type, root), _i ? after : before);
    ck_assert((result == root) == _i);
}
END_TEST

static const pat_node *rewrite_each_node(pat_walk *walk, const pat_node *node, void *rules)
{
    const pat_node *result = NULL;
    if (rules)
        pat_rewrite(pat_walk_context(walk), rules, &sample_term_type, node, &result);
    return result;
}

START_TEST(each_rewrite_in_a_callback_has_its_own_budget)
{
    pat_context_set_budget(context, 0, 3);
    const pat_walker walker = {.leave = rewrite_each_node,
                               .state = (void *)&sample_counting_ruleset};
    ck_assert_str_eq(term_text(walked(walker, term_of("pair(leaf(3), leaf(3))"))),
                     "pair(leaf(0), leaf(0))");
}
END_TEST

START_TEST(a_callback_that_returns_nothing_is_an_error)
{
    const sample_term *root = term_of(WRAPPED);
    ck_assert_ptr_eq(walked((pat_walker){.leave = rewrite_each_node}, root), root);
    ck_assert_int_eq(pat_context_status(context), PAT_HOST_ERROR);
    pat_context_clear_error(context);
    ck_assert_ptr_null(walked((pat_walker){0}, NULL));
    ck_assert_int_eq(pat_context_status(context), PAT_INVALID);
}
END_TEST

START_TEST(searches_nested_lists)
{
    sample_grid grid = *sample_as_grid(
        term_of("grid([[null, boxed(box(leaf(1), label(\"a\")))], [], [leaf(2)]])"));
    pat_string_list texts = {0};
    ck_assert(sample_texts(context, grid.rows, &texts));
    ck_assert(texts.count == 1 && pat_same_string(texts.items[0], PAT_STRING("a")));
    ck_assert(sample_doubled_rows(context, grid.rows, &grid.rows));
    ck_assert_str_eq(term_text(sample_new_grid(context, grid.rows, grid.extra)),
                     "grid([[null, boxed(box(leaf(2), label(\"a\")))], [], [leaf(4)]], null)");
}
END_TEST

START_TEST(searches_are_not_exponential)
{
    const sample_term *tower = doubling_tower(term_of("leaf(1)"), 200);
    const sample_term *root =
        doubling_tower(sample_new_pair(context, tower, term_of("leaf(-1)")), 10);
    pat_int_list found = {0};
    ck_assert(sample_negatives(context, root, &found));
    ck_assert_uint_eq(found.count, 1024);
    ck_assert(sample_doubled(context, tower, &root));
    ck_assert(
        pat_same_node(context, &sample_term_type, root, doubling_tower(term_of("leaf(2)"), 200)));

    cell *cells = new_atom(context, 1);
    for (int i = 0; i < 200; i++)
        cells = new_fork(context, cells, cells);
    ck_assert(
        hosted_negative_atoms(context, new_fork(context, cells, new_atom(context, -1)), &found));
    ck_assert_uint_eq(found.count, 1);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("runtime walk");
    TCase *tests = add_context_case(suite);
    tcase_add_loop_test(tests, visits_in_order_with_places, 0, ROWS(visits));
    tcase_add_loop_test(tests, a_shuttle_keeps_its_replacements_when_stopped, 0, 2);
    tcase_add_test(tests, visits_shared_subtrees_once);
    tcase_add_loop_test(tests, changes_foreign_nodes_in_place_only_if_asked, 0, 2);
    tcase_add_test(tests, each_rewrite_in_a_callback_has_its_own_budget);
    tcase_add_test(tests, a_callback_that_returns_nothing_is_an_error);
    tcase_add_test(tests, searches_nested_lists);
    tcase_add_test(tests, searches_are_not_exponential);
    return suite;
}
