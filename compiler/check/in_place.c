#include "check/in_place.h"

#include "check/binding_scope.h"
#include "ir/template.h"

static void require_word(diagnostics *found, const tree *family, const char *word, const char *why)
{
    if (!find_binding(family->bindings, word))
        add_hint(found,
                 report_error(found, family->symbol.location, "the graph `%s` needs `%s`",
                              family->symbol.name, word),
                 "%s", why);
}

void check_tree_in_place(diagnostics *found, const tree *family)
{
    const binding_list bindings = family->bindings;
    if (find_binding(bindings, "replace") || (family->has_identity && is_in_place(family))) {
        require_word(found, family, "replace", "it makes every user of `$` use `$value` instead");
        require_word(found, family, "dead", "it says whether `$` has no uses and no effects");
        require_word(found, family, "discard", "it removes the dead value `$`");
        reject_binding(found, bindings, "clone", "is not for a graph, whose values are shared");
        reject_binding(found, bindings, "mutate", "is not for a graph, which has `replace`");
    } else {
        reject_binding(found, bindings, "dead", "is only for a graph, which has `replace`");
        if (is_in_place(family))
            reject_binding(found, bindings, "walk", "is not for an owned tree: declare its kinds");
        else
            reject_binding(found, bindings, "clone", "is only for a tree that has `discard`");
    }
    if (family->has_identity)
        reject_binding(found, bindings, "equal", "is not for nodes that have identity");
}

static void check_child_field(diagnostics *found, const kind *owner, const field *part,
                              const tree *held)
{
    const char *name = part->symbol.name;
    const bool is_owned = is_in_place(held) && !held->has_identity;
    if (is_in_place(held) &&
        (!is_in_place(owner->tree) || held->has_identity != owner->tree->has_identity))
        report_error(found, part->symbol.location, "`%s` holds `%s`, so `%s` must be %s too", name,
                     held->symbol.name, owner->tree->symbol.name,
                     is_owned ? "an owned tree" : "a graph");
    else if (is_owned && !find_binding(part->bindings, "set"))
        add_hint(found,
                 report_error(found, part->symbol.location,
                              "`%s` needs `set`, as its tree owns its nodes", name),
                 "it stores `$value`, which may be null, and does not free the old child");
    else if (is_in_place(held) && !find_binding(part->bindings, "put") &&
             (has_copy(owner) || find_binding(owner->bindings, "new")))
        report_error(found, part->symbol.location, "`%s` needs `%s`, as `%s` has `%s`", name,
                     part->type->tag == TYPE_LIST ? "put_list" : "put", owner->symbol.name,
                     has_copy(owner) ? "copy" : "new");
}

void check_kind_in_place(diagnostics *found, const kind *owner)
{
    EACH(part, owner->fields)
        if (innermost_type(part->type)->tag == TYPE_TREE)
            check_child_field(found, owner, part, innermost_type(part->type)->tree);
    EACH(each, owner->bindings)
        if (!is_in_place(owner->tree) && uses_placeholder(each->code, "$anchor"))
            report_error(found, each->location, "`$anchor` is only for a tree that has `discard`");
    if (owner->is_scope && owner->tree->has_identity)
        report_error(found, owner->symbol.location,
                     "`%s` cannot be a `scope`: nothing encloses a node that has identity",
                     owner->symbol.name);
}

const char *obstacle_to_sharing(const tree *family)
{
    if (family->has_identity)
        return "have identity";
    return is_in_place(family) ? "are changed in place" : NULL;
}
