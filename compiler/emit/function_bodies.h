/* Takes the functions of one tail group, and yields the statements that compute their result. */
#ifndef PATC_EMIT_FUNCTION_BODIES_H
#define PATC_EMIT_FUNCTION_BODIES_H

#include "emit/call_graph.h"
#include "emit/deciding.h"

typedef struct {
    string_list parameters; /* the locals that hold them */
    const char *label;      /* where a tail call goes, if the group loops */
    const char *memo;       /* the descriptor of a `memo fn`, once its body is written */
} member_entry;

typedef struct {
    case_ending ending;
    const tail_group *group;
    member_entry *entries; /* one for each member */
    const char *result;    /* the pointer to which it is written */
    const char *pending;   /* the pointer to the chain of memo entries that await it */
    attempt *give_up;
} group_coder;

/* Writes the body of the member `at`, which ends in a return or a jump. */
void emit_member(coder *code, group_coder *state, size_t at);

/* Returns a remembered result, where the member has a quick way to find one. */
void emit_recall(coder *code, const function *member, const member_entry *entry,
                 string_list parameters, const char *result);

/* An array of the addresses of these locals. */
const char *argument_array(coder *code, string_list locals);

#endif
