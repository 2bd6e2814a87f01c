/* The built-in functions against their plain definitions, and builders and memos. */
#include "runtime/suite.h"

#include <math.h>

enum { MOST_ITEMS = 80 };

typedef struct {
    int64_t items[2 * MOST_ITEMS];
    size_t count;
} ints;

static pat_list list_of(const ints *list)
{
    return pat_list_of(list->items, list->count);
}

static size_t position_in(const ints *list, int64_t value)
{
    size_t i = 0;
    while (i < list->count && list->items[i] != value)
        i++;
    return i;
}

/* Near each other, a word apart, or at the ends of the range. Some lists have only small ids. */
static ints random_ints(random_source *random)
{
    static const int64_t spacings[] = {1, 7, 64, INT64_MAX / 32};
    const int64_t spacing = spacings[random_below(random, 4)];
    const bool only_ids = random_percent(random, 40);
    ints list = {.count = random_below(random, random_percent(random, 50) ? MOST_ITEMS : 6)};
    for (size_t i = 0; i < list.count; i++) {
        list.items[i] = only_ids ? (int64_t)random_below(random, 64 * PAT_DENSE_WORDS + 2)
                                 : ((int64_t)random_below(random, 64) - 32) * spacing;
        if (!only_ids && random_percent(random, 2))
            list.items[i] = random_percent(random, 50) ? INT64_MIN : INT64_MAX;
    }
    return list;
}

static ints chosen(const ints *list, const ints *other, bool in_other)
{
    ints result = {.count = 0};
    for (size_t i = 0; i < list->count; i++)
        if ((position_in(other, list->items[i]) < other->count) == in_other)
            result.items[result.count++] = list->items[i];
    return result;
}

static ints firsts(const ints *list)
{
    ints result = {.count = 0};
    for (size_t i = 0; i < list->count; i++)
        if (position_in(list, list->items[i]) == i)
            result.items[result.count++] = list->items[i];
    return result;
}

static ints ascending(ints list)
{
    for (size_t i = 1; i < list.count; i++) {
        const int64_t item = list.items[i];
        size_t at = i;
        for (; at && list.items[at - 1] > item; at--)
            list.items[at] = list.items[at - 1];
        list.items[at] = item;
    }
    return list;
}

static bool holds(pat_list list, ints expected)
{
    return pat_same_items(list, list_of(&expected), sizeof(int64_t));
}

START_TEST(lists_filter_and_sort)
{
    const pat_type *type = &pat_int_type;
    random_source random = {5};
    for (int i = 0; i < 500; i++) {
        const ints list = random_ints(&random);
        const ints other = random_ints(&random);
        pat_list result;
        ck_assert(pat_unique(context, type, list_of(&list), &result) &&
                  holds(result, firsts(&list)));
        ck_assert(pat_without(context, type, list_of(&list), list_of(&other), &result) &&
                  holds(result, chosen(&list, &other, false)));
        ck_assert(pat_common(context, type, list_of(&list), list_of(&other), &result) &&
                  holds(result, chosen(&list, &other, true)));
        ck_assert(pat_sort(context, type, list_of(&list), &result) &&
                  holds(result, ascending(list)));
        const size_t expected = position_in(&list, other.items[0]);
        bool contained = false;
        int64_t index = -1;
        ck_assert(pat_contains(context, type, list_of(&list), other.items, &contained));
        ck_assert(pat_index_of(context, type, list_of(&list), other.items, &index) == contained);
        ck_assert(contained ? index == (int64_t)expected : expected == list.count);
    }
}
END_TEST

/* Each leaf is a new node, so equal ones have different addresses. */
static pat_list leaves_of(const ints *list)
{
    const sample_term **leaves = pat_allocate(context, list->count * sizeof *leaves);
    for (size_t i = 0; i < list->count; i++)
        leaves[i] = sample_new_leaf(context, list->items[i]);
    return pat_list_of((const void *)leaves, list->count);
}

