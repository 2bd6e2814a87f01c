/* What `run`, `match` and `why` share: they pass the terms on standard input through a harness. */
#ifndef PATC_CLI_TERMS_H
#define PATC_CLI_TERMS_H

#include "cli/harness_options.h"

/* Fills in the plan for the name that the command's main option gave, or reports that it cannot. */
typedef exit_status (*term_planner)(const invocation *call, const checked_program *checked,
                                    const char *name, harness_plan *plan);

exit_status process_terms(const invocation *call, const char *main_option, term_planner make_plan);

/* Says that the program has no such name, and suggests one of the sort that is close. */
exit_status fail_to_find(const invocation *call, const checked_program *checked, name_sort sort,
                         const char *name);

#endif
