/* Gives each declared thing its C names, so that none collides with C, C++, libc, the runtime or
 * another generated name. A module's names depend only on itself and what it imports. */
#ifndef PATC_EMIT_NAMES_H
#define PATC_EMIT_NAMES_H

#include "base/diagnostic.h"
#include "emit/output.h"

/* The examples are from module `m`. */
typedef enum {
    NAME_PLAIN,       /* a type, a kind's record, a match struct, a function, a ruleset's entry */
    NAME_CONSTANT,    /* M_LIMIT, of a kind or an enum member */
    NAME_MEMBER,      /* a field's member in its record */
    NAME_DESCRIPTOR,  /* m_rel_type, m_optimize_ruleset, m_empty_matcher, m_add_zero_rule */
    NAME_CONSTRUCTOR, /* m_new_limit */
    NAME_CAST,        /* m_as_limit */
    NAME_MATCHER,     /* m_match_empty */
    NAME_RULE_BODY,   /* m_fire_add_zero; for a table's rows, see c_variant_name */
    NAME_ROLE_COUNT
} name_role;

/* Reports the one clash that renaming cannot mend: between modules that do not import each other.
 */
c_names *assign_names(pool *memory, const program *whole, diagnostics *found);

const char *c_name(const c_names *names, name_role role, const symbol *named);

/* NAME_RULE_BODY for one variant of a rule. */
const char *c_variant_name(const c_names *names, const rule *owner, size_t variant);

/* A new file-scope name near `wanted`, for something that only this module's files use. */
const char *c_private_name(c_names *names, const char *wanted);

/* Whether a local or a struct member of this name could hide or break something. */
bool c_name_is_taken(const c_names *names, const char *name);

#endif
