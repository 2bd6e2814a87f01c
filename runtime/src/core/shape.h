/* Where each kind keeps its children: a tree's description, boiled down for walking. A context
 * lays a kind out the first time that it meets one, since a term seldom has many of them. */
#ifndef PAT_SRC_SHAPE_H
#define PAT_SRC_SHAPE_H

#include "core/value.h"

typedef struct pat_shape pat_shape;
typedef struct pat_kind_shape pat_kind_shape;

typedef enum {
    PAT_SLOT_END,
    PAT_SLOT_NODE, /* a node or NULL */
    PAT_SLOT_LIST  /* a list of nodes */
} pat_slot_form;

/* What a walk needs to know of a kind before it looks further. */
enum {
    PAT_KIND_CANDIDATE = 1, /* the pass under way has rules for it */
    PAT_KIND_PARENT = 2,    /* it has slots */
    PAT_KIND_INDIRECT = 4,  /* see `direct` */
    PAT_KIND_NEW = 8        /* not laid out yet; marked indirect, so that no quick path opens it */
};

/* A field that holds children. One of any other type than a node, an optional node or a list of
 * nodes is nested: its children are gathered into a list that follows the record. */
typedef struct pat_slot {
    pat_slot_form form;
    uint32_t last_kind; /* of a child that was opened here, and its slots */
    const struct pat_slot *last_slots;
    size_t offset;  /* of the node or the list */
    uint64_t reach; /* that of `shape` */
    /* The `duties` of `shape`, or NULL if it is foreign. At the end, the duty of `owner`. */
    const uint8_t *duties;
    const pat_shape *shape; /* of the children; at the end, of `owner` */
    const pat_field *field;
    const pat_kind_shape *owner;
    bool nested;
} pat_slot;

struct pat_kind_shape {
    const pat_slot *slots; /* ended by a PAT_SLOT_END */
    size_t index;
    bool leaf;
    bool scope;
    bool direct;        /* the node serves as the record: it is generated, plain and no scope */
    size_t record_size; /* with the lists of nested slots */
    const pat_kind *description; /* of the record, or NULL if the kind has none */
    pat_shape *shape;
};

struct pat_shape {
    bool foreign;
    pat_kind_shape *kinds; /* and one more, for omitted kinds; see pat_kind_of_shape */
    pat_slot *free_slots;  /* room for those of the new kinds */
    uint8_t *traits;       /* the PAT_KIND flags that always hold, for each of `kinds` */
    uint8_t *duties;       /* the flags in the pass under way; none if it wants nothing here */
    pat_apply apply;       /* that pass's generated rules */
    pat_apply normalize;   /* takes its place after a firing, until none follows; may be NULL */
    uint8_t misses;        /* how many times in a row none has followed */
    uint8_t pause;         /* the firings to come before it is tried again */
    const pat_type *tree;
    pat_shape *first; /* of the context */
    pat_shape *next;
    uintptr_t number; /* counts from 1 in a context */
    uint64_t bit;     /* the tree's in a set of trees; those past the 63rd share one */
    uint64_t reach;   /* the trees that a node can be or hold, at any depth */
    bool linked; /* false until its reach is complete, as after running out of memory. Those are
                    last */
};

#define PAT_SHARED_TREE_BIT (UINT64_C(1) << 63)

/* Makes the shapes of `tree` and of every tree that it can hold. NULL on an error. */
pat_shape *pat_make_shapes(pat_context *context, const pat_type *tree);

static inline pat_shape *pat_shape_of(pat_context *context, const pat_type *tree)
{
    for (pat_shape *shape = context->shapes; shape; shape = shape->next)
        if (shape->tree == tree && shape->linked)
            return shape;
    return pat_make_shapes(context, tree);
}

void pat_lay_out_kind(const pat_shape *known, size_t index);

static inline const pat_kind_shape *pat_kind_of_shape(const pat_shape *shape, size_t index)
{
    if (PAT_RARELY(shape->traits[index] & PAT_KIND_NEW))
        pat_lay_out_kind(shape, index);
    return &shape->kinds[index];
}

/* The tree whose nodes a value of `type` holds directly, or NULL. */
static inline const pat_type *pat_tree_within(const pat_type *type)
{
    while (type->tag == PAT_TYPE_LIST || type->tag == PAT_TYPE_OPTIONAL)
        type = type->element;
    return type->tag == PAT_TYPE_TREE ? type : NULL;
}

/* The slot of a field that holds a tree, without its shape. A nested one lengthens the record. */
static inline pat_slot pat_slot_of(const pat_field *field, pat_kind_shape *owner)
{
    const pat_type *type = field->type;
    pat_slot slot = {
        .form = PAT_SLOT_NODE, .offset = field->offset, .field = field, .owner = owner};
    if (type->tag != PAT_TYPE_TREE && type->element->tag != PAT_TYPE_TREE) {
        slot.nested = true;
        slot.offset = pat_round_size(owner->record_size);
        owner->record_size = slot.offset + sizeof(pat_list);
        owner->direct = false;
    }
    if (slot.nested || type->tag == PAT_TYPE_LIST)
        slot.form = PAT_SLOT_LIST;
    return slot;
}

static inline void pat_link_slot(pat_slot *slot, const pat_shape *shape)
{
    slot->shape = shape;
    slot->last_kind = UINT32_MAX;
    slot->reach = shape->reach;
    slot->duties = shape->foreign ? NULL : shape->duties;
}

#endif
