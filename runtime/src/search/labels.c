/* Takes nodes, and yields their labels. */
#include "search/labels.h"
#include "core/update.h"

static pat_label first_label_of(const pat_kind_shape *kind)
{
    const pat_tree *family = kind->shape->tree->tree;
    const pat_kind *declared =
        kind->index < family->kind_count ? &family->kinds[kind->index] : NULL;
    pat_label label = {.kind = kind};
    label.is_hidden = !declared || declared->copies || declared->walked || family->equal;
    label.is_plain = !label.is_hidden;
    for (; label.is_plain && label.arity < declared->field_count; label.arity++)
        label.is_plain = declared->fields[label.arity].type->tag == PAT_TYPE_TREE;
    return label;
}

bool pat_open_labels(pat_labels *labels, pat_context *context)
{
    *labels = (pat_labels){.context = context};
    if (!PAT_APPEND(context, labels->first_of_tree, PAT_NO_ID))
        return false;
    for (const pat_shape *shape = context->shapes; shape && shape->linked; shape = shape->next) {
        if (!PAT_APPEND(context, labels->first_of_tree, (pat_id)labels->all.count))
            return false;
        for (size_t i = 0; i <= shape->tree->tree->kind_count; i++)
            if (!PAT_APPEND(context, labels->all, first_label_of(pat_kind_of_shape(shape, i))))
                return false;
    }
    return pat_grow_index(context, &labels->index) && PAT_MAKE_ROOM(context, labels->records, 1);
}

void pat_close_labels(pat_labels *labels)
{
    pat_give_back(labels->context, labels->all.items);
    pat_give_back(labels->context, labels->first_of_tree.items);
    pat_give_back(labels->context, labels->records.items);
    pat_give_back(labels->context, labels->index.buckets);
    pat_give_back(labels->context, labels->of_copies.entries);
}

/* A node, or the fields that one would have. */
typedef struct {
    const pat_kind_shape *kind;
    const pat_node *node;
    const char *record;
    const void *const *fields; /* if there is no node */
    pat_brief brief;
    uint32_t arity;
} label_query;

static size_t count_label_fields(const label_query *query)
{
    return query->kind->description ? query->kind->description->field_count : 0;
}

/* NULL for a field that is no part of the label. */
static const void *label_field(const label_query *query, size_t index)
{
    const pat_field *field = &query->kind->description->fields[index];
    if (field->carried && !pat_tree_within(field->type))
        return NULL;
    return query->fields ? query->fields[index] : query->record + field->offset;
}

static uint64_t hash_but_for_children(pat_context *context, const pat_type *type, const void *value,
                                      uint32_t *arity)
{
    if (!pat_tree_within(type))
        return pat_hash(context, type, value);
    if (type->tag == PAT_TYPE_TREE)
        return ++*arity;
    if (type->tag == PAT_TYPE_OPTIONAL)
        return pat_is_present(type, value)
                   ? hash_but_for_children(context, type->element, value, arity)
                   : 0;
    const pat_list list = pat_load_list(value);
    uint64_t hash = list.count;
    for (size_t i = 0; i < list.count; i++)
        hash = pat_hash_mix(hash, hash_but_for_children(context, type->element,
                                                        pat_item(type->element, list, i), arity));
    return hash;
}

static bool equal_but_for_children(pat_context *context, const pat_type *type, const void *value,
                                   const void *other)
{
    if (!pat_tree_within(type))
        return pat_equal(context, type, value, other);
    if (type->tag == PAT_TYPE_TREE)
        return true;
    if (type->tag == PAT_TYPE_OPTIONAL)
        return pat_is_present(type, value) == pat_is_present(type, other) &&
               (!pat_is_present(type, value) ||
                equal_but_for_children(context, type->element, value, other));
    const pat_list list = pat_load_list(value);
    const pat_list other_list = pat_load_list(other);
    bool equal = list.count == other_list.count;
    for (size_t i = 0; equal && i < list.count; i++)
        equal = equal_but_for_children(context, type->element, pat_item(type->element, list, i),
                                       pat_item(type->element, other_list, i));
    return equal;
}

static void hash_label(const pat_labels *labels, label_query *query, bool is_hidden)
{
    uint64_t hash = pat_label_of_kind(labels, query->kind->shape, query->kind->index);
    if (is_hidden && !query->kind->shape->tree->tree->equal)
        hash = pat_hash_mix(hash, (uintptr_t)query->node);
    for (size_t i = 0; i < count_label_fields(query); i++) {
        const pat_type *type = query->kind->description->fields[i].type;
        const void *value = label_field(query, i);
        if (value)
            hash = pat_hash_mix(hash,
                                hash_but_for_children(labels->context, type, value, &query->arity));
    }
    query->brief = (pat_brief){{0, (uint32_t)(hash >> 32), (uint32_t)hash}};
}