static bool has_leaves(pat_list leaves, ints expected)
{
    ints values = {.count = leaves.count};
    for (size_t i = 0; i < leaves.count; i++)
        values.items[i] = sample_as_leaf(((const sample_term *const *)leaves.items)[i])->value;
    return holds(list_of(&values), expected);
}

START_TEST(lists_of_nodes_filter_by_value)
{
    const pat_type *type = &sample_term_type;
    random_source random = {7};
    for (int i = 0; i < 500; i++) {
        const ints list = random_ints(&random);
        ints other = random_ints(&random);
        const pat_list leaves = leaves_of(&list);
        pat_list others = leaves_of(&other);
        if (i % 2) {
            other = list;
            other.count = list.count / 2;
            others = pat_list_of(leaves.items, other.count);
        }
        pat_list result;
        ck_assert(pat_unique(context, type, leaves, &result) && has_leaves(result, firsts(&list)));
        ck_assert(pat_without(context, type, leaves, others, &result) &&
                  has_leaves(result, chosen(&list, &other, false)));
        ck_assert(pat_common(context, type, leaves, others, &result) &&
                  has_leaves(result, chosen(&list, &other, true)));
    }
}
END_TEST

#define LIST_TYPE(of)                                                    \
    {                                                                    \
        .tag = PAT_TYPE_LIST, .size = sizeof(pat_list), .element = &(of) \
    }

static const pat_type int_list = LIST_TYPE(pat_int_type);
static const pat_type int_lists = LIST_TYPE(int_list);
static const pat_type string_list = LIST_TYPE(pat_string_type);

START_TEST(keys_sort_and_group_stably)
{
    const pat_type *key_type = &pat_string_type;
    pat_list keys;
    pat_list list;
    pat_list result;
    pat_read(context, &string_list, PAT_STRING("[\"b\", \"a\", \"b\", \"\", \"a\"]"), &keys);
    ck_assert(pat_indices(context, key_type, keys, &list));
    ck_assert(pat_sort_by(context, &pat_int_type, key_type, list, keys, &result));
    ck_assert_str_eq(value_text(&int_list, &result), "[3, 1, 4, 0, 2]");
    ck_assert(pat_group_by(context, &pat_int_type, key_type, list, keys, &result));
    ck_assert_str_eq(value_text(&int_lists, &result), "[[0, 2], [1, 4], [3]]");
    ck_assert(pat_reverse(context, &pat_int_type, list, &result));
    ck_assert_str_eq(value_text(&int_list, &result), "[4, 3, 2, 1, 0]");
    keys.count--;
    ck_assert(!pat_sort_by(context, &pat_int_type, key_type, list, keys, &result));
    ck_assert(!pat_group_by(context, &pat_int_type, key_type, list, keys, &result));
    ck_assert_int_eq(pat_context_status(context), PAT_OK);
}
END_TEST

static bool has_members(const pat_int_set *set, ints list)
{
    const ints expected = ascending(firsts(&list));
    pat_list members;
    for (size_t i = 0; i < expected.count; i++) {
        int64_t rank = -1;
        if (!pat_set_rank(set, expected.items[i], &rank) || rank != (int64_t)i)
            return false;
    }
    return pat_set_members(context, set, &members) && holds(members, expected) &&
           pat_set_length(set) == (int64_t)expected.count;
}

