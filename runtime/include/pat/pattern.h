/* Patterns that are put together at run time, over any tree. As in a .pat file, a pattern is a head
 * and then steps, all of which must hold; unlike there, nothing is ever tried twice.
 * Each `value` points at one value: for a tree, at the pointer to a node. */
#ifndef PAT_PATTERN_H
#define PAT_PATTERN_H

#include "pat/rewrite.h"

PAT_BEGIN_DECLARATIONS

/* Immutable, so threads may share one, and one may be part of many. */
typedef struct pat_pattern pat_pattern;

/* A pattern that patc compiled, such as `m_empty_matcher` in module `m`. */
typedef struct pat_matcher pat_matcher;

/* The key of a captured value. Keys with the same name are the same key. */
typedef struct {
    const char *name;
    const pat_type *type;
} pat_capture;

typedef struct {
    const char *name;
    const pat_type *owner; /* the type that has the property */
    const pat_type *type;
    /* Stores the property of `*value` in `*result`. False if it has none, or after an error. */
    bool (*get)(pat_context *context, const void *value, void *result, void *state);
    void *state;
} pat_property;

typedef struct {
    const char *name;
    const pat_type *type;
    bool (*test)(pat_context *context, const void *value, void *state);
    void *state;
} pat_predicate;

/* ---- Building ----
 * A pattern lives in the context's arena. It copies the structs and the value that it is given, and
 * borrows what they point at. Each of these returns NULL once the context has an error, so calls
 * nest: PAT_TYPE_MISMATCH if types disagree, and PAT_INVALID for an unknown name or a pattern of
 * more than PAT_PATTERN_MAX_STEPS steps, with its inner patterns counted in. */

#define PAT_PATTERN_MAX_STEPS 1000

/* `any`: every value but a missing optional. */
PAT_API const pat_pattern *pat_pattern_any(pat_context *context, const pat_type *type);

/* `limit`: the nodes of one kind. */
PAT_API const pat_pattern *pat_pattern_kind(pat_context *context, const pat_type *tree,
                                            const char *kind);

/* A constant: the values that are structurally equal to `*value`. */
PAT_API const pat_pattern *pat_pattern_equal(pat_context *context, const pat_type *type,
                                             const void *value);

/* A compiled pattern, as one step. Its captures are read by keys with their names. */
PAT_API const pat_pattern *pat_pattern_compiled(pat_context *context, const pat_matcher *matcher);

/* `PATTERN with field matching INNER`. A node without the field fails. So does a missing optional,
 * unless the type of `inner` is optional too. */
PAT_API const pat_pattern *pat_pattern_with(pat_context *context, const pat_pattern *pattern,
                                            const char *field, const pat_pattern *inner);

/* The same for a property that the host computes. */
PAT_API const pat_pattern *pat_pattern_with_property(pat_context *context,
                                                     const pat_pattern *pattern,
                                                     const pat_property *property,
                                                     const pat_pattern *inner);

/* `PATTERN matching predicate`. */
PAT_API const pat_pattern *pat_pattern_matching(pat_context *context, const pat_pattern *pattern,
                                                const pat_predicate *predicate);

/* `PATTERN as KEY`. If the key is bound already, the value must equal the one that it has. */
PAT_API const pat_pattern *pat_pattern_as(pat_context *context, const pat_pattern *pattern,
                                          const pat_capture *key);

/* The type of the values that the pattern is tried on. */
PAT_API const pat_type *pat_pattern_subject_type(const pat_pattern *pattern);

/* ---- Matching ---- */

/* Captured values, in the arena of the context that matched. NULL holds none. */
typedef struct pat_captures pat_captures;

/* An empty match is all zero. After an error a match is empty, and the context has the error. */
typedef struct {
    bool present;
    const pat_type *type;
    const void *value; /* the pointer that was passed in */
    const pat_captures *captures;
} pat_match;

/* Whether `*value`, of the pattern's type, matches. */
PAT_API bool pat_pattern_matches(pat_context *context, const pat_pattern *pattern,
                                 const void *value);

/* The match has the `earlier` captures, which may be NULL, and its own. */
PAT_API pat_match pat_pattern_match(pat_context *context, const pat_pattern *pattern,
                                    const void *value, const pat_captures *earlier);

/* Empty if `first` is. Otherwise goes on from its captures, with its value if `value` is NULL. */
PAT_API pat_match pat_match_then(pat_context *context, pat_match first, const pat_pattern *pattern,
                                 const void *value);

/* Copies the key's value to `*result`. False, with an error in the context, if the match is empty,
 * lacks the key (PAT_INVALID), or has it with another type (PAT_TYPE_MISMATCH). */
PAT_API bool pat_match_capture(pat_context *context, pat_match match, const pat_capture *key,
                               void *result);
PAT_API bool pat_captures_get(pat_context *context, const pat_captures *captures,
                              const pat_capture *key, void *result);

/* ---- Inspecting ---- */

/* Any callback may be NULL. To go into an inner pattern, visit it from `with`. */
typedef struct {
    void (*any)(const pat_type *type, void *state);
    void (*kind)(const pat_type *tree, const char *kind, void *state);
    void (*equal)(const pat_type *type, const void *value, void *state);
    void (*compiled)(const char *name, void *state);
    void (*with)(const char *property, const pat_pattern *inner, void *state);
    void (*matching)(const pat_predicate *predicate, void *state);
    void (*as)(const pat_capture *key, void *state);
} pat_pattern_visitor;

/* Calls back for the head, and then for each step in order. */
PAT_API void pat_pattern_visit(const pat_pattern *pattern, const pat_pattern_visitor *visitor,
                               void *state);

/* Writes the pattern on one line, as a .pat file would have it. */
PAT_API pat_status pat_pattern_print(pat_context *context, const pat_pattern *pattern,
                                     pat_writer out);

/* The same as a string in the context's arena, or NULL on an error. */
PAT_API const char *pat_pattern_to_text(pat_context *context, const pat_pattern *pattern);

/* ---- Rules ---- */

/* Where `pattern` matches a node, `apply` returns its replacement, or NULL to decline or after an
 * error. As for any rule, a result equal to the node is no firing. */
typedef struct {
    const char *name;
    const pat_pattern *pattern;
    const pat_node *(*apply)(pat_context *context, const pat_node *node,
                             const pat_captures *captures, void *state);
    void *state;
} pat_pattern_rule;

/* As pat_ruleset_extend: a ruleset in the context's arena that tries these rules beside those of
 * `base`, which may be NULL. NULL on an error, such as a pattern whose type is no tree. */
PAT_API const pat_ruleset *pat_pattern_ruleset(pat_context *context, const pat_ruleset *base,
                                               const pat_pattern_rule *rules, size_t count,
                                               pat_host_order order);

PAT_END_DECLARATIONS

#endif
