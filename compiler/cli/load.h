/* Takes a path and the options -I and -W; yields a program that is fit to generate code from. */
#ifndef PATC_CLI_LOAD_H
#define PATC_CLI_LOAD_H

#include "check/check.h"
#include "cli/command.h"
#include "emit/output.h"

extern const option import_options[];
extern const option warning_options[];

typedef struct {
    const checked_program *checked;
    c_names *names;
} loaded_program;

/* Start one as `loader files = {.call = call};`. */
typedef struct {
    const invocation *call;
    bool warns; /* runs the analyses and shows warnings; else only errors are shown */
    map shown;  /* so that a file that several programs import has its mistakes shown once */
} loader;

/* Reports a -W option that names no warning. */
exit_status check_warning_options(const invocation *call);

/* Shows the diagnostics. False if there was an error. */
bool load_program(loader *files, const char *path, loaded_program *result);

/* The same for text that is not saved yet, with the diagnostics left in `found`. */
bool load_source(const loader *files, const source *root, diagnostics *found,
                 loaded_program *result);

#endif
