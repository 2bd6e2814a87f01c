/* The table of a call's memo entries. */
#ifndef PAT_SRC_MEMO_H
#define PAT_SRC_MEMO_H

#include "arena.h"

typedef struct pat_memo_link pat_memo_link;

/* Half of all lookups add an entry, and entries never move. So they are chained where they lie,
 * which leaves only a word for each to clear and to grow. */
typedef struct {
    pat_memo_link **buckets;
    size_t capacity; /* 0 or a power of two, at least `count` */
    size_t count;
    pat_arena entries;
} pat_memo_table;

/* Both forget every entry. The first keeps memory for the next call. */
void pat_memo_table_wipe(pat_arena *arena, pat_memo_table *table);
void pat_memo_table_release(pat_arena *arena, pat_memo_table *table);

#endif
