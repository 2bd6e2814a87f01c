/* Searching for a term that a rule breaks. The search makes terms on which the rule fires, asks the
 * host whether each firing keeps the meaning, and shrinks the first that does not. */
#ifndef PAT_EXPLORE_H
#define PAT_EXPLORE_H

#include "pat/trace.h"

PAT_BEGIN_DECLARATIONS

typedef enum { PAT_VERDICT_SAME, PAT_VERDICT_DIFFERENT, PAT_VERDICT_UNDECIDED } pat_verdict;

/* What the host knows of its terms. Only `tree` and `compare` are needed. A callback ends the
 * search by pat_context_fail. `random` is 64 random bits, so that the seed decides everything. */
typedef struct {
    /* The tree of whole terms. A rule may fire at any node in one, of any tree. */
    const pat_type *tree;

    /* The oracle. It may point `*reason` at a text that lives as long as the context's arena. */
    pat_verdict (*compare)(pat_context *context, const pat_node *before, const pat_node *after,
                           const char **reason, void *state);

    /* Generates a value for `field`, or for an element of it, and `field` is NULL for a whole
     * term. False leaves the value to the search. */
    bool (*generate)(pat_context *context, const pat_type *type, const pat_field *field,
                     uint64_t random, void *value, void *state);

    /* Generates the parts that depend on their context. It gets a whole term that is only
     * well-typed, and returns one that is valid, or NULL to pass it over: it may put a name in
     * scope for one that is not. While shrinking `random` is 0, and it should change little. */
    const pat_node *(*fit)(pat_context *context, const pat_node *term, uint64_t random,
                           void *state);

    /* Typical terms, of any trees that `tree` can hold, as texts. The search draws on their parts.
     * A null pointer ends the array. */
    const char *const *samples;

    void *state;
} pat_explore_host;

typedef struct {
    const pat_why_table *table; /* from `patc build --why` */
    const pat_rule *rule;
    /* Run on each term that fires, to find loops and to vary it. May be NULL. */
    const pat_ruleset *rules;
    uint64_t seed;
    size_t firings;  /* how many must agree; 0 means 100 */
    size_t patience; /* attempts in a row that may yield no new one; 0 means 10,000 */
} pat_explore_options;

typedef enum { PAT_FOUND_NOTHING, PAT_FOUND_DIFFERENCE, PAT_FOUND_LOOP } pat_finding;

typedef struct {
    size_t agreed; /* firings, each in another term, that kept the meaning */
    size_t undecided;
    pat_finding finding;
    const pat_node *term; /* the shrunk term, if something was found */
    const char *test;     /* and lines for a .pat file: comments, then a `test` that fails */
} pat_exploration;

/* Ends when enough firings agree, at a finding, or out of patience, and none of these is an error.
 * Every attempt takes memory from the context's arena. Leaves the context's hook as it was.
 * PAT_INVALID, with a message, if the table lacks the rule. */
PAT_API pat_status pat_explore(pat_context *context, const pat_explore_host *host,
                               const pat_explore_options *options, pat_exploration *result);

PAT_END_DECLARATIONS

#endif
