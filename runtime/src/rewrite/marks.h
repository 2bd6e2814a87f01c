/* The nodes that a phase has settled, at which a later walk stops. */
#ifndef PAT_SRC_MARKS_H
#define PAT_SRC_MARKS_H

#include "rewrite/driver.h"

/* Marks are a sparse bitmap over addresses, since nodes that are near in a tree are mostly near in
 * memory. Only generated nodes are marked, and each is larger than 16 bytes. */
static inline uintptr_t key_of_mark(const pat_node *node)
{
    return (uintptr_t)node & ~(uintptr_t)(16 * 64 - 1);
}

static inline uint64_t bit_of_mark(const pat_node *node)
{
    return UINT64_C(1) << (uintptr_t)node / 16 % 64;
}

static inline bool is_marked(const pat_driver *driver, const pat_node *node)
{
    const pat_entry *word = pat_table_find(&driver->memory->marks, key_of_mark(node), driver->tag);
    return word && (word->value.bits & bit_of_mark(node));
}

/* False if it was marked already, or on an error. */
static inline bool mark_node(pat_driver *driver, const pat_node *node)
{
    pat_entry *word = driver->last_marks;
    if (!word || word->key != key_of_mark(node))
        word = driver->last_marks =
            pat_table_add(driver->context, &driver->memory->marks, key_of_mark(node), driver->tag);
    if (!word || (word->value.bits & bit_of_mark(node)))
        return false;
    word->value.bits |= bit_of_mark(node);
    return true;
}

void pat_mark_if_generated(pat_driver *driver, const pat_shape *shape, const pat_node *node);

static inline void note_settled(pat_driver *driver, const pat_shape *shape, const pat_node *node)
{
    if (driver->marks_all)
        pat_mark_if_generated(driver, shape, node);
}

/* Marks all below `parent` that is not marked yet and that the pass would look at. Foreign nodes
 * are remembered one by one instead, and what lies in nested slots is merely walked again. */
void pat_mark_descendants(pat_driver *driver, const pat_child *parent);

#endif
