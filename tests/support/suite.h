/* What every Check program defines; main.c runs it. */
#ifndef TESTS_SUPPORT_SUITE_H
#define TESTS_SUPPORT_SUITE_H

#include <check.h>

#define ROWS(table) ((int)(sizeof(table) / sizeof((table)[0])))

Suite *test_suite(void);

#endif
