/* Takes a decision tree, and yields the switches that follow it. */
#ifndef PATC_EMIT_DECIDING_H
#define PATC_EMIT_DECIDING_H

#include "emit/coder.h"
#include "match/decision.h"

/* What differs between a ruleset, a function's cases and `replacing`. Embed it first in a struct
 * that holds their state. */
typedef struct case_ending {
    /* Writes what happens once a row has matched. */
    void (*write)(coder *code, const struct case_ending *self, const row *matched);
    /* If set, writes a part of a large tree as a function of its own, and a call to it. For the
     * tries of an index, `turn` is the local that selects one; otherwise it is NULL. */
    void (*outline)(coder *code, const struct case_ending *self, const decision *part,
                    const char *turn);
} case_ending;

/* Control falls out of this if no case ends the search. */
void emit_decision(coder *code, const decision *root, const case_ending *ending);

/* The switch that makes the try of an index whose number is in the local `turn`. */
void emit_turns(coder *code, const decision *index, const case_ending *ending, const char *turn);

#endif
