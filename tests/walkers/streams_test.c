/* Generated walkers over two trees: splitting scans into stream and lookup tables, and shuttles. */
#include "streams.h"

#include "support/in_context.h"

#include <pthread.h>

typedef struct {
    char streams[16];
    char lookups[16];
} tables;

static const streams_rel *plan(const char *text)
{
    return node_of(&streams_rel_type, text);
}

static void sort_scan(pat_walk *walk, const streams_scan *scan, void *state)
{
    tables *found = state;
    const streams_rel *parent = streams_rel_ancestor(walk, 1);
    const bool is_lookup = parent && parent->kind == STREAMS_SNAPSHOT;
    strncat(is_lookup ? found->lookups : found->streams, scan->table.data, 1);
}

START_TEST(splits_stream_and_lookup_tables)
{
    const streams_rel *root = plan("join(join(scan(\"a\"), snapshot(scan(\"b\"))),"
                                   "     snapshot(filter(scan(\"c\"), exists(scan(\"d\")))),"
                                   "     not(exists(snapshot(scan(\"e\")))))");
    tables found = {"", ""};
    const streams_rel_visitor visitor = {.enter.on_scan = sort_scan, .state = &found};
    ck_assert_int_eq(streams_visit_rel(context, &visitor, root, NULL), PAT_OK);
    ck_assert_str_eq(found.streams, "acd");
    ck_assert_str_eq(found.lookups, "be");
}
END_TEST

/* The table `v` stands for a snapshot of `w`, and `w` for `t`. `x` is an error. */
static const streams_rel *expand(pat_walk *walk, const streams_scan *scan, void *calls)
{
    pat_context *in = pat_walk_context(walk);
    ++*(size_t *)calls;
    switch (scan->table.data[0]) {
    case 'v':
        return streams_new_snapshot(in, streams_new_scan(in, PAT_STRING("w")));
    case 'w':
        return streams_new_scan(in, PAT_STRING("t"));
    case 'x':
        pat_context_fail(in, PAT_HOST_ERROR, "no such table");
        return NULL;
    default:
        return &scan->base;
    }
}

static const streams_rel *shuttled(streams_rel_shuttle shuttle, const streams_rel *root,
                                   size_t *calls)
{
    const streams_rel *result = NULL;
    *calls = 0;
    shuttle.state = calls;
    streams_shuttle_rel(context, &shuttle, root, &result);
    return result;
}

static const streams_rel_shuttle before = {.enter.on_scan = expand};
static const streams_rel_shuttle after = {.leave.on_scan = expand};

START_TEST(replaces_before_or_after_the_children)
{
    size_t calls;
    const streams_rel *root = plan("filter(scan(\"a\"), not(exists(scan(\"v\"))))");
    ck_assert_str_eq(text_of(&streams_rel_type, shuttled(before, root, &calls)),
                     "filter(scan(\"a\"), not(exists(snapshot(scan(\"t\")))))");
    ck_assert_str_eq(text_of(&streams_rel_type, shuttled(after, root, &calls)),
                     "filter(scan(\"a\"), not(exists(snapshot(scan(\"w\")))))");
}
END_TEST

START_TEST(copies_only_the_parents_of_a_change)
{
    size_t calls;
    const streams_rel *root = plan("join(snapshot(scan(\"a\")), scan(\"w\"), column(\"c\"))");
    const streams_rel *result = shuttled(after, root, &calls);
    ck_assert_ptr_ne(result, root);
    ck_assert_ptr_eq(streams_as_join(result)->left, streams_as_join(root)->left);
    ck_assert_ptr_eq(streams_as_join(result)->on, streams_as_join(root)->on);
    ck_assert_ptr_eq(shuttled(after, result, &calls), result);
}
END_TEST

START_TEST(an_error_gives_the_root_back)
{
    size_t calls;
    const streams_rel *root = plan("join(scan(\"w\"), scan(\"x\"))");
    ck_assert_ptr_eq(shuttled(before, root, &calls), root);
    expect_error(PAT_HOST_ERROR, "no such table");
}
END_TEST

/* Says which tree each ancestor is of: `r`, or `e`. */
static const streams_expr *name_by_ancestors(pat_walk *walk, const streams_expr *node, void *state)
{
    char *path = state;
    if (node->kind != STREAMS_COLUMN)
        return node;
    for (size_t up = 1; up <= pat_walk_depth(walk); up++)
        path[up - 1] = streams_expr_ancestor(walk, up) ? 'e' : 'r';
    return streams_new_column(pat_walk_context(walk), pat_string_of(path, pat_walk_depth(walk)));
}

START_TEST(begins_in_another_tree)
{
    char path[8];
    const streams_expr_shuttle shuttle = {.leave.otherwise = name_by_ancestors, .state = path};
    const pat_walker walker = streams_expr_shuttle_walker(&shuttle);
    const pat_node *root =
        (const pat_node *)plan("snapshot(filter(scan(\"a\"), not(column(\"c\"))))");
    ck_assert_int_eq(pat_walk_tree(context, &walker, &streams_rel_type, root, &root), PAT_OK);
    ck_assert_str_eq(text_of(&streams_rel_type, root),
                     "snapshot(filter(scan(\"a\"), not(column(\"err\"))))");
}
END_TEST

static void count_scan(pat_walk *walk, const streams_scan *scan, void *calls)
{
    (void)walk;
    (void)scan;
    ++*(size_t *)calls;
}

START_TEST(meets_shared_subtrees_once)
{
    const streams_rel *root = plan("scan(\"w\")");
    for (int i = 0; i < 10; i++)
        root = streams_new_join(context, root, root, NULL);
    size_t calls = 0;
    streams_rel_visitor visitor = {.enter.on_scan = count_scan, .state = &calls};
    ck_assert(streams_visit_rel(context, &visitor, root, NULL) == PAT_OK && calls == 1024);
    visitor.shared_once = true;
    ck_assert(streams_visit_rel(context, &visitor, root, NULL) == PAT_OK && calls == 1025);
    const streams_rel *result =
        shuttled((streams_rel_shuttle){.enter.on_scan = expand, .shared_once = true}, root, &calls);
    ck_assert(result != root && calls == 1);
    ck_assert_ptr_eq(streams_as_join(result)->left, streams_as_join(result)->right);
}
END_TEST

enum { DEPTH = 1000000, SMALL_STACK = 1 << 20 };

static void *walk_deep_plan(void *found)
{
    const streams_rel *root = streams_new_scan(context, PAT_STRING("w"));
    for (int i = 0; i < DEPTH; i++)
        root = streams_new_snapshot(context, root);
    size_t calls;
    const streams_rel_visitor visitor = {.leave.on_scan = sort_scan, .state = found};
    streams_visit_rel(context, &visitor, shuttled(after, root, &calls), NULL);
    return NULL;
}

START_TEST(survives_a_million_levels_on_a_small_stack)
{
    tables found = {"", ""};
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, SMALL_STACK);
    ck_assert_int_eq(pthread_create(&thread, &attributes, walk_deep_plan, &found), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    ck_assert_int_eq(pat_context_status(context), PAT_OK);
    ck_assert_str_eq(found.lookups, "t");
}
END_TEST

Suite *test_suite(void)
{
    return suite_in_context(
        "streams",
        (const TTest *[]){splits_stream_and_lookup_tables, replaces_before_or_after_the_children,
                          copies_only_the_parents_of_a_change, an_error_gives_the_root_back,
                          begins_in_another_tree, meets_shared_subtrees_once,
                          survives_a_million_levels_on_a_small_stack, NULL},
        NULL);
}
