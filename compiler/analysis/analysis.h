/* Takes a sound program, and yields warnings. Each is proved: what cannot be decided within a
 * budget that grows with the program is passed over in silence. */
#ifndef PATC_ANALYSIS_ANALYSIS_H
#define PATC_ANALYSIS_ANALYSIS_H

#include "check/check.h"

/* The warnings that are given only on request. */
typedef struct {
    bool overlap;
    bool untested_rule;
} analysis_options;

void analyse_program(const program *whole, analysis_options options, diagnostics *found);

/* Reports each name in an `allow` that is no warning. The program need not be sound. */
void check_allowed_names(const checked_program *checked, diagnostics *found);

/* The name of every warning, the checker's included. */
string_list warning_names(pool *memory);

#endif
