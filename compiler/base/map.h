/* A hash table from strings to pointers. It has no order, so output never depends on one. */
#ifndef PATC_BASE_MAP_H
#define PATC_BASE_MAP_H

#include "base/pool.h"

typedef struct map_slot map_slot;

/* Empty when zeroed. */
typedef struct {
    map_slot *slots;
    size_t count;
    size_t capacity;
} map;

/* NULL if `key` is absent. */
void *map_get(const map *table, const char *key);

/* Adds or replaces. `key` is borrowed. */
void map_put(pool *memory, map *table, const char *key, const void *value);

#endif
