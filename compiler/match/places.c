#include "match/places.h"

static const place *add_place(place_table *table, place wanted)
{
    place *added = NEW(table->memory, place);
    *added = wanted;
    added->id = table->next_id++;
    return added;
}

/* `detail` tells apart the places of one tag that have one parent. */
static const place *intern(place_table *table, uint64_t detail, place wanted)
{
    void **slot =
        slot_at(table->memory, &table->places, (slot_key){wanted.parent->id, wanted.tag, detail});
    if (!*slot)
        *slot = (void *)add_place(table, wanted);
    return *slot;
}

/* One address for each sequence of fields. */
static uintptr_t key_of_fields(place_table *table, kind_set owners, const char *name)
{
    uintptr_t key = 0;
    EACH(owner, owners) {
        const uintptr_t read = (uintptr_t)find_field(*owner, name);
        key = key == 0
                  ? read
                  : (uintptr_t)slot_at(table->memory, &table->field_sets, (slot_key){key, read, 0});
    }
    return key;
}

place_table *new_place_table(pool *memory, const type *root_type)
{
    place_table *table = NEW(memory, place_table);
    table->memory = memory;
    table->root =
        add_place(table, (place){.tag = PLACE_ROOT, .type = root_type->plain, .fixed = true});
    return table;
}

const place *field_place(place_table *table, const place *node, kind_set owners, const char *name,
                         const step *swap)
{
    const type *field_type = find_field(owners.items[0], name)->type->plain;
    /* Reading a list that several foreign kinds hold in their own ways may take a copy. */
    const bool may_copy =
        field_type->tag == TYPE_LIST && owners.count > 1 && is_foreign(owners.items[0]->tree);
    const place wanted = {.tag = swap ? PLACE_OPERAND : PLACE_FIELD,
                          .type = field_type,
                          .parent = node,
                          .field_name = name,
                          .owners = owners,
                          .choice = swap,
                          .fixed = node->fixed && !swap && !may_copy};
    if (swap)
        return add_place(table, wanted);
    return intern(table, key_of_fields(table, owners, name), wanted);
}

const step *shared_swap(place_table *table, const place *node, span written)
{
    void **slot = slot_at(table->memory, &table->places, (slot_key){node->id, PLACE_OPERAND, 0});
    if (!*slot) {
        step *made = *slot = NEW(table->memory, step);
        *made = (step){.tag = STEP_SWAP, .id = table->next_id++, .place = written, .subject = node};
    }
    return *slot;
}

const place *shared_operand(place_table *table, const step *swap, const place *operand)
{
    place wanted = *operand;
    wanted.parent = swap->subject;
    wanted.choice = swap;
    /* As above, reading a foreign list may take a copy. */
    wanted.fixed = wanted.type->tag != TYPE_LIST || !is_foreign(wanted.owners.items[0]->tree);
    return intern(table, key_of_fields(table, wanted.owners, wanted.field_name), wanted);
}

const place *content_place(place_table *table, const place *optional)
{
    return intern(table, 0,
                  (place){.tag = PLACE_CONTENT,
                          .type = optional->type->element->plain,
                          .parent = optional,
                          .fixed = optional->fixed});
}

const place *element_place(place_table *table, const place *list, list_position at)
{
    const place wanted = {.tag = PLACE_ELEMENT,
                          .type = list->type->element->plain,
                          .parent = list,
                          .start = at,
                          .fixed = list->fixed && !at.spread};
    if (at.spread)
        return add_place(table, wanted);
    return intern(table, at.offset * 2 + at.from_end, wanted);
}

const place *slice_place(place_table *table, const place *list, list_position start,
                         list_position end)
{
    const bool is_whole = !start.spread && start.offset == 0 && end.from_end && end.offset == 0;
    if (is_whole)
        return list;
    return add_place(
        table,
        (place){
            .tag = PLACE_SLICE, .type = list->type, .parent = list, .start = start, .end = end});
}

const place *value_place(place_table *table, const step *evaluation)
{
    return add_place(
        table,
        (place){.tag = PLACE_VALUE, .type = evaluation->value->type->plain, .choice = evaluation});
}

const field *swapped_field(const place *operand)
{
    const kind *owner = operand->owners.items[0];
    const bool is_first = find_field(owner, operand->field_name)->position == owner->operands[0];
    return &owner->fields.items[owner->operands[is_first ? 1 : 0]];
}

bool lies_under(const place *inner, const place *outer)
{
    for (const place *above = inner->parent; above; above = above->parent)
        if (above == outer)
            return true;
    return false;
}
