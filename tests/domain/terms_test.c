/* Checks domains as values in terms, and that built-in functions report a lack of memory. */
#include "domain/fixtures.h"
#include "support/suite.h"

#include <pat/domain_builtins.h>
#include <pat/term.h>

static const struct {
    const pat_type *type;
    const char *text, *printed;
} terms[] = {
    {&pat_domain_type, "domain ( \"{2, 1}\", )", "domain(\"{1, 2}\")"},
    {&pat_domain_type, "domain(\"float {NULL}\")", "domain(\"float {NULL}\")"},
    {&pat_domain_type, "domain(\"{'\\\")''\\n\\x00é'}\")", "domain(\"{'\\\")''\\n\\x00é'}\")"},
    {&pat_tuple_domain_type, "tuple_domain(\"2: {true}; -1: int {all}\")",
     "tuple_domain(\"-1: int {all}; 2: {true}\")"},
    {&pat_domain_type, "domain(\"{\")", NULL},
    {&pat_domain_type, "domain(\"{'\\q'}\")", NULL},
    {&pat_domain_type, "domain(1)", NULL},
    {&pat_domain_type, "domain(\"{1}\", 2)", NULL},
    {&pat_tuple_domain_type, "domain(\"all\")", NULL},
    {&pat_tuple_domain_type, "tuple_domain(\"a: {1}\")", NULL},
};

START_TEST(reads_and_prints_a_term)
{
    pat_arena *arena = pat_arena_new(NULL, 0);
    pat_context *context = pat_context_new(arena, NULL);
    const pat_type *type = terms[_i].type;
    const void *values[2] = {NULL, NULL};
    ck_assert_int_eq(pat_read(context, type, string_of(terms[_i].text), &values[0]),
                     terms[_i].printed ? PAT_OK : PAT_SYNTAX_ERROR);
    if (terms[_i].printed) {
        ck_assert_str_eq(pat_to_text(context, type, &values[0]), terms[_i].printed);
        ck_assert(pat_read(context, type, string_of(terms[_i].printed), &values[1]) == PAT_OK);
        ck_assert(pat_equal(context, type, &values[0], &values[1]));
        ck_assert(pat_hash(context, type, &values[0]) == pat_hash(context, type, &values[1]));
    }
    pat_context_free(context);
    pat_arena_free(arena);
}
END_TEST

/* Takes a domain apart and puts it together again, by way of a tuple. */
static bool rebuild(pat_context *context, const pat_domain **domain)
{
    static const int64_t numbers[] = {3, 1, 2};
    pat_list keys = {numbers, 3};
    pat_list domains;
    const pat_tuple_domain *tuple = NULL;
    return pat_call_domain_of_ints(context, keys, domain) &&
           pat_call_domain_ints(context, *domain, &keys) &&
           pat_call_domain_ranges(context, *domain, &domains) &&
           pat_call_domain_intersect_all(context, domains, domain) &&
           pat_call_tuple_of_lists(context, keys, domains, &tuple) &&
           pat_call_tuple_keys(context, tuple, &keys) &&
           pat_call_tuple_rename(context, tuple, keys, keys, &tuple) &&
           pat_call_tuple_domains(context, tuple, &domains) &&
           pat_call_domain_union_all(context, domains, domain);
}

START_TEST(a_lack_of_memory_is_an_error)
{
    size_t errors = 0;
    bool done = false;
    for (size_t limit = 128; !done; limit += 8) {
        pat_arena *arena = pat_arena_new(NULL, limit);
        pat_context *context = pat_context_new(arena, NULL);
        if (context) {
            const pat_domain *domain = NULL;
            done = rebuild(context, &domain);
            errors += !done;
            ck_assert_int_eq(pat_context_status(context), done ? PAT_OK : PAT_NO_MEMORY);
            ck_assert(!done || pat_domain_range_count(domain) == 3);
        }
        pat_context_free(context);
        pat_arena_free(arena);
    }
    ck_assert_uint_gt(errors, 100);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("domains in terms");
    TCase *tests = tcase_create("terms");
    tcase_add_loop_test(tests, reads_and_prints_a_term, 0, ROWS(terms));
    tcase_add_test(tests, a_lack_of_memory_is_an_error);
    suite_add_tcase(suite, tests);
    return suite;
}
