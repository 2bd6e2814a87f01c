/* The one traversal under rewrites, searches and walkers: a stack of open nodes on the heap, each
 * with the position of its current child. A node whose child is replaced gets a copy of its
 * record, and is built anew when it is popped. The bottom frame holds the root as its child. */
#ifndef PAT_SRC_CURSOR_H
#define PAT_SRC_CURSOR_H

#include "core/shape.h"
#include "pat/walk.h"

enum {
    PAT_FRAME_COPIED = 1, /* `record` is a copy in scratch memory */
    PAT_FRAME_EDITED = 2, /* a child was replaced in it */
    PAT_FRAME_BOTTOM = 4,
    PAT_FRAME_FIRST_FREE = 8 /* this flag and those above it are the caller's */
};

/* The current child is item `index - 1` of `slot`, or the node of the slot before if that is 0. */
typedef struct {
    const char *record;
    const pat_slot *slot;
    size_t index;
} pat_spot;

typedef struct {
    const pat_node *node;
    pat_spot at;
    uint32_t flags;
    uint32_t lower_bands; /* as pat_lower_bands gives for the node */
} pat_frame;

typedef struct {
    const pat_node *node;
    const pat_shape *shape;
    const pat_kind_shape *kind;
    uint32_t size; /* UINT32_MAX if it is not known */
} pat_child;

typedef struct pat_cursor {
    pat_context *context;
    pat_frame *top;
    pat_frame *bottom;
    pat_frame *last; /* that there is room for */
    uint64_t wanted; /* slots that reach none of these trees are passed over */
    pat_workspace *workspace;
    pat_field root_field;
    pat_kind_shape root_kind;
    pat_slot root_slots[2];
    pat_list root_record[2];
} pat_cursor;

/* Precedes a copied record in scratch memory. The children of nested slots follow the record. */
typedef struct {
    _Alignas(16) size_t size;
    const pat_slot *own_list; /* the slot whose list is a copy already */
} pat_copy_header;

static inline pat_copy_header *pat_header_of_copy(const pat_frame *frame)
{
    return (pat_copy_header *)(void *)frame->at.record - 1;
}

/* What a cursor does with frames that are not direct. */
typedef struct pat_indirect_frames {
    bool (*unpack)(pat_context *context, pat_frame *frame);
    const pat_node *(*rebuild)(pat_context *context, const pat_frame *frame);
    bool (*path_is_acyclic)(const pat_cursor *cursor);
} pat_indirect_frames;

/* Lets the context's cursors and equality tests meet trees that are not plain. */
void pat_expect_any_tree(pat_context *context);

/* Stands before `*value`, of any type, and wants every tree. The cursor begins a struct of `size`
 * bytes, which the caller fills, and lasts until it is closed. NULL on an error. */
pat_cursor *pat_cursor_open(pat_context *context, const pat_type *type, const void *value,
                            size_t size);

/* Unless there is an error, a `result` that is not NULL gets the value with its replacements. */
void pat_cursor_close(pat_cursor *cursor, void *result);

/* As pat_cursor_open, for a node of `shape`, but without pat_expect_any_tree. Closing the cursor's
 * workspace ends it. */
pat_cursor *pat_cursor_start(pat_context *context, const pat_type *type, const pat_shape *shape,
                             const pat_node *root, size_t size);

static inline bool pat_cursor_at_root(const pat_cursor *cursor)
{
    return cursor->top == cursor->bottom;
}

static inline size_t pat_cursor_depth(const pat_cursor *cursor)
{
    return (size_t)(cursor->top - cursor->bottom);
}

static inline pat_child pat_child_of(pat_context *context, const pat_shape *shape,
                                     const pat_node *node)
{
    if (!shape->foreign) {
        const pat_node_header header = pat_header_of(node);
        return (pat_child){node, shape, pat_kind_of_shape(shape, header.kind), header.size};
    }
    const pat_tree *family = shape->tree->tree;
    const size_t index = family->kind_of(context, node);
    const size_t known = index < family->kind_count ? index : family->kind_count;
    return (pat_child){node, shape, pat_kind_of_shape(shape, known), UINT32_MAX};
}

