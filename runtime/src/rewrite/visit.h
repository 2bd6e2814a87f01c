/* What a pass keeps of its visit to one position in the tree, during it and afterwards. */
#ifndef PAT_SRC_VISIT_H
#define PAT_SRC_VISIT_H

#include "rewrite/marks.h"

/* A visit lasts through the firings at its position. */
enum {
    VISIT_CHANGED = PAT_FRAME_FIRST_FREE,
    VISIT_FIRED = VISIT_CHANGED * 2,
    VISIT_CACHED = VISIT_FIRED * 2,
    VISIT_COSTLY = VISIT_CACHED * 2,    /* cached under a mark, whatever its size */
    VISIT_IMPURE = VISIT_COSTLY * 2,    /* an impure call was made here or below */
    VISIT_UNSETTLED = VISIT_IMPURE * 2, /* by a rule that declined, and so might fire next time */
    VISIT_ROUND = VISIT_UNSETTLED * 2,  /* the bits from here up count the firings */
    VISIT_INHERITED = VISIT_IMPURE | VISIT_UNSETTLED /* by the parent */
};

enum { COSTLY_ROUNDS = 8 };

/* The flags for an impure call, if the rules that gave `replacement` have made one. */
static inline uint32_t flags_of_events(pat_driver *driver, const pat_node *replacement)
{
    if (!PAT_RARELY(driver->context->head.events) || !pat_take_events(driver))
        return 0;
    return replacement ? VISIT_IMPURE : VISIT_IMPURE | VISIT_UNSETTLED;
}

/* `foreign` is the number of a foreign node's shape, since handles of two trees may be equal. It is
 * 0 for a generated node. */
static inline const pat_node *cached_result(const pat_driver *driver, const pat_node *node,
                                            uintptr_t foreign)
{
    return pat_table_result(&driver->memory->results, node, driver->tag + foreign);
}

/* What the node is known to become, or NULL. */
static PAT_ALWAYS_INLINE const pat_node *
known_result(const pat_driver *driver, const pat_node *node, uintptr_t foreign, bool cached)
{
    if (!foreign && is_marked(driver, node)) {
        const pat_node *result = driver->marked_unsettled ? cached_result(driver, node, 0) : NULL;
        return result ? result : node;
    }
    return cached ? cached_result(driver, node, foreign) : NULL;
}

/* Ends a visit that is cached or costly, and in which `original` has become `result`. */
void pat_cache_result(pat_driver *driver, const pat_node *original, const pat_node *result,
                      uintptr_t foreign, uint32_t visit);

#endif
