/* The runtime's one hash table, from a key and a tag to a word. It is working memory. */
#ifndef PAT_SRC_TABLE_H
#define PAT_SRC_TABLE_H

#include "core/arena.h"

typedef struct {
    uintptr_t key;
    uintptr_t tag; /* never 0, which marks a free entry */
    union {
        uint64_t bits;
        const pat_node *node;
        void *pointer;
        const pat_rule *rule;
    } value;
} pat_entry;

/* Empty when zeroed. */
typedef struct {
    pat_entry *entries;
    size_t count;
    size_t capacity; /* a power of two, at least twice `count` */
    unsigned shift;
} pat_table;

bool pat_table_grow(pat_context *context, pat_table *table);
void pat_table_wipe(pat_context *context, pat_table *table);

static inline void pat_table_clear(pat_context *context, pat_table *table)
{
    if (table->count)
        pat_table_wipe(context, table);
}

/* The entry that has this key and tag, or the free one that would. Keys are mostly addresses that
 * are met in order, so near ones get near entries, which spares a large table most cache misses. */
static inline pat_entry *pat_table_probe(const pat_table *table, uintptr_t key, uintptr_t tag)
{
    const uintptr_t near = key & 0x1e0;
    const uint64_t hash = ((key ^ near) + 3 * tag) * UINT64_C(0x9e3779b97f4a7c15);
    size_t index = ((size_t)(hash >> table->shift) + near / 32) & (table->capacity - 1);
    for (;; index = (index + 1) & (table->capacity - 1)) {
        pat_entry *entry = &table->entries[index];
        if ((entry->key == key && entry->tag == tag) || !entry->tag)
            return entry;
    }
}

static inline const pat_entry *pat_table_find(const pat_table *table, uintptr_t key, uintptr_t tag)
{
    if (!table->count)
        return NULL;
    const pat_entry *entry = pat_table_probe(table, key, tag);
    return entry->tag ? entry : NULL;
}

/* Finds the entry or adds one with a zero value. It moves at the next call. NULL on an error. */
static inline pat_entry *pat_table_add(pat_context *context, pat_table *table, uintptr_t key,
                                       uintptr_t tag)
{
    if (table->count * 2 >= table->capacity && !pat_table_grow(context, table))
        return NULL;
    pat_entry *entry = pat_table_probe(table, key, tag);
    if (!entry->tag) {
        entry->key = key;
        entry->tag = tag;
        table->count++;
    }
    return entry;
}

/* For tables from nodes to what became of them. */
static inline const pat_node *pat_table_result(const pat_table *table, const pat_node *node,
                                               uintptr_t tag)
{
    const pat_entry *entry = pat_table_find(table, (uintptr_t)node, tag);
    return entry ? entry->value.node : NULL;
}

bool pat_table_set_result(pat_context *context, pat_table *table, const pat_node *node,
                          uintptr_t tag, const pat_node *result);

#endif