/* Moves past a PAT_SLOT_NODE, and gives its child or NULL. */
static inline const pat_node *pat_spot_take_node(pat_spot *at)
{
    return pat_load_node(at->record + at->slot++->offset);
}

/* Moves to the next child in a PAT_SLOT_LIST, or past the slot and gives NULL. A list that reaches
 * no `wanted` tree is passed over. */
static inline const pat_node *pat_spot_take_item(pat_spot *at, uint64_t wanted)
{
    const pat_list list = pat_load_list(at->record + at->slot->offset);
    if (at->index < list.count && (at->slot->reach & wanted))
        return pat_load_node((const char *)list.items + at->index++ * sizeof(const pat_node *));
    at->slot++;
    at->index = 0;
    return NULL;
}

/* Moves to the next child, and gives that child's slot. NULL at the end. */
static inline const pat_slot *pat_spot_advance(pat_spot *at, uint64_t wanted,
                                               const pat_node **child)
{
    for (const pat_slot *slot = at->slot; slot->form != PAT_SLOT_END; slot = at->slot) {
        *child =
            slot->form == PAT_SLOT_NODE ? pat_spot_take_node(at) : pat_spot_take_item(at, wanted);
        if (*child)
            return slot;
    }
    return NULL;
}

/* If the current child is in a list of generated nodes, passes over the items after it that hold no
 * `sought` kind. Yields how many they were. */
static inline size_t pat_spot_skip(pat_spot *at, uint64_t sought)
{
    const size_t start = at->index;
    if (!start)
        return 0;
    const pat_list list = pat_load_list(at->record + at->slot->offset);
    const char *items = list.items;
    while (at->index < list.count &&
           !pat_may_hold(pat_load_node(items + at->index * sizeof(const pat_node *)), sought))
        at->index++;
    return at->index - start;
}

/* Moves to the next child of the top node that can reach a wanted tree. False if there is none. */
static inline bool pat_cursor_next(pat_cursor *cursor, pat_child *child)
{
    const pat_node *node = NULL;
    const pat_slot *slot;
    do
        slot = pat_spot_advance(&cursor->top->at, cursor->wanted, &node);
    while (slot && !(slot->reach & cursor->wanted));
    if (slot)
        *child = pat_child_of(cursor->context, slot->shape, node);
    return slot != NULL;
}

/* Whether to cache what becomes of a child of this size. Sizes fall into bands of
 * PAT_SMALL_SUBTREE, and a child is cached if it is in a lower band than its parent and not small.
 * That bounds the work on a shared subtree, and leaves most nodes out of the table. */
static inline bool pat_is_in_bands(uint32_t size, uint32_t lower_bands)
{
    return size - PAT_SMALL_SUBTREE < lower_bands;
}

static inline bool pat_is_cached(const pat_frame *parent, uint32_t size)
{
    return pat_is_in_bands(size, parent->lower_bands);
}

/* How many sizes that are not small lie in lower bands than `size`. For 0, which stands for an
 * unknown size, that wraps round to all of them. */
static inline uint32_t pat_lower_bands(uint32_t size)
{
    return size - size % PAT_SMALL_SUBTREE - PAT_SMALL_SUBTREE;
}

static inline pat_spot pat_spot_of(const pat_node *node, const pat_kind_shape *kind)
{
    return (pat_spot){(const char *)node, kind->slots, 0};
}

static inline pat_frame pat_frame_of(const pat_child *child, uint32_t flags)
{
    const uint32_t size = child->size == UINT32_MAX ? 0 : child->size;
    return (pat_frame){child->node, pat_spot_of(child->node, child->kind), flags,
                       pat_lower_bands(size)};
}

/* A slot tends to hold the kind that it held last. Guessing so lets the processor run down a chain
 * without waiting for each node's kind to load. */
