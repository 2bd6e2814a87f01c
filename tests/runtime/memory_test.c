/* Arenas, and every allocation failing in turn. */
#include "runtime/suite.h"

#include <stdlib.h>

typedef struct {
    size_t calls;
    size_t failing_call; /* counted from 1, or 0 */
    size_t refused_size; /* or 0 */
    size_t last_size;
    size_t live_bytes;
    size_t peak_bytes;
} ledger;

static void *allocate_in_ledger(size_t size, void *state)
{
    ledger *counts = state;
    if (++counts->calls == counts->failing_call || size == counts->refused_size)
        return NULL;
    counts->last_size = size;
    counts->live_bytes += size;
    if (counts->live_bytes > counts->peak_bytes)
        counts->peak_bytes = counts->live_bytes;
    return malloc(size);
}

static void release_in_ledger(void *memory, size_t size, void *state)
{
    ((ledger *)state)->live_bytes -= size;
    free(memory);
}

static pat_arena *arena_in(ledger *counts, size_t limit)
{
    return pat_arena_new(&(pat_allocator){allocate_in_ledger, release_in_ledger, counts}, limit);
}

START_TEST(an_arena_aligns_and_reuses_its_blocks)
{
    ledger counts = {0};
    pat_arena *arena = arena_in(&counts, 0);
    size_t calls = 0;
    for (int round = 0; round < 3; round++) {
        calls = counts.calls;
        for (size_t size = 0; size < 3000000; size = size * 3 / 2 + 1) {
            void *memory = pat_arena_allocate(arena, size);
            ck_assert(memory && (uintptr_t)memory % _Alignof(max_align_t) == 0);
            memset(memory, 1, size);
        }
        ck_assert_uint_eq(pat_arena_size(arena), counts.live_bytes);
        pat_arena_reset(arena);
    }
    ck_assert_uint_eq(counts.calls, calls);
    ck_assert_ptr_null(pat_arena_allocate(arena, SIZE_MAX));
    pat_arena_free(arena);
    ck_assert_uint_eq(counts.live_bytes, 0);
}
END_TEST

START_TEST(a_reset_makes_the_whole_limit_available)
{
    pat_arena *arena = pat_arena_new(NULL, 100000);
    while (pat_arena_allocate(arena, 100))
        ck_assert_uint_le(pat_arena_size(arena), 100000);
    ck_assert_uint_gt(pat_arena_size(arena), 99000);
    pat_arena_reset(arena);
    ck_assert_ptr_nonnull(pat_arena_allocate(arena, 99000));
    pat_arena_free(arena);
    ck_assert_ptr_null(pat_arena_new(NULL, 1));
}
END_TEST

static bool take_snapshot(pat_context *caller, const pat_firing *firing, void *state)
{
    (void)state;
    return pat_firing_snapshot(caller, firing, &(pat_snapshot){0}) == PAT_OK;
}

static const pat_node *keep_node(pat_walk *walk, const pat_node *node, void *state)
{
    (void)walk;
    (void)state;
    return node;
}

static const pat_node *rewrite_or_keep(pat_context *caller, const pat_ruleset *rules,
                                       const pat_type *tree, const pat_node *input)
{
    const pat_node *result = NULL;
    if (pat_rewrite(caller, rules, tree, input, &result) != PAT_OK && result != input)
        ck_abort_msg("a rewrite that failed did not give back its input");
    return result;
}

/* Uses every part of the runtime that allocates. NULL on an error. */
static const char *use_everything(pat_context *caller, const pat_ruleset *rules,
                                  const pat_type *tree, const pat_node *input)
{
    const pat_node *copy = NULL;
    /* Rounds run on the C stack only while there is neither a hook nor a disabled rule. */
    pat_context_enable_rule(caller, NULL, "peel");
    pat_context_set_hook(caller, NULL, NULL);
    rewrite_or_keep(caller, repeated(rules), tree, input);
    pat_context_disable_rule(caller, NULL, "peel");
    rewrite_or_keep(caller, repeated(rules), tree, input);
    pat_context_set_hook(caller, take_snapshot, NULL);
    const pat_node *result = rewrite_or_keep(caller, rules, tree, input);
    sample_simple_new_mark(
        caller, sample_new_pair(caller, sample_new_nothing(caller), sample_new_nothing(caller)));
    pat_walk_tree(caller, &(pat_walker){.leave = keep_node, .shared_once = true}, tree, result,
                  NULL);
    const char *text = pat_to_text(caller, tree, (const void *)&result);
    if (!text || pat_read(caller, tree, string_of(text), (void *)&copy) != PAT_OK)
        return NULL;
    return pat_same_node(caller, tree, result, copy) &&
                   pat_hash(caller, tree, (const void *)&result) ==
                       pat_hash(caller, tree, (const void *)&copy) &&
                   !pat_stopped(caller)
               ? text
               : NULL;
}

