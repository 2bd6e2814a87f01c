/* Takes the plan's tests, and yields one verdict for each, in order. */
#include "driver.h"

#include <stdlib.h>

static bool evaluate(pat_context *context, bool (*probe)(pat_context *, void *), void *value)
{
    if (!pat_enter(context, "the test"))
        return false;
    const bool succeeded = probe(context, value);
    pat_leave(context);
    return succeeded && !pat_stopped(context);
}

static void send_breakage(const pat_driver *driver, const char *failure)
{
    const char *cause =
        pat_stopped(driver->context) ? pat_context_message(driver->context) : failure;
    pat_driver_send(driver, PAT_MESSAGE_TEST_BROKE, 0, 0, pat_string_of(cause, strlen(cause)));
}

static void send_result(const pat_driver *driver, const pat_driver_test *test, const void *input,
                        const void *result)
{
    const bool unchanged =
        !test->subject.function && pat_equal(driver->context, test->result_type, input, result);
    const char *term = pat_to_text(driver->context, test->result_type, result);
    if (term)
        pat_driver_send(driver, PAT_MESSAGE_TEST_RESULT, 0, unchanged,
                        pat_string_of(term, strlen(term)));
    pat_context_clear_error(driver->context);
}

static void send_difference(const pat_driver *driver, const pat_type *type, const void *expected,
                            const void *result)
{
    pat_driver_text diff;
    pat_diff(driver->context, type, expected, result,
             pat_driver_has(driver, PAT_ARGUMENT_COLOUR_ERRORS), pat_driver_open_text(&diff));
    pat_driver_send_text(driver, PAT_MESSAGE_TEST_DIFFERS, pat_context_firings(driver->context),
                         &diff);
}

static void run_test(const pat_driver *driver, const pat_driver_test *test)
{
    pat_context *context = driver->context;
    void *input = pat_driver_value(driver, test->input_type);
    void *result = pat_driver_value(driver, test->result_type);
    void *expected = test->expected ? pat_driver_value(driver, test->result_type) : input;
    if (!evaluate(context, test->input, input)) {
        send_breakage(driver, "computing the input failed");
    } else if (!pat_driver_apply(driver, test->subject, test->input_type, input, result)) {
        send_breakage(driver, "the call failed, so there is no result");
    } else if (test->expected && !evaluate(context, test->expected, expected)) {
        send_breakage(driver, "computing the expected value failed");
    } else if (pat_equal(context, test->result_type, expected, result)) {
        pat_driver_send(driver, PAT_MESSAGE_TEST_PASSED, 0, 0, PAT_STRING(""));
    } else if (pat_stopped(context)) {
        send_breakage(driver, "");
    } else {
        if (pat_driver_has(driver, PAT_ARGUMENT_BLESS))
            send_result(driver, test, input, result);
        send_difference(driver, test->result_type, expected, result);
    }
}

void pat_driver_run_tests(pat_driver *driver)
{
    const uint64_t first = strtoull(driver->arguments[PAT_ARGUMENT_FIRST_TEST], NULL, 10);
    uint64_t index = 0;
    for (const pat_driver_test *const *suite = pat_the_plan.suites; *suite; suite++) {
        for (const pat_driver_test *test = *suite; test->input; test++) {
            if (index++ < first)
                continue;
            pat_driver_begin_case(driver);
            run_test(driver, test);
            pat_driver_end_case(driver);
            pat_driver_send_firings(driver);
        }
    }
}
