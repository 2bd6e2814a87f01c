/* Threads that share a tree, and a cancel from another thread. */
#include "runtime/suite.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum { THREADS = 8, REWRITES_EACH = 10 };

typedef struct {
    const sample_term *input;
    const sample_term *expected;
    size_t agreements;
} shared_work;

static void *rewrite_shared_tree(void *state)
{
    shared_work *work = state;
    pat_arena *arena = pat_arena_new(NULL, 0);
    pat_context *own = pat_context_new(arena, &(test_host){0});
    for (int i = 0; i < REWRITES_EACH; i++) {
        const sample_term *result = NULL;
        work->agreements += sample_everything(own, work->input, &result) == PAT_OK &&
                            pat_same_node(own, &sample_term_type, result, work->expected);
        pat_arena_reset(arena);
    }
    pat_context_free(own);
    pat_arena_free(arena);
    return NULL;
}

START_TEST(eight_threads_rewrite_one_tree)
{
    random_source random = {7};
    const sample_term *input = sample_new_pair(context, term_of("mark(many([leaf(1), leaf(2)]))"),
                                               random_term(&random, 5000));
    const sample_term *expected = rewritten(&sample_everything_ruleset, input);
    ck_assert_uint_gt(pat_context_firings(context), 100);
    shared_work works[THREADS];
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        works[i] = (shared_work){input, expected, 0};
        ck_assert_int_eq(pthread_create(&threads[i], NULL, rewrite_shared_tree, &works[i]), 0);
    }
    for (size_t i = 0; i < THREADS; i++) {
        ck_assert_int_eq(pthread_join(threads[i], NULL), 0);
        ck_assert_uint_eq(works[i].agreements, REWRITES_EACH);
    }
}
END_TEST

static bool announce_start(pat_context *caller, const pat_firing *firing, void *started)
{
    (void)caller;
    (void)firing;
    atomic_store((atomic_bool *)started, true);
    return true;
}

static void *cancel_once_started(void *started)
{
    while (!atomic_load((atomic_bool *)started))
        sched_yield();
    pat_context_cancel(context);
    return NULL;
}

/* Rules that loop, and a search that fires no rule after the first. */
START_TEST(another_thread_cancels)
{
    sample_term_list items = {0};
    ck_assert(sample_counted(context, 5000, items, &items));
    const sample_term *input =
        sample_new_pair(context, term_of("wrap(leaf(1))"), sample_new_many(context, items));
    atomic_bool started = false;
    pthread_t thread;
    pat_context_set_budget(context, UINT64_MAX, UINT64_MAX);
    pat_context_set_hook(context, announce_start, &started);
    ck_assert_int_eq(pthread_create(&thread, NULL, cancel_once_started, &started), 0);
    const pat_ruleset *rules = _i ? &sample_endless_ruleset : &sample_stalling_ruleset;
    ck_assert_ptr_eq(rewritten(rules, input), input);
    ck_assert_int_eq(pat_context_status(context), PAT_CANCELLED);
    ck_assert_int_eq(pthread_join(thread, NULL), 0);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("runtime threads");
    TCase *tests = add_context_case(suite);
    tcase_add_test(tests, eight_threads_rewrite_one_tree);
    tcase_add_loop_test(tests, another_thread_cancels, 0, 2);
    return suite;
}
