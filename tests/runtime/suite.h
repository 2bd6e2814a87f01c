/* Starts a suite whose tests each get a context. */
#ifndef TESTS_RUNTIME_SUITE_H
#define TESTS_RUNTIME_SUITE_H

#include "runtime/fixture.h"
#include "support/suite.h"

static inline TCase *add_context_case(Suite *suite)
{
    TCase *tests = tcase_create("with a context");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_set_timeout(tests, 120);
    suite_add_tcase(suite, tests);
    return tests;
}

#define ASSERT_HOLDS(text, part) \
    ck_assert_msg(strstr(text, part) != NULL, "\"%s\" lacks \"%s\"", text, part)

#endif