typedef struct {
    const pat_ruleset *rules;
    const pat_type *tree;
    const pat_node *input;
    const char *expected;
} job;

static job make_job(bool foreign)
{
    job made = {&hosted_simplify_ruleset, &hosted_node_type, NULL, NULL};
    if (foreign) {
        cell *cells = (cell *)read_node(made.tree, "row([atom(9), fork(atom(1), atom(2))])");
        for (int i = 0; i < 70; i++)
            cells = new_nest(context, cells);
        made.input = (const pat_node *)cells;
    } else {
        const sample_term *items[20] = {term_of("grid([[mark(leaf(1))]])")};
        for (int64_t i = 1; i < 20; i++)
            items[i] = wraps_around(sample_new_leaf(context, 100 * i), i == 7 ? 41 : 1);
        const sample_term *many =
            sample_new_many(context, sample_term_list_copy(context, items, 20));
        made = (job){&sample_everything_ruleset, &sample_term_type,
                     (const pat_node *)sample_new_mark(context, many), NULL};
    }
    made.expected = use_everything(context, made.rules, made.tree, made.input);
    ck_assert_ptr_nonnull(made.expected);
    return made;
}

/* Whether it succeeded. After a refusal that does not recur, the context must work again. */
static bool run_job(const job *work, ledger *counts, size_t limit)
{
    pat_arena *arena = arena_in(counts, limit);
    pat_context *caller = pat_context_new(arena, &host);
    const char *text = caller ? use_everything(caller, work->rules, work->tree, work->input) : NULL;
    const bool succeeded = text != NULL;
    if (caller && !text) {
        ck_assert_int_eq(pat_context_status(caller), PAT_NO_MEMORY);
        pat_context_clear_error(caller);
        text = use_everything(caller, work->rules, work->tree, work->input);
        ck_assert(text || limit);
    }
    ck_assert(!text || strcmp(text, work->expected) == 0);
    pat_context_free(caller);
    pat_arena_free(arena);
    ck_assert_uint_eq(counts->live_bytes, 0);
    return succeeded;
}

START_TEST(each_call_of_the_allocator_may_fail)
{
    const job work = make_job(_i);
    const char *input = node_text(work.tree, work.input);
    ledger all = {0};
    ck_assert(run_job(&work, &all, 0));
    for (size_t call = 1; call <= all.calls; call++)
        ck_assert(!run_job(&work, &(ledger){.failing_call = call}, 0));
    ck_assert_str_eq(node_text(work.tree, work.input), input);
}
END_TEST

/* Most allocations never reach the allocator. So the arena is left ever more room in its block, and
 * is refused another: once its blocks have stopped growing, nothing else asks for just as much. */
START_TEST(each_allocation_in_the_arena_may_fail)
{
    enum { LARGE = 1 << 20 };
    const job work = make_job(_i);
    const char *input = node_text(work.tree, work.input);
    ledger counts = {0};
    pat_arena *arena = arena_in(&counts, 0);
    pat_context *caller = pat_context_new(arena, &host);
    pat_space *space = pat_head(caller)->space;
    while (pat_arena_size(arena) < LARGE)
        pat_arena_allocate(arena, 1024);
    counts.refused_size = counts.last_size;
    pat_arena_allocate(arena, LARGE);
    const char *text = NULL;
    size_t room = 0;
    for (; !text && room < LARGE / 2; room += 8) {
        pat_context_clear_error(caller);
        space->next = space->end - room;
        text = use_everything(caller, work.rules, work.tree, work.input);
        ck_assert_int_eq(pat_context_status(caller), text ? PAT_OK : PAT_NO_MEMORY);
    }
    ck_assert_uint_gt(room, 8000);
    ck_assert_str_eq(text, work.expected);
    ck_assert_str_eq(node_text(work.tree, work.input), input);
    pat_context_free(caller);
    pat_arena_free(arena);
    ck_assert_uint_eq(counts.live_bytes, 0);
}
END_TEST

START_TEST(a_limit_is_never_passed)
{
    const job work = make_job(_i);
    bool succeeded = false;
    for (size_t limit = 64; !succeeded; limit += 256) {
        ledger counts = {0};
        succeeded = run_job(&work, &counts, limit);
        ck_assert_uint_le(counts.peak_bytes, limit);
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("runtime memory");
    TCase *tests = add_context_case(suite);
    tcase_add_test(tests, an_arena_aligns_and_reuses_its_blocks);
    tcase_add_test(tests, a_reset_makes_the_whole_limit_available);
    tcase_add_loop_test(tests, each_call_of_the_allocator_may_fail, 0, 2);
    tcase_add_loop_test(tests, each_allocation_in_the_arena_may_fail, 0, 2);
    tcase_add_loop_test(tests, a_limit_is_never_passed, 0, 2);
    return suite;
}
