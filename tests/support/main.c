/* Runs the one suite that a Check program defines. */
#include "support/suite.h"

#include <stdlib.h>

int main(void)
{
    /* Tests assert no timings: the limit is there only to end a hang. */
    setenv("CK_DEFAULT_TIMEOUT", "300", 0);
    SRunner *runner = srunner_create(test_suite());
    srunner_run_all(runner, CK_ENV);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
