#include "harness/cache.h"

#include "base/files.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DEFAULT_MEGABYTES = 256, KEY_DIGITS = 32 };

#define SCRATCH_PREFIX "patc-scratch-"

/* The digest is 128-bit FNV-1a, whose prime is 2^88 + 0x13b. */
digest digest_start(void)
{
    return (digest){UINT64_C(0x6c62272e07bb0142), UINT64_C(0x62b821756295c58d)};
}

static void mix(digest *sum, const void *bytes, size_t length)
{
    const uint64_t small_part = 0x13b;
    digest state = *sum;
    for (size_t i = 0; i < length; i++) {
        const uint64_t low = state.low ^ ((const unsigned char *)bytes)[i];
        const uint64_t carry =
            ((low >> 32) * small_part + ((low & UINT32_MAX) * small_part >> 32)) >> 32;
        state.high = state.high * small_part + carry + (low << 24);
        state.low = low * small_part;
    }
    *sum = state;
}

void digest_bytes(digest *sum, const char *bytes, size_t length)
{
    mix(sum, bytes, length);
    mix(sum, &length, sizeof length);
}

void digest_string(digest *sum, const char *string)
{
    digest_bytes(sum, string, strlen(string));
}

void digest_file_identity(digest *sum, const char *path)
{
    struct stat facts;
    if (stat(path, &facts) != 0)
        return;
    const int64_t identity[] = {facts.st_size, facts.st_mtim.tv_sec, facts.st_mtim.tv_nsec};
    digest_string(sum, path);
    mix(sum, identity, sizeof identity);
}

static const char *setting(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static const char *lasting_folder(pool *memory)
{
    if (setting("PATC_CACHE"))
        return setting("PATC_CACHE");
    if (setting("XDG_CACHE_HOME"))
        return join_path(memory, setting("XDG_CACHE_HOME"), "patc");
    return setting("HOME") ? join_path(memory, setting("HOME"), ".cache/patc") : NULL;
}

static bool make_scratch(cache *opened, const char *parent)
{
    const char *absolute = real_path(opened->memory, parent);
    opened->folder = absolute;
    opened->scratch =
        absolute ? mkdtemp(pool_format(opened->memory, "%s/" SCRATCH_PREFIX "XXXXXX", absolute))
                 : NULL;
    return opened->scratch != NULL;
}

/* Every user holds a read lock. One who gets the write lock is alone, and may remove things. */
static bool lock(const cache *opened, short type, int waiting)
{
    struct flock request = {.l_type = type, .l_whence = SEEK_SET};
    return fcntl(opened->lock, waiting, &request) == 0;
}

static bool open_lasting(cache *opened)
{
    const char *folder = lasting_folder(opened->memory);
    if (!folder || !make_folders(opened->memory, folder))
        return false;
    opened->lock =
        open(join_path(opened->memory, folder, "patc.lock"), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    return opened->lock >= 0 && lock(opened, F_RDLCK, F_SETLKW) && make_scratch(opened, folder);
}

bool open_cache(pool *memory, cache *opened)
{
    *opened = (cache){.memory = memory, .lock = -1};
    if (open_lasting(opened))
        return true;
    if (opened->lock >= 0)
        close(opened->lock);
    opened->is_temporary = true;
    const bool made = make_scratch(opened, setting("TMPDIR") ? setting("TMPDIR") : "/tmp");
    opened->folder = opened->scratch;
    return made;
}

static void remove_flat_folder(pool *memory, const char *folder)
{
    const string_list names = list_folder(memory, folder);
    EACH(name, names)
        unlink(join_path(memory, folder, *name));
    rmdir(folder);
}

typedef struct {
    const char *path;
    struct timespec used;
    uint64_t size;
} entry_facts;

static int newest_first(const void *left, const void *right)
{
    const struct timespec first = ((const entry_facts *)left)->used;
    const struct timespec second = ((const entry_facts *)right)->used;
    if (first.tv_sec != second.tv_sec)
        return first.tv_sec < second.tv_sec ? 1 : -1;
    return (first.tv_nsec < second.tv_nsec) - (first.tv_nsec > second.tv_nsec);
}

static uint64_t size_limit(void)
{
    const char *chosen = setting("PATC_CACHE_MEGABYTES");
    char *end = NULL;
    const uint64_t megabytes = chosen ? strtoull(chosen, &end, 10) : 0;
    return (chosen && !*end && megabytes <= UINT32_MAX ? megabytes : DEFAULT_MEGABYTES) << 20;
}

/* Touches only names that patc makes, since the folder may hold other things. */
static void trim(const cache *opened)
{
    VECTOR(entry_facts) entries = {0};
    const string_list names = list_folder(opened->memory, opened->folder);
    EACH(name, names) {
        const char *path = join_path(opened->memory, opened->folder, *name);
        struct stat facts;
        if (strncmp(*name, SCRATCH_PREFIX, strlen(SCRATCH_PREFIX)) == 0)
            remove_flat_folder(opened->memory, path);
        else if (strncmp(*name, "patc-", 5) == 0 &&
                 strspn(*name + 5, "0123456789abcdef") == KEY_DIGITS && stat(path, &facts) == 0)
            PUSH(opened->memory, entries,
                 (entry_facts){path, facts.st_mtim, (uint64_t)facts.st_size});
    }
    if (entries.count > 0)
        qsort(entries.items, entries.count, sizeof *entries.items, newest_first);
    const uint64_t limit = size_limit();
    uint64_t total = 0;
    EACH(entry, entries) {
        total += entry->size;
        if (total > limit)
            unlink(entry->path);
    }
}

void close_cache(cache *opened)
{
    remove_flat_folder(opened->memory, opened->scratch);
    if (opened->is_temporary)
        return;
    if (opened->has_grown && lock(opened, F_WRLCK, F_SETLK))
        trim(opened);
    close(opened->lock);
}

const char *cache_path(const cache *opened, digest key, const char *suffix)
{
    return pool_format(opened->memory, "%s/patc-%016" PRIx64 "%016" PRIx64 "%s", opened->folder,
                       key.high, key.low, suffix);
}

/* A power cut can leave a renamed file empty. */
bool cache_has(const char *entry)
{
    struct stat facts;
    return stat(entry, &facts) == 0 && facts.st_size > 0 &&
           utimensat(AT_FDCWD, entry, NULL, 0) == 0;
}

const char *cache_keep(cache *opened, const char *finished, const char *entry)
{
    opened->has_grown = true;
    return rename(finished, entry) == 0 ? entry : finished;
}
