/* A Check fixture that gives each test an arena and a context, and terms as text in them. */
#ifndef TESTS_SUPPORT_IN_CONTEXT_H
#define TESTS_SUPPORT_IN_CONTEXT_H

#include "support/suite.h"

#include <pat.h>

#include <string.h>

static pat_arena *arena;
static pat_context *context;

static inline void open_context(void)
{
    arena = pat_arena_new(NULL, 0);
    context = pat_context_new(arena, NULL);
}

static inline void close_context(void)
{
    pat_context_free(context);
    pat_arena_free(arena);
}

/* A suite of these tests, which end with NULL. More may be added to `*tests`. */
static inline Suite *suite_in_context(const char *name, const TTest *const *simple, TCase **tests)
{
    Suite *suite = suite_create(name);
    TCase *made = tcase_create(name);
    tcase_add_checked_fixture(made, open_context, close_context);
    for (; *simple; simple++)
        tcase_add_test(made, *simple);
    suite_add_tcase(suite, made);
    if (tests)
        *tests = made;
    return suite;
}

static inline const void *node_of(const pat_type *family, const char *term)
{
    const void *root = NULL;
    const pat_status status =
        pat_read(context, family, pat_string_of(term, strlen(term)), (void *)&root);
    ck_assert_msg(status == PAT_OK, "%s: %s", term, pat_context_message(context));
    return root;
}

static inline const char *text_of(const pat_type *family, const void *root)
{
    const char *term = pat_to_text(context, family, (const void *)&root);
    ck_assert_msg(term != NULL, "%s", pat_context_message(context));
    return term;
}

/* Checks the context's error, and clears it. */
static inline void expect_error(pat_status status, const char *message)
{
    ck_assert_int_eq(pat_context_status(context), status);
    ck_assert_msg(strstr(pat_context_message(context), message), "expected \"%s\", got \"%s\"",
                  message, pat_context_message(context));
    pat_context_clear_error(context);
}

#endif
