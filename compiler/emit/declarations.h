/* Each of these takes one sort of declaration in the emitter's module, and writes its part of the
 * header and its units. */
#ifndef PATC_EMIT_DECLARATIONS_H
#define PATC_EMIT_DECLARATIONS_H

#include "emit/output.h"

void emit_patterns(emitter *owner);
void emit_functions(emitter *owner);
void emit_rule_bodies(emitter *owner);
void emit_rulesets(emitter *owner);

/* These hold line numbers, so they go last, where an edit disturbs no code. */
void emit_rule_descriptors(emitter *owner);

/* Without its folder, so that the output does not depend on where patc ran. */
const char *file_name_of(const module *written);

/* Writes the source at `quoted` as a comment. */
void quote_source(unit *out, span quoted);

/* Starts a declaration in the header with a blank line and its doc comment, if it has one. */
void introduce(unit *header, const symbol *documented);

#endif
