/* Short ways to build run-time patterns over plans.pat. */
#ifndef TESTS_PATTERN_SAMPLES_H
#define TESTS_PATTERN_SAMPLES_H

#include "plans.h"

#include "support/in_context.h"

static const pat_capture CHILD = {"CHILD", &plans_rel_type};
static const pat_capture COUNT = {"COUNT", &pat_int_type};

static inline bool test_even(pat_context *unused, const void *value, void *calls)
{
    (void)unused;
    if (calls)
        ++*(int *)calls;
    return *(const int64_t *)value % 2 == 0;
}

static inline bool get_rows(pat_context *in, const void *value, void *result, void *state)
{
    (void)state;
    pat_int_optional rows;
    if (!plans_rows(in, *(const plans_rel *const *)value, &rows) || !rows.present)
        return false;
    *(int64_t *)result = rows.value;
    return true;
}

static const pat_predicate is_even = {"is_even", &pat_int_type, test_even, NULL};
static const pat_property rows = {"rows", &plans_rel_type, &pat_int_type, get_rows, NULL};

static inline const plans_rel *plan(const char *term)
{
    return node_of(&plans_rel_type, term);
}

static inline const pat_pattern *any(const pat_type *described)
{
    return pat_pattern_any(context, described);
}

static inline const pat_pattern *of_kind(const char *name)
{
    return pat_pattern_kind(context, &plans_rel_type, name);
}

static inline const pat_pattern *number(int64_t value)
{
    return pat_pattern_equal(context, &pat_int_type, &value);
}

static inline const pat_pattern *with(const pat_pattern *outer, const char *name,
                                      const pat_pattern *inner)
{
    return pat_pattern_with(context, outer, name, inner);
}

static inline const pat_pattern *as(const pat_pattern *outer, const pat_capture *key)
{
    return pat_pattern_as(context, outer, key);
}

static inline const pat_pattern *limit_over_project(void)
{
    return with(of_kind("limit"), "source", as(of_kind("project"), &CHILD));
}

static inline const pat_pattern *compiled(void)
{
    return pat_pattern_compiled(context, &plans_limit_over_project_matcher);
}

#endif
