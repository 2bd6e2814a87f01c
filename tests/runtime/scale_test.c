/* Terms a million deep and lists a million long, on a stack of 1 MiB. */
#include "runtime/suite.h"

#include <pthread.h>

enum { MILLION = 1000000, SMALL_STACK = 1 << 20 };

static const pat_node *count_visit(pat_walk *walk, const pat_node *node, void *visits)
{
    (void)walk;
    ++*(size_t *)visits;
    return node;
}

/* Reads, compares, hashes, orders, prints and walks the tree, and yields it rewritten. */
static const pat_node *put_through(const pat_ruleset *rules, const pat_type *tree, const void *root)
{
    const pat_node *nodes[] = {root, read_node(tree, node_text(tree, root))};
    ck_assert_str_eq(pat_context_message(context), "");
    ck_assert(pat_same_node(context, tree, nodes[0], nodes[1]));
    ck_assert_uint_eq(pat_hash(context, tree, (const void *)&nodes[0]),
                      pat_hash(context, tree, (const void *)&nodes[1]));
    size_t visits = 0;
    const pat_walker walker = {.enter = count_visit, .leave = count_visit, .state = &visits};
    ck_assert_int_eq(pat_walk_tree(context, &walker, tree, root, NULL), PAT_OK);
    ck_assert_uint_eq(visits / 2, MILLION + 1);
    ck_assert_int_eq(pat_rewrite(context, rules, tree, root, &nodes[1]), PAT_OK);
    ck_assert(pat_sort(context, tree, pat_list_of((const void *)nodes, 2), &(pat_list){0}));
    return nodes[1];
}

static void deep_term(void)
{
    const sample_term *root = wraps_around(term_of("leaf(1)"), MILLION);
    const sample_term *expected = wraps_around(term_of("leaf(0)"), MILLION);
    const pat_node *result = put_through(&sample_counting_ruleset, &sample_term_type, root);
    ck_assert(pat_same_node(context, &sample_term_type, result, expected));
    ck_assert(sample_doubled(context, expected, &root));
    ck_assert(pat_same_node(context, &sample_term_type, root, expected));
    ck_assert_str_eq(term_text(rewritten(&sample_simplify_top_down_ruleset, root)), "leaf(0)");
    /* The first has a normalizer, so only the other two start on the C stack. */
    const pat_ruleset *phases[] = {&sample_simplify_ruleset, &sample_simplify_once_ruleset,
                                   &sample_simplify_top_down_ruleset};
    for (int i = 0; i < ROWS(phases); i++)
        ck_assert_str_eq(term_text(rewritten(repeated(phases[i]), root)), "leaf(0)");
}

static void long_list(void)
{
    sample_term_list items = {0};
    ck_assert(sample_counted(context, MILLION, items, &items));
    const sample_term *root = sample_new_many(context, items);
    ck_assert_ptr_eq(put_through(&sample_simplify_ruleset, &sample_term_type, root), root);
    pat_int_list values = {0};
    ck_assert(sample_doubled(context, root, &root) && sample_leaves(context, root, &values));
    ck_assert(values.count == MILLION && values.items[0] / 2 == MILLION);
    pat_list distinct = pat_list_of((const void *)items.items, items.count);
    ck_assert(pat_unique(context, &sample_term_type, distinct, &distinct));
    ck_assert_uint_eq(distinct.count, MILLION);
}

static void deep_foreign_tree(void)
{
    cell *root = new_atom(context, 1);
    for (int i = 0; i < MILLION; i++)
        root = new_nest(context, root);
    const pat_node *result = put_through(&hosted_flatten_ruleset, &hosted_node_type, root);
    ck_assert_str_eq(node_text(&hosted_node_type, result), "nest(atom(1))");
}

static void deep_recursion(void)
{
    int64_t height;
    ck_assert(!sample_height(context, wraps_around(term_of("leaf(1)"), MILLION), &height));
    ck_assert_int_eq(pat_context_status(context), PAT_TOO_DEEP);
}

static void (*const scenarios[])(void) = {deep_term, long_list, deep_foreign_tree, deep_recursion};

static void *run_scenario(void *index)
{
    scenarios[*(const int *)index]();
    return NULL;
}

START_TEST(survives_on_a_small_stack)
{
    pthread_attr_t attributes;
    pthread_t thread;
    ck_assert_int_eq(pthread_attr_init(&attributes), 0);
    ck_assert_int_eq(pthread_attr_setstacksize(&attributes, SMALL_STACK), 0);
    ck_assert_int_eq(pthread_create(&thread, &attributes, run_scenario, &_i), 0);
    ck_assert_int_eq(pthread_join(thread, NULL), 0);
    pthread_attr_destroy(&attributes);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("runtime scale");
    tcase_add_loop_test(add_context_case(suite), survives_on_a_small_stack, 0, ROWS(scenarios));
    return suite;
}