static void check_sets(const ints *left, const ints *right)
{
    const pat_int_set *sets[2];
    const pat_int_set *result;
    ints both = *left;
    memcpy(both.items + both.count, right->items, right->count * sizeof(int64_t));
    both.count += right->count;
    ck_assert(pat_set_of(context, list_of(left), &sets[0]) && has_members(sets[0], *left));
    ck_assert(pat_set_of(context, list_of(right), &sets[1]));
    ck_assert(pat_set_union(context, sets[0], sets[1], &result) && has_members(result, both));
    ck_assert(pat_set_subset(sets[1], result));
    const pat_int_set *whole;
    ck_assert(pat_set_of(context, list_of(&both), &whole));
    const pat_type *type = &pat_int_set_type;
    ck_assert(pat_equal(context, type, (const void *)&whole, (const void *)&result));
    ck_assert(pat_hash(context, type, (const void *)&whole) ==
              pat_hash(context, type, (const void *)&result));
    ck_assert(pat_set_union_all(context, pat_list_of((const void *)sets, 2), &result) &&
              has_members(result, both));
    ck_assert(pat_set_intersect(context, sets[0], sets[1], &result) &&
              has_members(result, chosen(left, right, true)));
    ck_assert(pat_set_overlaps(sets[0], sets[1]) == (pat_set_length(result) > 0));
    ck_assert(pat_set_subtract(context, sets[0], sets[1], &result) &&
              has_members(result, chosen(left, right, false)));
    ck_assert(pat_set_subset(sets[0], sets[1]) == (pat_set_length(result) == 0));
    const bool contained = position_in(left, right->items[0]) < left->count;
    ck_assert(pat_set_contains(sets[0], right->items[0]) == contained);
    ck_assert(pat_set_rank(sets[0], right->items[0], &(int64_t){0}) == contained);
}

START_TEST(sets_agree_with_lists)
{
    random_source random = {6};
    for (int i = 0; i < 1000; i++) {
        const ints left = random_ints(&random);
        const ints right = random_ints(&random);
        check_sets(&left, &right);
    }
}
END_TEST

static const struct {
    double value;
    bool fits;
    int64_t floor, ceiling;
} roundings[] = {{1.5, true, 1, 2},     {-1.5, true, -2, -1}, {-0x1p63, true, INT64_MIN, INT64_MIN},
                 {0x1p63, false, 0, 0}, {NAN, false, 0, 0},   {-INFINITY, false, 0, 0}};

START_TEST(floats_round_within_range)
{
    int64_t floor = 0;
    int64_t ceiling = 0;
    ck_assert(pat_floor(roundings[_i].value, &floor) == roundings[_i].fits);
    ck_assert(pat_ceil(roundings[_i].value, &ceiling) == roundings[_i].fits);
    ck_assert(floor == roundings[_i].floor && ceiling == roundings[_i].ceiling);
}
END_TEST

START_TEST(numbers_fold)
{
    const int64_t integers[] = {2, -3, 4, INT64_MAX};
    const double floats[] = {2, -3, 4};
    int64_t integer = 0;
    double real = 0;
    ck_assert(pat_sum_ints(pat_list_of(integers, 3), &integer) && integer == 3);
    ck_assert(pat_min_ints(pat_list_of(integers, 3), &integer) && integer == -3);
    ck_assert(pat_max_ints(pat_list_of(integers, 3), &integer) && integer == 4);
    ck_assert(pat_min_floats(pat_list_of(floats, 3), &real) && real == -3);
    ck_assert(pat_max_floats(pat_list_of(floats, 3), &real) && real == 4);
    ck_assert(pat_sum_floats(pat_list_of(floats, 3)) == 3);
    ck_assert(!pat_sum_ints(pat_list_of(integers, 4), &integer));
    ck_assert(!pat_min_ints(pat_list_of(NULL, 0), &integer));
    ck_assert(!pat_divide(INT64_MIN, -1, &integer) && !pat_remainder(1, 0, &integer));
    ck_assert(pat_remainder(INT64_MIN, -1, &integer) && integer == 0);
}
END_TEST

START_TEST(strings_join_and_lower)
{
    pat_string string;
    ck_assert(pat_concat(context, PAT_STRING("AÉ"), PAT_STRING("z["), &string));
    ck_assert(pat_lower(context, string, &string) && pat_same_string(string, PAT_STRING("aÉz[")));
    ck_assert(pat_starts_with(string, PAT_STRING("a")) && pat_starts_with(string, string));
    ck_assert(!pat_starts_with(PAT_STRING("a"), string));
}
END_TEST

