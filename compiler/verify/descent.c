/* `inside` and `replacing` on symbolic values. They are followed through settled nodes and leaves;
 * where some other node may lie below, their result is unknown. */
#include "verify/interpret.h"
#include "verify/shapes.h"

typedef struct {
    const expr *searched;
    const environment *bound;
    formula_list found;
    bool is_lost;
} descent;

static formula *descend(machine *self, descent *walk, formula *value);

static formula *descend_parts(machine *self, descent *walk, formula *value, size_t variant)
{
    formula_list parts = {0};
    bool changed = false;
    for (size_t i = 0; i < count_parts(value->type, variant); i++) {
        formula *part = part_of(self->table, value, variant, i);
        formula *replaced = descend(self, walk, part);
        if (!replaced)
            return NULL;
        changed |= replaced != part;
        PUSH(self->memory, parts, replaced);
    }
    return changed ? variant_formula(self->table, value->type, variant, parts) : value;
}

static formula *descend_node(machine *self, descent *walk, formula *node)
{
    EACH(each, walk->searched->cases) {
        const environment *matched = each->pattern->type->plain == node->type
                                         ? first_match(self, each, node, walk->bound)
                                         : NULL;
        if (matched && walk->searched->tag == EXPR_REPLACING)
            return evaluate(self, each->result, matched);
        if (matched)
            return collect(self, each->result, matched, &walk->found) ? node : NULL;
    }
    if (self->halted)
        return NULL;
    if (has_kind(self, node, possible_leaves(self, node)))
        return node;
    walk->is_lost = count_possible_variants(node) > 1;
    const kind *settled = walk->is_lost ? NULL : settle_kind(self, node);
    return settled ? descend_parts(self, walk, node, settled->position) : node;
}

static formula *descend(machine *self, descent *walk, formula *value)
{
    if (walk->is_lost || !holds_trees(value->type))
        return value;
    if (value->type->tag == TYPE_TREE)
        return descend_node(self, walk, value);
    if (value->type->tag == TYPE_LIST)
        elements_of(self, value);
    const bool is_filled = choose(self, is_variant(self->table, value, VARIANT_FILLED));
    return is_filled ? descend_parts(self, walk, value, VARIANT_FILLED) : value;
}

formula *evaluate_descent(machine *self, const expr *searched, const environment *bound)
{
    formula *root = demand(self, evaluate(self, searched->operands.items[0], bound));
    descent walk = {.searched = searched, .bound = bound, .is_lost = self->unfolding == 0};
    formula *replaced = root ? descend(self, &walk, root) : NULL;
    if (!replaced)
        return NULL;
    if (!walk.is_lost)
        return searched->tag == EXPR_REPLACING
                   ? replaced
                   : list_formula(self->table, searched->type, walk.found);
    const char *reason = "it depends on `inside` or `replacing`, which search to any depth";
    self->notes.depth_reason = reason;
    if (!choose(self, approximate_afresh(self, &bool_formula_type, reason)))
        return end_with(self, ENDED_FAILING);
    return approximate_afresh(self, searched->type, reason);
}
