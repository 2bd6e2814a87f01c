/* Takes a tree, and yields its `map_children`: the function through which the runtime walks and
 * rebuilds its nodes without reading their descriptions. */
#include "emit/accessors.h"
#include "emit/reach.h"
#include "emit/trees.h"
#include "emit/types.h"

/* Gives the field's new value, and adds the condition that it is the old one to `unchanged`. */
static const c_expr *map_field(codegen *gen, const c_expr *mapper, const field *mapped,
                               const c_expr *old, c_exprs *unchanged)
{
    const type *held = mapped->type;
    const char *name = mapped->symbol.name;
    const c_expr *family = descriptor_of(gen, innermost_type(held));
    if (is_nested(mapped)) {
        const c_expr *value = declare_value(gen, held, name, old);
        const c_expr *call = C_CALL("pat_map_value", mapper, descriptor_of(gen, held),
                                    c_cast("void *", c_address(value)));
        const c_expr *is_same = declare(gen, "bool", "is_same", c_not(call));
        PUSH(gen->memory, *unchanged, is_same);
        return value;
    }
    const bool is_list = held->tag == TYPE_LIST;
    const c_expr *before = is_list ? c_dot(old, "items") : old;
    const char *spelling = is_list ? c_items_type(gen->out, held->element) : c_type(gen->out, held);
    const c_expr *call =
        is_list ? C_CALL("pat_map_list", mapper, family, before, c_dot(old, "count"))
                : C_CALL(held->element ? "pat_map_optional" : "pat_map_node", mapper, family, old);
    const c_expr *after = declare(gen, spelling, name, c_cast(spelling, call));
    PUSH(gen->memory, *unchanged, c_binary(after, "==", before));
    return is_list ? c_list(gen->out, held, after, c_dot(old, "count")) : after;
}

static void map_kind(codegen *gen, const c_expr *mapper, const kind *owner, const c_expr *node)
{
    const kind_set only = {&owner, 1, 1};
    c_exprs fields = {0};
    c_exprs unchanged = {0};
    c_open_case(gen->c, C_EXPRS(atom(gen, c_kind_label(gen->out, owner))));
    EACH(each, owner->fields) {
        const c_expr *old = field_value(gen, only, each->symbol.name, node);
        const c_expr *now =
            tree_held_by(each) ? map_field(gen, mapper, each, old, &unchanged) : old;
        PUSH(gen->memory, fields, now);
    }
    c_open_if(gen->c, c_not(c_chain("&&", unchanged)));
    c_return(gen->c, as_pat_node(construct_node(gen, owner, fields)));
    c_close(gen->c);
    c_close(gen->c);
}

static bool has_children(const kind *asked)
{
    EACH(each, asked->fields)
        if (tree_held_by(each))
            return true;
    return false;
}

const char *write_map_children(fragment *out, const tree *family)
{
    if (!is_mappable(out->owner->memory, family))
        return "NULL";
    codegen *gen = begin_plain_function(out);
    const c_expr *mapper = c_parameter(gen->c, "pat_mapper *", "mapper");
    gen->context = c_arrow(mapper, "context");
    const c_expr *node = add_untyped_node(gen, family, "node");
    c_open_switch(gen->c, kind_of_node(gen, family, node));
    EACH(member, family->kinds)
        if (has_children(*member))
            map_kind(gen, mapper, *member, node);
    c_close(gen->c);
    c_return(gen->c, as_pat_node(node));
    return define_function(gen, "static", "const pat_node *",
                           helper_name(out, "map_", &family->symbol, "_children"));
}
