/* The compiler's printing, tables and pools. */
#include "base/slots.h"
#include "base/text.h"
#include "support/suite.h"

#include <stdio.h>
#include <string.h>

#if HAS_ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
#endif

static pool *memory;

static void set_up(void)
{
    memory = pool_new();
}

static void tear_down(void)
{
    pool_free(memory);
}

#define ASSERT_PRINTS_AS_LIBC(...)                                    \
    do {                                                              \
        char expected[1024];                                          \
        text out = {.memory = memory};                                \
        snprintf(expected, sizeof expected, __VA_ARGS__);             \
        text_format(&out, __VA_ARGS__);                               \
        ck_assert_str_eq(text_string(&out), expected);                \
        ck_assert_uint_eq(out.length, strlen(expected));              \
        ck_assert_str_eq(pool_format(memory, __VA_ARGS__), expected); \
    } while (0)

/* The lengths pass those at which a first attempt runs out of room. */
START_TEST(prints_as_libc_does)
{
    for (size_t length = 0; length < 300; length++) {
        const char *word = memset(NEW_ARRAY(memory, char, length + 1), 'x', length);
        ASSERT_PRINTS_AS_LIBC("%s", word);
        ASSERT_PRINTS_AS_LIBC("(%s) and %zu, %u%zu", word, SIZE_MAX, 0U, length);
        ASSERT_PRINTS_AS_LIBC("%s%zu%% %-4d%zx %.2s", word, length, -1, length, word);
    }
}
END_TEST

START_TEST(keeps_slots_in_place_as_the_table_grows)
{
    enum { COUNT = 1000 };
    slot_table table = {0};
    void **slots[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        const slot_key key = {i % 10, i / 10 % 10, i / 100};
        ck_assert_ptr_null(slot_value(&table, key));
        slots[i] = slot_at(memory, &table, key);
        *slots[i] = (void *)&slots[i];
    }
    for (size_t i = 0; i < COUNT; i++) {
        const slot_key key = {i % 10, i / 10 % 10, i / 100};
        ck_assert_ptr_eq(slot_at(memory, &table, key), slots[i]);
        ck_assert_ptr_eq(slot_value(&table, key), &slots[i]);
    }
}
END_TEST

#if HAS_ADDRESS_SANITIZER
START_TEST(poisons_what_lies_around_a_piece)
{
    const size_t size = (size_t)_i;
    char *piece = pool_bytes(memory, size);
    pool_bytes(memory, size);
    ck_assert_ptr_null(__asan_region_is_poisoned(piece, size));
    ck_assert(__asan_address_is_poisoned(piece - 1));
    ck_assert(__asan_address_is_poisoned(piece + size));
    memory = pool_emptied(memory);
    ck_assert(__asan_address_is_poisoned(piece));
}
END_TEST
#endif

Suite *test_suite(void)
{
    Suite *suite = suite_create("compiler base");
    TCase *tests = tcase_create("compiler base");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_set_timeout(tests, 60);
    tcase_add_test(tests, prints_as_libc_does);
    tcase_add_test(tests, keeps_slots_in_place_as_the_table_grows);
#if HAS_ADDRESS_SANITIZER
    tcase_add_loop_test(tests, poisons_what_lies_around_a_piece, 0, 18);
#endif
    suite_add_tcase(suite, tests);
    return suite;
}
