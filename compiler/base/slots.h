/* A hash table from three numbers, which may be addresses, to a slot for a pointer. */
#ifndef PATC_BASE_SLOTS_H
#define PATC_BASE_SLOTS_H

#include "base/pool.h"

typedef struct {
    uint64_t first;
    uint64_t second;
    uint64_t third;
} slot_key;

/* Empty when zeroed. */
typedef struct {
    struct keyed_slot **buckets;
    size_t count;
    size_t capacity;
} slot_table;

/* The key's slot, which is NULL at first and never moves. */
void **slot_at(pool *memory, slot_table *table, slot_key key);

/* What is in the key's slot, without making one. */
void *slot_value(const slot_table *table, slot_key key);

#endif