static pat_list appended(pat_list list, int64_t item)
{
    pat_builder builder = {0};
    ck_assert(pat_extend(context, &builder, list.items, list.count, sizeof item));
    ck_assert(pat_push(context, &builder, &item, sizeof item));
    return pat_list_of(builder.items, builder.count);
}

START_TEST(lists_that_share_a_start_stay_apart)
{
    ck_assert(pat_enter(context, "test"));
    const pat_list start = appended(appended(pat_list_of(NULL, 0), 1), 2);
    const pat_list lists[] = {appended(start, 3), appended(start, 4), start};
    pat_leave(context);
    ck_assert_str_eq(value_text(&int_lists, &(pat_list){lists, 3}),
                     "[[1, 2, 3], [1, 2, 4], [1, 2]]");
}
END_TEST

START_TEST(an_accumulator_takes_linear_memory)
{
    sample_term_list list = {0};
    ck_assert(sample_counted(context, 100000, list, &list));
    ck_assert_uint_eq(list.count, 100000);
    ck_assert_int_eq(sample_as_leaf(list.items[40000])->value, 60000);
    ck_assert_uint_lt(pat_arena_size(pat_context_arena(context)), 100 * list.count);
}
END_TEST

START_TEST(memos_last_for_one_call)
{
    const sample_term *tower = doubling_tower(term_of("leaf(1)"), 60);
    int64_t result = 0;
    for (size_t calls = 1; calls <= 2; calls++) {
        ck_assert(sample_weight_of(context, tower, &result) && result == INT64_C(1) << 60);
        ck_assert_uint_eq(host.probes, calls);
    }
    const pat_int_list steps = {(const int64_t[]){1, 2}, 2};
    ck_assert(
        sample_paths(context, 80, steps, (pat_string_optional){PAT_STRING("a"), true}, &result));
    ck_assert_int_eq(result, 61305790721611591); /* the 82nd Fibonacci number */
}
END_TEST

START_TEST(min_max_and_unique_agree_with_sort_on_floats)
{
    static const double ascending[] = {-INFINITY, -0.0, 0.0, 1.0, INFINITY, NAN};
    for (size_t i = 0; i < 6; i++) {
        for (size_t j = 0; j < 6; j++) {
            const pat_list pair = pat_list_of((double[]){ascending[i], ascending[j]}, 2);
            pat_list sorted;
            pat_list distinct;
            ck_assert(pat_sort(context, &pat_float_type, pair, &sorted));
            ck_assert(pat_unique(context, &pat_float_type, pair, &distinct));
            const double *ends = sorted.items;
            ck_assert(pat_same_float(ends[0], ascending[i < j ? i : j]));
            ck_assert(pat_same_float(ends[0], pat_min_float(ascending[i], ascending[j])));
            ck_assert(pat_same_float(ends[1], pat_max_float(ascending[i], ascending[j])));
            ck_assert_uint_eq(distinct.count, i == j ? 1 : 2);
        }
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("runtime built-ins");
    TCase *tests = add_context_case(suite);
    tcase_add_test(tests, lists_filter_and_sort);
    tcase_add_test(tests, lists_of_nodes_filter_by_value);
    tcase_add_test(tests, keys_sort_and_group_stably);
    tcase_add_test(tests, sets_agree_with_lists);
    tcase_add_loop_test(tests, floats_round_within_range, 0, ROWS(roundings));
    tcase_add_test(tests, numbers_fold);
    tcase_add_test(tests, strings_join_and_lower);
    tcase_add_test(tests, lists_that_share_a_start_stay_apart);
    tcase_add_test(tests, an_accumulator_takes_linear_memory);
    tcase_add_test(tests, memos_last_for_one_call);
    tcase_add_test(tests, min_max_and_unique_agree_with_sort_on_floats);
    return suite;
}
