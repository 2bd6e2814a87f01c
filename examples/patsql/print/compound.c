/* Takes a set operation, and yields a compound SELECT of no more terms than SQLite allows. */
#include "print/printer.h"

enum { GROUP_OF_TERMS = 250 };

/* A part of the branches as a set operation of their own. */
static const plan_set_input *group_of(printer *state, set_operation whole, size_t first)
{
    const size_t left = whole.branches.count - first;
    expr_vector columns = {0};
    for (size_t i = 0; i < whole.columns.count; i++)
        push_expr(state->job, &columns, new_printed_column(state, whole.columns.items[i]));
    const set_operation part = {
        whole.kind == PLAN_EXCEPT && first > 0 ? PLAN_UNION_ALL : whole.kind,
        EXPRS(columns),
        {whole.branches.items + first, left < GROUP_OF_TERMS ? left : GROUP_OF_TERMS}};
    const plan_rel *node = new_set_operation(state->job, part);
    survey_set_operation(state->style.facts, node);
    return plan_new_branch(state->job->context, node, part.columns);
}

block *build_set_operation(printer *state, const plan_rel *node)
{
    set_operation fields = as_set_operation(node);
    if (fields.branches.count == 0)
        fail_job(state->job, "a set operation has no branches");
    while (fields.branches.count > MAX_COMPOUND_TERMS) {
        branch_vector groups = {0};
        for (size_t i = 0; i < fields.branches.count; i += GROUP_OF_TERMS)
            PUSH(state->job->arena, groups, group_of(state, fields, i));
        fields.branches = LIST(plan_set_input_list, groups);
    }
    block *target = new_block(state);
    target->set_operation = new_set_operation(state->job, fields);
    /* SQLite 3.40 can lose a WHERE when it flattens a compound that has a FULL JOIN. */
    target->is_sealed = has_full_join(state->style.facts);
    target->required = fields.kind == PLAN_UNION_ALL ? NO_EXPRS : fields.columns;
    for (size_t i = 0; i < fields.columns.count; i++)
        *site_of(state, fields.columns.items[i]) = (site){.home = target};
    return target;
}

static const char *keyword_of(plan_rel_kind kind)
{
    if (kind == PLAN_UNION_ALL || kind == PLAN_UNION)
        return kind == PLAN_UNION ? "UNION" : "UNION ALL";
    return kind == PLAN_INTERSECT ? "INTERSECT" : "EXCEPT";
}

static plan_expr_list items_at(printer *state, plan_expr_list all, const size_t *positions,
                               size_t count)
{
    expr_vector chosen = {0};
    for (size_t i = 0; i < count; i++)
        push_expr(state->job, &chosen, all.items[positions[i]]);
    return EXPRS(chosen);
}

/* SQLite reads a compound from the left, so only the first term can be one without a subquery. */
void write_compound(printer *state, buffer *out, block *target, select_list list)
{
    const set_operation fields = as_set_operation(target->set_operation);
    const size_t count = fields.branches.count;
    const size_t room = list.room ? list.room : MAX_COMPOUND_TERMS;
    size_t *positions = NEW(state->job->arena, size_t, list.items.count);
    for (size_t i = 0; i < list.items.count; i++) {
        positions[i] =
            position_of(fields.columns, id_of(origin_of(state, target, list.items.items[i])));
        if (positions[i] == fields.columns.count)
            fail_job(state->job, "a column is read from a set operation that does not have it");
    }
    for (size_t i = 0; i < count; i++) {
        const plan_set_input *branch = fields.branches.items[i];
        const plan_expr_list all = branch_items(state->style.facts, fields.columns, branch, false);
        const select_list term = {items_at(state, all, positions, list.items.count),
                                  i ? NULL : list.names, i ? 1 : room - count + 1};
        if (i > 0) {
            write_new_line(state, out);
            append(out, keyword_of(fields.kind));
            write_new_line(state, out);
        }
        write_query(state, out, build_block(state, plan_as_branch(branch)->source), term);
    }
    if (count == 1 && fields.kind != PLAN_UNION_ALL) { /* which still removes duplicates */
        append(out, " UNION SELECT NULL");
        for (size_t i = 1; i < list.items.count; i++)
            append(out, ", NULL");
        append(out, " WHERE 0");
    }
}
