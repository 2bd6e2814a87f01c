/* patc check: takes .pat files, and yields their errors and warnings. */
#include "cli/load.h"

static exit_status check_files(const invocation *call)
{
    exit_status status = check_warning_options(call);
    if (status != STATUS_SUCCESS)
        return status;
    loader files = {.call = call, .warns = true};
    EACH(path, call->operands) {
        loaded_program loaded;
        if (!load_program(&files, *path, &loaded))
            status = STATUS_FAILURE;
    }
    return status;
}

const command check_command = {
    .name = "check",
    .usage = "FILE.pat... [OPTION]...",
    .summary = "Report errors and warnings, and write nothing.",
    .options = {import_options, warning_options},
    .run = check_files,
};
