/* Decides where a long run of things is cut into functions or files. Cuts depend on the things'
 * names and not on their offsets, so adding one thing moves only the cuts next to it. */
#ifndef PATC_EMIT_CUTTING_H
#define PATC_EMIT_CUTTING_H

#include <pat/generated.h>

typedef struct {
    size_t typical; /* weight of a piece; one lies between half and twice this */
    size_t weight;  /* of the piece so far */
} cutter;

/* Whether a new piece starts with this thing. */
static inline bool cuts_before(cutter *pieces, pat_string name, size_t weight)
{
    const size_t least = pieces->typical / 2;
    const bool cuts = pieces->weight > 0 &&
                      (pieces->weight + weight > pieces->typical * 2 ||
                       (pieces->weight >= least && (pat_hash_string(name) >> 16) % least < weight));
    pieces->weight = (cuts ? 0 : pieces->weight) + weight;
    return cuts;
}

#endif
