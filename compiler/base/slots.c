#include "base/slots.h"

#include <pat/generated.h>

typedef struct keyed_slot {
    slot_key key;
    void *value;
    struct keyed_slot *next;
} keyed_slot;

static keyed_slot **bucket_of(const slot_table *table, slot_key key)
{
    const uint64_t hash =
        pat_hash_mix(pat_hash_mix(pat_hash_mix(0, key.first), key.second), key.third);
    return &table->buckets[hash & (table->capacity - 1)];
}

static void link_slot(slot_table *table, keyed_slot *added)
{
    keyed_slot **bucket = bucket_of(table, added->key);
    added->next = *bucket;
    *bucket = added;
}

static void grow(pool *memory, slot_table *table)
{
    const slot_table old = *table;
    table->capacity = old.capacity == 0 ? 4 : old.capacity * 4;
    table->buckets = NEW_ARRAY(memory, keyed_slot *, table->capacity);
    for (size_t i = 0; i < old.capacity; i++) {
        for (keyed_slot *each = old.buckets[i], *next; each; each = next) {
            next = each->next;
            link_slot(table, each);
        }
    }
}

static keyed_slot *find_slot(const slot_table *table, slot_key key)
{
    keyed_slot *each = table->count == 0 ? NULL : *bucket_of(table, key);
    while (each && (each->key.first != key.first || each->key.second != key.second ||
                    each->key.third != key.third))
        each = each->next;
    return each;
}

void **slot_at(pool *memory, slot_table *table, slot_key key)
{
    keyed_slot *found = find_slot(table, key);
    if (found)
        return &found->value;
    if (table->count++ == table->capacity)
        grow(memory, table);
    keyed_slot *added = NEW(memory, keyed_slot);
    added->key = key;
    link_slot(table, added);
    return &added->value;
}

void *slot_value(const slot_table *table, slot_key key)
{
    const keyed_slot *found = find_slot(table, key);
    return found ? found->value : NULL;
}
