/* Takes the plan's tests, and yields one verdict for each, in order. */
#include "driver.h"

typedef struct {
    pat_driver_message_sort sort;
    pat_writer out;
} test_verdict;

static bool write_correction(const char *bytes, size_t length, void *state)
{
    test_verdict *verdict = state;
    verdict->sort = PAT_MESSAGE_TEST_CORRECTED;
    return verdict->out.write(bytes, length, verdict->out.state);
}

static void run_test(const pat_driver *driver, const pat_test_suite *suite, size_t index)
{
    pat_driver_text report;
    test_verdict verdict = {PAT_MESSAGE_TEST_FAILED, pat_driver_open_text(&report)};
    pat_test_run run = {.suite = suite,
                        .out = verdict.out,
                        .colour = pat_driver_has(driver, PAT_ARGUMENT_COLOUR_ERRORS),
                        .trace = driver->trace,
                        .passed = index};
    if (pat_driver_has(driver, PAT_ARGUMENT_BLESS))
        run.corrections = (pat_writer){write_correction, &verdict};
    if (pat_run_test(driver->context, &run) == PAT_CANCELLED)
        pat_abandon_test(driver->context, &run, "it was cancelled");
    pat_driver_send_text(driver, run.passed > index ? PAT_MESSAGE_TEST_PASSED : verdict.sort,
                         &report);
}

void pat_driver_run_tests(pat_driver *driver)
{
    const uint64_t first = pat_driver_number(driver, PAT_ARGUMENT_FIRST_TEST);
    uint64_t number = 0;
    for (const pat_test_suite *const *suite = pat_the_plan.suites; *suite; suite++) {
        for (size_t i = 0; i < (*suite)->count; i++) {
            if (number++ < first)
                continue;
            pat_driver_begin_case(driver);
            run_test(driver, *suite, i);
            pat_driver_end_case(driver);
            pat_driver_send_firings(driver);
        }
    }
}
