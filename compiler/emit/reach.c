#include "emit/reach.h"

bool lists_tree(tree_list trees, const tree *wanted)
{
    EACH(each, trees)
        if (*each == wanted)
            return true;
    return false;
}

void add_tree(pool *memory, tree_list *trees, const tree *added)
{
    if (!lists_tree(*trees, added))
        PUSH(memory, *trees, added);
}

const tree *tree_held_by(const field *holder)
{
    const type *held = innermost_type(holder->type);
    return held->tag == TYPE_TREE ? held->tree : NULL;
}

tree_list trees_within(pool *memory, const tree *root)
{
    tree_list reached = {0};
    PUSH(memory, reached, root);
    for (size_t i = 0; i < reached.count; i++) {
        const kind_set kinds = reached.items[i]->kinds;
        EACH(member, kinds) {
            EACH(each, (*member)->fields)
                if (tree_held_by(each))
                    add_tree(memory, &reached, tree_held_by(each));
        }
    }
    return reached;
}

bool is_nested(const field *holder)
{
    return tree_held_by(holder) && holder->type->element && holder->type->element->element;
}

static bool is_plain_kind(const kind *member, bool may_nest)
{
    EACH(each, member->fields)
        if (!may_nest && is_nested(each))
            return false;
    return !member->is_scope;
}

static bool holds_plain_kinds(pool *memory, const tree *root, bool may_nest)
{
    const tree_list reached = trees_within(memory, root);
    EACH(each, reached) {
        if (is_foreign(*each))
            return false;
        EACH(member, (*each)->kinds)
            if (!is_plain_kind(*member, may_nest))
                return false;
    }
    return true;
}

uint64_t bits_of(kind_set kinds)
{
    uint64_t bits = 0;
    EACH(member, kinds)
        bits |= UINT64_C(1) << (*member)->bit;
    return bits;
}

bool is_mappable(pool *memory, const tree *root)
{
    const tree_list reached = trees_within(memory, root);
    uint64_t taken = 0;
    EACH(each, reached) {
        if (taken & bits_of((*each)->kinds))
            return false;
        taken |= bits_of((*each)->kinds);
    }
    return holds_plain_kinds(memory, root, true);
}

bool is_plain(pool *memory, const tree *root)
{
    return holds_plain_kinds(memory, root, false);
}
