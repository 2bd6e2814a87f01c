/* An arm is one of several cases that are tried in turn: a rule, a row of a rule's table, or a case
 * of a function or of `replacing`. This works out where each is taken, and finds the few among many
 * that may be taken on some input. */
#ifndef PATC_ANALYSIS_ARMS_H
#define PATC_ANALYSIS_ARMS_H

#include "analysis/worlds.h"

typedef struct {
    const match_case *origin;
    const rule *rule; /* NULL unless it is a rule's */
    size_t row;
    const variable *parameter; /* that also names the input, or NULL */
    const term *input;
    step_list steps;
    bool decided;    /* if not, nothing below is known */
    world_list ways; /* where it is taken; a rule's only where it fires, with the result as value */
    bool matches;    /* somewhere, whatever comes of the result */
    bool has_result; /* somewhere, even if that equals the input */
    const step *last_step; /* where the search ends if it never matches */
    span conflict;         /* with that step; may have no file */
} arm;

/* Fills in the rest of an arm that has `origin`, and `rule`, `row` or `parameter` if any. */
void work_out_arm(solver *self, arm *worked);

/* As `ways`, for another subject and within what `start` knows. */
world_list run_arm(solver *self, const arm *run, world start, const term *subject);

/* "rule `name`", "row 2 of rule `name`" or "this case", and where to point for it. */
const char *arm_text(pool *memory, const arm *named);
span arm_place(const arm *shown);

/* A way of an arm. An arm that is not decided has one entry, with no way. */
typedef struct {
    const arm *arm;
    const world *way;
    size_t turn;  /* its place in the order of trying */
    bool is_dead; /* found to be covered, so better not named as covering others */
} index_entry;
typedef VECTOR(index_entry *) entry_list;

/* A trie on the fixed places that a way pins to one value. */
typedef struct {
    entry_list entries;
    VECTOR(const arm *) arms;
    const struct index_node *root;
} arm_index;

void add_to_index(solver *self, arm_index *index, const arm *added);

/* Embed it first in a struct that holds the query's state. */
typedef struct index_query {
    /* Gives the one value to follow at a fixed place. If there is none, `follows_all` decides. */
    bool (*value_at)(struct index_query *self, const term *path, pat_scalar *value);
    bool follows_all;
    size_t most_per_node; /* of the entries before `turn_limit`: the first and the last few */
    size_t turn_limit;
} index_query;

/* The entries for `input` whose pinned places agree with the query, in order of turn. */
entry_list search_index(solver *self, const arm_index *index, const term *input,
                        index_query *query);

#endif
