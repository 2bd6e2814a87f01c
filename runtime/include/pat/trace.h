/* Tools for the authors of rules, for any engine to offer: diffs, traces, coverage, and why a rule
 * did not fire. What they write is for people to read, and its form may change. */
#ifndef PAT_TRACE_H
#define PAT_TRACE_H

#include "pat/rewrite.h"

PAT_BEGIN_DECLARATIONS

/* Writes lines that begin with `-` for `*before` and `+` for `*after`, and shortens what they have
 * in common. `colour` adds a terminal's escape sequences. */
PAT_API pat_status pat_diff(pat_context *context, const pat_type *type, const void *before,
                            const void *after, bool colour, pat_writer out);

/* A record of firings, over any number of rewrites and contexts, for one thread at a time. */
typedef struct pat_trace pat_trace;

/* Any member may be zero. */
typedef struct {
    const pat_ruleset *rules; /* those that coverage lists even if they never fire */
    pat_writer steps;         /* gets each firing as it happens, with a diff */
    bool colour;
    bool keep_trees; /* for pat_trace_write_html */
    const pat_allocator *allocator;
} pat_trace_options;

/* NULL if memory ran out. Rules and types are borrowed, and nodes are not. */
PAT_API pat_trace *pat_trace_new(const pat_trace_options *options);

/* NULL is allowed. */
PAT_API void pat_trace_free(pat_trace *trace);

/* Call this before each rewrite of `root`. It sets the context's hook, which must be removed if the
 * context is used after the trace is freed. If the trace fails, so does the rewrite. */
PAT_API pat_status pat_trace_begin(pat_trace *trace, pat_context *context, const pat_type *tree,
                                   const pat_node *root);

/* How often `rule` has fired. */
PAT_API uint64_t pat_trace_firings(const pat_trace *trace, const pat_rule *rule);

/* Counts firings that happened elsewhere, as in another thread. With 0 it only lists the rule. */
PAT_API pat_status pat_trace_add_firings(pat_trace *trace, const pat_rule *rule, uint64_t firings);

/* Writes each rule's firings, most first, and then the rules that never fired. */
PAT_API pat_status pat_trace_write_coverage(pat_trace *trace, pat_writer out);

/* Writes a self-contained page that steps through the rewrites. PAT_INVALID without `keep_trees`,
 * PAT_NO_MEMORY, or PAT_HOST_ERROR if `out` fails. */
PAT_API pat_status pat_trace_write_html(pat_trace *trace, const char *title, pat_writer out);

/* `patc build --why` writes MODULE-why.h, which declares one of these as `pat_why_of_MODULE`.
 * It covers the module and all that it imports. */
typedef struct pat_why_table pat_why_table;

typedef struct {
    const pat_why_table *table;
    const char *rule;
    /* Whose earlier rules may win. NULL means every ruleset that has the rule. */
    const pat_ruleset *rules;
    /* Looks at each node that a rewrite by `rules` meets, not at the tree as it stands. */
    bool while_rewriting;
    bool colour;
} pat_why_question;

/* Writes that the rule fires at `root`, or which rule beats it, or which of its steps failed and on
 * what value; and the nearest miss within `root`. Leaves the context's hook as it was.
 * PAT_INVALID, with a message, if the table has no such rule. */
PAT_API pat_status pat_why(pat_context *context, const pat_why_question *question,
                           const pat_type *tree, const pat_node *root, pat_writer out);

PAT_END_DECLARATIONS

#endif
