/* A folder of compiled things, each named by a digest of all that went into it. Any number of patc
 * processes may share one: entries appear by rename, and go only when no process is using any. */
#ifndef PATC_HARNESS_CACHE_H
#define PATC_HARNESS_CACHE_H

#include "base/text.h"

typedef struct {
    uint64_t high;
    uint64_t low;
} digest;

digest digest_start(void);

/* Each piece ends with its length, so that ("ab", "c") and ("a", "bc") differ. */
void digest_bytes(digest *sum, const char *bytes, size_t length);
void digest_string(digest *sum, const char *string);

/* A file's path, size and time, for programs and libraries that are too large to read. */
void digest_file_identity(digest *sum, const char *path);

typedef struct {
    pool *memory;
    const char *folder;
    const char *scratch; /* this process's own folder within it */
    int lock;
    bool is_temporary; /* no lasting folder could be written to */
    bool has_grown;
} cache;

/* False, with the cause in errno, if not even a temporary folder can be made. */
bool open_cache(pool *memory, cache *opened);

/* Removes the scratch folder, then the entries that were used longest ago, if over the limit. */
void close_cache(cache *opened);

/* Where the entry for `key` is or would be. */
const char *cache_path(const cache *opened, digest key, const char *suffix);

/* Whether the entry is there; if so, it counts as used now. */
bool cache_has(const char *entry);

/* Moves a finished file from the scratch folder to `entry`, and returns where the file now is. */
const char *cache_keep(cache *opened, const char *finished, const char *entry);

#endif
