/* Takes a tree's description, and yields its shape and those of the trees that it can hold. */
#include "core/shape.h"

static const pat_shape *shape_held_by(const pat_shape *holder, const pat_type *tree)
{
    const pat_shape *shape = holder->tree == tree ? holder : holder->first;
    while (shape->tree != tree)
        shape = shape->next;
    return shape;
}

void pat_lay_out_kind(const pat_shape *known, size_t index)
{
    pat_shape *shape = (pat_shape *)known;
    const pat_tree *family = shape->tree->tree;
    const pat_kind *declared = index < family->kind_count ? &family->kinds[index] : NULL;
    const pat_kind *description = !declared || declared->walked ? family->walked : declared;
    const bool is_scope = declared && declared->scope;
    pat_kind_shape *kind = &shape->kinds[index];
    pat_slot *slot = shape->free_slots;
    *kind = (pat_kind_shape){.slots = slot,
                             .index = index,
                             .direct = !shape->foreign && !is_scope,
                             .scope = is_scope,
                             .record_size = description ? description->record_size : 0,
                             .description = description,
                             .shape = shape};
    for (size_t i = 0; description && i < description->field_count; i++) {
        const pat_type *tree = pat_tree_within(description->fields[i].type);
        if (tree) {
            *slot = pat_slot_of(&description->fields[i], kind);
            pat_link_slot(slot++, shape_held_by(shape, tree));
        }
    }
    kind->leaf = slot == kind->slots;
    shape->traits[index] =
        (kind->leaf ? 0 : PAT_KIND_PARENT) | (kind->direct ? 0 : PAT_KIND_INDIRECT);
    uint8_t *duty = &shape->duties[index];
    if (*duty)
        *duty = (*duty & PAT_KIND_CANDIDATE) | shape->traits[index];
    *slot = (pat_slot){.form = PAT_SLOT_END, .duties = duty, .shape = shape, .owner = kind};
    shape->free_slots = slot + 1;
}

/* Finds the tree's shape, or adds one at the end that is not linked yet. */
static pat_shape *find_or_add_shape(pat_context *context, const pat_type *tree)
{
    pat_shape **link = &context->shapes;
    uintptr_t number = 1;
    for (; *link; link = &(*link)->next, number++)
        if ((*link)->tree == tree)
            return *link;
    const size_t kind_count = tree->tree->kind_count + 1;
    const size_t slots = tree->tree->child_field_count + kind_count * (tree->tree->walked ? 2 : 1);
    const size_t flags_size = pat_round_size(kind_count);
    const size_t size = sizeof(pat_shape) + 2 * flags_size + kind_count * sizeof(pat_kind_shape) +
                        slots * sizeof(pat_slot);
    pat_shape *shape = pat_borrow(context, size, 1);
    if (!shape)
        return NULL;
    const uint64_t bit = number < 63 ? UINT64_C(1) << number : PAT_SHARED_TREE_BIT;
    uint8_t *flags = (uint8_t *)(shape + 1);
    pat_kind_shape *kinds = (void *)(flags + 2 * flags_size);
    *shape = (pat_shape){.foreign = pat_is_foreign(tree),
                         .kinds = kinds,
                         .free_slots = (void *)(kinds + kind_count),
                         .traits = memset(flags, PAT_KIND_NEW | PAT_KIND_INDIRECT, flags_size),
                         .duties = memset(flags + flags_size, 0, flags_size),
                         .tree = tree,
                         .number = number,
                         .bit = bit,
                         .reach = bit};
    *link = shape;
    shape->first = context->shapes;
    return shape;
}

static bool add_held_shapes(pat_context *context, pat_shape *shape)
{
    const pat_tree *family = shape->tree->tree;
    for (size_t i = 0; i < family->held_count; i++) {
        const pat_shape *held = find_or_add_shape(context, family->held[i]);
        if (!held)
            return false;
        shape->reach |= held->bit;
    }
    return true;
}

pat_shape *pat_make_shapes(pat_context *context, const pat_type *tree)
{
    context->installed_phase = NULL;
    pat_shape *wanted = find_or_add_shape(context, tree);
    pat_shape *first = wanted ? context->shapes : NULL;
    while (first && first->linked)
        first = first->next;
    for (pat_shape *shape = first; shape; shape = shape->next)
        if (!add_held_shapes(context, shape))
            return NULL;
    for (pat_shape *shape = first; shape; shape = shape->next)
        shape->linked = true;
    return wanted;
}