/* The host compares whole subtrees, so it is shown the node with the example's children. */
static bool has_same_hidden_parts(pat_context *context, const pat_label *label, const char *record,
                                  const pat_node *node)
{
    const pat_type *tree = label->kind->shape->tree;
    if (node != label->example && label->arity && tree->tree->equal)
        node = pat_rebuild(context, tree, label->kind->description, node, record);
    return node == label->example ||
           (node && tree->tree->equal && pat_same_node(context, tree, node, label->example));
}

static bool has_label(const pat_labels *labels, const label_query *query, const pat_label *label)
{
    const char *record = labels->records.items + label->record;
    if (label->kind != query->kind)
        return false;
    for (size_t i = 0; i < count_label_fields(query); i++) {
        const pat_field *field = &query->kind->description->fields[i];
        const void *value = label_field(query, i);
        if (value &&
            !equal_but_for_children(labels->context, field->type, value, record + field->offset))
            return false;
    }
    return !label->is_hidden || has_same_hidden_parts(labels->context, label, record, query->node);
}

static pat_bucket *probe_labels(const pat_labels *labels, const label_query *query)
{
    pat_bucket *bucket = pat_first_bucket(&labels->index, query->brief);
    while (bucket->id != PAT_NO_ID && (!pat_same_brief(bucket->brief, query->brief) ||
                                       !has_label(labels, query, &labels->all.items[bucket->id])))
        bucket = pat_next_bucket(&labels->index, bucket);
    return bucket;
}

pat_id pat_find_label(pat_labels *labels, const pat_kind_shape *kind, const void *const *fields)
{
    label_query query = {.kind = kind, .fields = fields};
    if (labels->all.items[pat_label_of_kind(labels, kind->shape, kind->index)].is_hidden)
        return PAT_NO_ID;
    hash_label(labels, &query, false);
    return probe_labels(labels, &query)->id;
}

static bool append_label(pat_labels *labels, const label_query *query, bool is_hidden)
{
    const size_t size = count_label_fields(query) ? query->kind->description->record_size : 0;
    const size_t offset = labels->records.count;
    if (!PAT_RESIZE(labels->context, labels->records, offset + pat_round_for_any_type(size)))
        return false;
    if (size)
        memcpy(labels->records.items + offset, query->record, size);
    return PAT_APPEND(
        labels->context, labels->all,
        (pat_label){query->kind, query->node, offset, query->arity, false, is_hidden});
}

pat_id pat_add_label(pat_labels *labels, const pat_kind_shape *kind, const pat_node *node,
                     const char *record)
{
    const pat_id first = pat_label_of_kind(labels, kind->shape, kind->index);
    if (labels->all.items[first].is_plain)
        return first;
    const pat_entry *copied =
        pat_table_find(&labels->of_copies, (uintptr_t)node, kind->shape->number);
    if (copied)
        return (pat_id)copied->value.bits;
    const bool is_hidden = labels->all.items[first].is_hidden;
    label_query query = {.kind = kind, .node = node, .record = record};
    hash_label(labels, &query, is_hidden);
    if (!pat_make_index_room(labels->context, &labels->index))
        return PAT_NO_ID;
    pat_bucket *bucket = probe_labels(labels, &query);
    if (bucket->id == PAT_NO_ID && !pat_stopped(labels->context) &&
        append_label(labels, &query, is_hidden)) {
        *bucket = (pat_bucket){query.brief, (pat_id)labels->all.count - 1};
        labels->index.count++;
    }
    return bucket->id;
}

const pat_node *pat_with_children(pat_labels *labels, pat_id label, const pat_node *node,
                                  const pat_node *const *children)
{
    pat_context *context = labels->context;
    const pat_label *described = &labels->all.items[label];
    const pat_kind_shape *kind = described->kind;
    if (!described->arity)
        return node;
    pat_frame frame = pat_frame_of(&(pat_child){node, kind->shape, kind, UINT32_MAX}, 0);
    if (!kind->direct && !pat_frame_unpack(context, &frame))
        return NULL;
    const pat_node *child = NULL;
    for (size_t i = 0; i < described->arity && pat_spot_advance(&frame.at, UINT64_MAX, &child); i++)
        if (child != children[i] && !pat_replace_child(context, &frame, children[i]))
            return NULL;
    const pat_node *copy =
        frame.flags & PAT_FRAME_COPIED ? pat_frame_finish(context, &frame) : node;
    if (!copy || copy == node || !described->is_hidden || !kind->description->copies)
        return copy;
    pat_entry *entry =
        pat_table_add(context, &labels->of_copies, (uintptr_t)copy, kind->shape->number);
    if (entry)
        entry->value.bits = label;
    return entry ? copy : NULL;
}