static inline pat_spot pat_spot_of_child(const pat_slot *holder, const pat_node *node,
                                         uint32_t kind)
{
    pat_slot *slot = (pat_slot *)holder;
    if (PAT_RARELY(kind != slot->last_kind)) {
        slot->last_kind = kind;
        slot->last_slots = slot->shape->kinds[kind].slots;
    }
    return (pat_spot){(const char *)node, slot->last_slots, 0};
}

/* The quickest way to open a direct node of known size. The caller keeps the spot, and stores its
 * slot and index before anything else looks at the frame. */
static inline pat_spot pat_open_frame(pat_frame *frame, const pat_slot *slot, const pat_node *node)
{
    const pat_node_header header = pat_header_of(node);
    frame->node = node;
    frame->at.record = (const char *)node;
    frame->flags = 0;
    frame->lower_bands = pat_lower_bands(header.size);
    return pat_spot_of_child(slot, node, header.kind);
}

/* The slow paths of pushing and popping. */
bool pat_cursor_grow(pat_cursor *cursor, size_t more_frames);
bool pat_frame_unpack(pat_context *context, pat_frame *frame);
const pat_node *pat_frame_finish(pat_context *context, const pat_frame *frame);

/* Opens `child`, the current child or what stands in its place. False on an error. */
static inline bool pat_cursor_push(pat_cursor *cursor, const pat_child *child, uint32_t flags)
{
    if (cursor->top == cursor->last && !pat_cursor_grow(cursor, 1))
        return false;
    *++cursor->top = pat_frame_of(child, flags);
    return child->kind->direct ||
           cursor->context->indirect_frames->unpack(cursor->context, cursor->top);
}

/* Closes the top node, and gives it with its replacements, and the frame's flags. The parent is
 * not told. On an error the node is NULL. */
static inline uint32_t pat_cursor_pop(pat_cursor *cursor, pat_child *child)
{
    const pat_frame *frame = cursor->top--;
    const pat_kind_shape *kind = frame->at.slot->owner;
    *child = (pat_child){frame->node, kind->shape, kind, 0};
    if (frame->flags & PAT_FRAME_COPIED) {
        child->node = pat_frame_finish(cursor->context, frame);
        /* A host's constructor may normalize, and give another kind. */
        if (child->node && kind->shape->foreign)
            *child = pat_child_of(cursor->context, kind->shape, child->node);
    }
    return frame->flags;
}

static inline const pat_slot *pat_current_slot(const pat_frame *frame)
{
    return frame->at.index ? frame->at.slot : frame->at.slot - 1;
}

static inline const char *pat_current_address(const pat_frame *frame)
{
    const char *value = frame->at.record + pat_current_slot(frame)->offset;
    if (!frame->at.index)
        return value;
    return (const char *)pat_load_list(value).items +
           (frame->at.index - 1) * sizeof(const pat_node *);
}

/* The frame's current child, until it is replaced. */
static inline const pat_node *pat_current_child(const pat_frame *frame)
{
    return pat_load_node(pat_current_address(frame));
}

/* Where the frame's current child stands. The tree, node and kind are left zero. */
pat_place pat_current_place(const pat_frame *frame);

/* Puts `node` in place of the frame's current child. False on an error. */
bool pat_replace_child(pat_context *context, pat_frame *frame, const pat_node *node);

/* A copy of a cycle would lead back to the original, and so be one round of it unrolled. The first
 * notes that a walk has come to a node with identity again. The second is for when the walk has
 * replaced the top frame's current child, and is an error if it had come back to that. */
void pat_note_met_again(pat_cursor *cursor, const pat_child *child);
bool pat_require_no_cycle(pat_cursor *cursor, const pat_shape *shape);

/* Points the frame at a copy of the first `copied` bytes of its record. NULL on an error. */
char *pat_frame_copy_record(pat_context *context, pat_frame *frame, size_t copied);

#endif
