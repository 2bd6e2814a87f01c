/* Takes what failing tests gave, and yields their files with that as what they expect. */
#ifndef PATC_CLI_BLESS_H
#define PATC_CLI_BLESS_H

#include "cli/load.h"

typedef struct {
    span expectation;
    const char *replacement;
} blessing;

/* Those of one file are together, in source order. */
typedef VECTOR(blessing) blessings;

/* Rewrites every file or, after reporting why, none. */
exit_status apply_blessings(const loader *files, blessings all);

#endif
