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

static bool is_plain_kind(const kind *member)
{
    EACH(each, member->fields)
        if (tree_held_by(each) && each->type->element && each->type->element->element)
            return false;
    return !member->is_scope;
}

bool is_plain(pool *memory, const tree *root)
{
    const tree_list reached = trees_within(memory, root);
    EACH(each, reached) {
        if (is_foreign(*each))
            return false;
        EACH(member, (*each)->kinds)
            if (!is_plain_kind(*member))
                return false;
    }
    return true;
}
