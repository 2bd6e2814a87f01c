/* What generated code needs from the runtime. Hosts use none of it: it may change whenever
 * PAT_GENERATED_VERSION does, and generated code checks that number when it is compiled. */
#ifndef PAT_GENERATED_H
#define PAT_GENERATED_H

#include "pat/rewrite.h"
#include "pat/term.h"

#include <string.h>

#define PAT_GENERATED_VERSION 1

#ifdef __cplusplus
#define PAT_ZERO \
    {            \
    }
#else
#define PAT_ZERO \
    {            \
        0        \
    }
#endif

/* Keeps errors and slow paths out of the cache lines of the code that runs. */
#ifdef __GNUC__
#define PAT_RARELY(condition) (__builtin_expect(!!(condition), 0) != 0)
#define PAT_COLD __attribute__((cold))
#else
#define PAT_RARELY(condition) (condition)
#define PAT_COLD
#endif

PAT_BEGIN_DECLARATIONS

/* Every generated node begins with these bytes. */
typedef struct {
    uint32_t kind;
    uint32_t size; /* nodes in the subtree, counting shared ones again; saturates */
    uint64_t hash;
    uint64_t contents; /* the bits of the kinds in the subtree; kinds may share a bit */
} pat_node_header;

/* Generated nodes are of many struct types, so their headers are read as bytes. Compilers drop the
 * reads that go unused only if each member has its own. */
static inline pat_node_header pat_header_of(const void *node)
{
    pat_node_header header;
    const char *bytes = (const char *)node;
    memcpy(&header.kind, bytes + offsetof(pat_node_header, kind), sizeof header.kind);
    memcpy(&header.size, bytes + offsetof(pat_node_header, size), sizeof header.size);
    memcpy(&header.hash, bytes + offsetof(pat_node_header, hash), sizeof header.hash);
    memcpy(&header.contents, bytes + offsetof(pat_node_header, contents), sizeof header.contents);
    return header;
}

/* Reads a field of a generated node whose kind has it at the same offset as the struct `model`. A
 * cast to that struct would break C's rules of aliasing. */
#define PAT_FIELD(type, node, model, member) \
    (*(type const *)(const void *)((const char *)(node) + offsetof(model, member)))

/* False if the subtree of a generated node has none of the kinds whose bits are `sought`. */
static inline bool pat_may_hold(const void *node, uint64_t sought)
{
    return (pat_header_of(node).contents & sought) != 0;
}

/* The free part of an arena's current block. Both ends are aligned to 8 bytes. */
typedef struct {
    char *next;
    char *end;
} pat_space;

static inline size_t pat_round_size(size_t size)
{
    return (size + 7) & ~(size_t)7;
}

/* Room for items of `item_size`, aligned as pat_allocate does one, or NULL if it does not fit. */
static inline void *pat_space_take_items(pat_space *space, size_t size, size_t item_size)
{
    const size_t padding = item_size % 16 ? 0 : (size_t)((uintptr_t)space->next & 8);
    const size_t room = (size_t)(space->end - space->next);
    if (PAT_RARELY(size > room || size + padding > room))
        return NULL;
    char *memory = space->next + padding;
    space->next = memory + pat_round_size(size);
    return memory;
}

static inline void *pat_space_take(pat_space *space, size_t size)
{
    return pat_space_take_items(space, size, size);
}

typedef struct pat_memo_link pat_memo_link;

/* The start of every pat_context. */
typedef struct {
    pat_status status;
    uint32_t depth; /* of pat_enter */
    int64_t fuel;   /* steps until pat_refuel; negative outside a call and after an error */
    uintptr_t stack_limit;
    void *host;
    pat_space *space; /* the arena's, or an empty one after an error */
    pat_memo_link **memo_buckets;
    size_t memo_mask; /* one less than their number, a power of two */
} pat_context_head;

static inline pat_context_head *pat_head(pat_context *context)
{
    return (pat_context_head *)(void *)context;
}

/* Tells an error, which ends the call, from a failure, which resumes the search. */
static inline bool pat_stopped(pat_context *context)
{
    return PAT_RARELY(pat_head(context)->status != PAT_OK);
}

/* The slow paths of the inline functions below. */
PAT_API PAT_COLD bool pat_enter_slowly(pat_context *context, const char *name, uintptr_t stack);
PAT_API PAT_COLD void pat_finish(pat_context *context);
PAT_API PAT_COLD bool pat_refuel(pat_context *context);
PAT_API PAT_COLD void *pat_allocate_slowly(pat_context *context, size_t size);
PAT_API bool pat_same_fields(pat_context *context, const pat_type *tree, const void *node,
                             const void *other);

/* Brackets code that recurses, loops or memoizes, and costs one step. The outermost pair starts
 * the budgets and ends the life of memo entries and searches. If pat_enter returns false there is
 * an error, and pat_leave is not called. `name` is the function or pattern, for the message. */
static inline bool pat_enter(pat_context *context, const char *name)
{
    pat_context_head *head = pat_head(context);
#ifdef __GNUC__
    /* Unlike the address of a local, this is on the real stack under AddressSanitizer too. */
    const uintptr_t stack = (uintptr_t)__builtin_frame_address(0);
#else
    const uintptr_t stack = (uintptr_t)&head;
#endif
    if (PAT_RARELY(--head->fuel < 0) || PAT_RARELY(stack < head->stack_limit))
        return pat_enter_slowly(context, name, stack);
    head->depth++;
    return true;
}

static inline void pat_leave(pat_context *context)
{
    if (PAT_RARELY(--pat_head(context)->depth == 0))
        pat_finish(context);
}

/* Takes `steps` from the budget, if a call is under way. False on an error. */
static inline bool pat_spend(pat_context *context, size_t steps)
{
    pat_context_head *head = pat_head(context);
    head->fuel -= (int64_t)steps;
    return !PAT_RARELY(head->fuel < 0) || pat_refuel(context);
}

/* Whether `result` replaces `node`: it differs, and the hook and the budget allow it. */
PAT_API bool pat_fires(pat_context *context, const pat_rule *rule, const pat_node *node,
                       const pat_node *result);

/* Names `rule` in the message of the error that has just occurred, if none is named yet. */
PAT_API PAT_COLD void pat_blame(pat_context *context, const pat_rule *rule);

/* What a rule that does not fire returns. */
static inline const pat_node *pat_decline(pat_context *context, const pat_rule *declining)
{
    if (pat_stopped(context))
        pat_blame(context, declining);
    return NULL;
}

/* Equality of two nodes, or NULLs, of a tree. On an error, false with the error in the context. */
static inline bool pat_same_node(pat_context *context, const pat_type *tree_type, const void *node,
                                 const void *other)
{
    if (node == other || !node || !other)
        return node == other;
    if (!tree_type->tree->kind_of && pat_header_of(node).hash != pat_header_of(other).hash)
        return false;
    return pat_same_fields(context, tree_type, node, other);
}

/* Scalars. Floats are equal as terms when C says so or both are NaN. The bool results are false
 * where the language fails: overflow, or division by zero. */
static inline bool pat_same_float(double value, double other)
{
    return value == other || (value != value && other != other);
}

static inline bool pat_same_string(pat_string value, pat_string other)
{
    return value.length == other.length &&
           (!value.length || memcmp(value.data, other.data, value.length) == 0);
}

PAT_API int pat_compare_strings(pat_string value, pat_string other);

static inline bool pat_add(int64_t left, int64_t right, int64_t *result)
{
#ifdef __GNUC__
    return !__builtin_add_overflow(left, right, result);
#else
    *result = (int64_t)((uint64_t)left + (uint64_t)right);
    return ((left ^ *result) & (right ^ *result)) >= 0;
#endif
}

static inline bool pat_subtract(int64_t left, int64_t right, int64_t *result)
{
#ifdef __GNUC__
    return !__builtin_sub_overflow(left, right, result);
#else
    *result = (int64_t)((uint64_t)left - (uint64_t)right);
    return ((left ^ right) & (left ^ *result)) >= 0;
#endif
}

static inline bool pat_multiply(int64_t left, int64_t right, int64_t *result)
{
#ifdef __GNUC__
    return !__builtin_mul_overflow(left, right, result);
#else
    *result = (int64_t)((uint64_t)left * (uint64_t)right);
    return left == -1 ? right != INT64_MIN : !left || *result / left == right;
#endif
}

static inline bool pat_divide(int64_t left, int64_t right, int64_t *result)
{
    if (!right || (right == -1 && left == INT64_MIN))
        return false;
    *result = left / right;
    return true;
}

static inline bool pat_remainder(int64_t left, int64_t right, int64_t *result)
{
    if (!right)
        return false;
    *result = right == -1 ? 0 : left % right;
    return true;
}

/* The same on every platform, because patc computes it too, to switch on strings. */
PAT_API uint64_t pat_hash_string(pat_string value);

static inline uint64_t pat_hash_mix(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ (hash >> 29);
}

/* Floats that are equal as terms give the same bits. */
static inline uint64_t pat_float_bits(double value)
{
    uint64_t bits = 0;
    if (value < 0 || value > 0)
        memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* A constructor starts a digest, adds each field in order, and stores the outcome in the header. */
typedef struct {
    uint64_t hash;
    uint64_t size;
    uint64_t contents;
} pat_digest;

static inline pat_digest pat_digest_start(uint32_t kind_index)
{
    const pat_digest digest = {pat_hash_mix(UINT64_C(0x243f6a8885a308d3), kind_index), 1, 0};
    return digest;
}

/* An int, bool or enum, or whether an optional is present. */
static inline void pat_digest_int(pat_digest *digest, int64_t value)
{
    digest->hash = pat_hash_mix(digest->hash, (uint64_t)value);
}

static inline void pat_digest_float(pat_digest *digest, double value)
{
    digest->hash = pat_hash_mix(digest->hash, pat_float_bits(value));
}

static inline void pat_digest_string(pat_digest *digest, pat_string value)
{
    digest->hash = pat_hash_mix(digest->hash, pat_hash_string(value));
}

/* A generated node, or NULL. */
static inline void pat_digest_node(pat_digest *digest, const void *node)
{
    const pat_node_header missing = {0, 0, 0, 0};
    const pat_node_header child = node ? pat_header_of(node) : missing;
    digest->hash = pat_hash_mix(digest->hash, child.hash);
    digest->size += child.size;
    digest->contents |= child.contents;
}

/* A list of generated nodes or NULLs. */
static inline void pat_digest_nodes(pat_digest *digest, const void *items, size_t count)
{
    pat_digest_int(digest, (int64_t)count);
    for (size_t i = 0; i < count; i++) {
        const void *node;
        memcpy((void *)&node, (const char *)items + i * sizeof node, sizeof node);
        pat_digest_node(digest, node);
    }
}

/* A field that holds foreign nodes, whose hashes, sizes and contents are not stored. */
static inline void pat_digest_foreign(pat_digest *digest)
{
    digest->size += UINT32_MAX;
    digest->contents = UINT64_MAX;
}

/* A field of any type at all, more slowly. */
PAT_API void pat_digest_value(pat_digest *digest, const pat_type *type, const void *value);

static inline uint32_t pat_digest_size(const pat_digest *digest)
{
    return digest->size < UINT32_MAX ? (uint32_t)digest->size : UINT32_MAX;
}

/* Arena memory for nodes and lists, aligned to 8 bytes or for any type if `size` is a multiple of
 * 16. NULL if the context has an error or memory ran out, which sets one. */
static inline void *pat_allocate(pat_context *context, size_t size)
{
    void *memory = pat_space_take(pat_head(context)->space, size);
    return PAT_RARELY(!memory) ? pat_allocate_slowly(context, size) : memory;
}

static inline pat_list pat_list_of(const void *items, size_t count)
{
    const pat_list list = {items, count};
    return list;
}

/* Whether two lists have the same bytes. */
static inline bool pat_same_items(pat_list list, pat_list other, size_t item_size)
{
    return list.count == other.count &&
           (list.items == other.items || !list.count ||
            memcmp(list.items, other.items, list.count * item_size) == 0);
}

/* A list under construction, empty when zeroed. */
typedef struct {
    const void *items;
    size_t count;
    size_t capacity;
} pat_builder;

/* Each returns false on an error. pat_reserve makes room for `count` more items. pat_extend takes
 * a list that lives as long as the arena, so an empty builder adopts it. Appending to the list
 * that an earlier append gave takes amortized constant time. */
PAT_API bool pat_reserve(pat_context *context, pat_builder *list, size_t count, size_t item_size);
PAT_API bool pat_extend(pat_context *context, pat_builder *list, const void *items, size_t count,
                        size_t item_size);

/* The list with room for another item; its capacity is 0 on an error. It goes by value, so that
 * the caller's can stay in registers. */
PAT_API PAT_COLD pat_builder pat_lengthen(pat_context *context, pat_builder list, size_t item_size);

/* A list that may get few items gets room for them at once, and any other grows as it fills. */
enum { PAT_FIRST_ITEMS = 8, PAT_FEW_ITEMS = 64 };

/* `most` bounds the items still to come, this one included. */
static inline bool pat_collect(pat_context *context, pat_builder *list, const void *item,
                               size_t item_size, size_t most)
{
    if (!list->items) {
        list->capacity = most < PAT_FEW_ITEMS ? most : (size_t)PAT_FEW_ITEMS;
        list->items =
            pat_space_take_items(pat_head(context)->space, list->capacity * item_size, item_size);
        if (PAT_RARELY(!list->items))
            list->capacity = 0;
    }
    if (PAT_RARELY(list->count >= list->capacity)) {
        *list = pat_lengthen(context, *list, item_size);
        if (!list->capacity)
            return false;
    }
    memcpy((char *)list->items + list->count++ * item_size, item, item_size);
    return true;
}

static inline bool pat_push(pat_context *context, pat_builder *list, const void *item,
                            size_t item_size)
{
    return pat_collect(context, list, item, item_size, PAT_FIRST_ITEMS);
}

/* `memo fn`. An entry keeps its address until the outermost pat_leave. */
typedef struct {
    const pat_type *const *parameters;
    size_t parameter_count;
    size_t result_size;
} pat_memo_function;

typedef enum { PAT_MEMO_UNKNOWN, PAT_MEMO_FAILED, PAT_MEMO_KNOWN } pat_memo_state;

typedef struct pat_memo {
    struct pat_memo *waiting; /* the entry whose tail call led here, which gets the same result */
    pat_memo_state state;
} pat_memo;

/* An entry is this, then the result, then, unless the one argument is a node, the arguments. */
struct pat_memo_link {
    pat_memo_link *next;
    uintptr_t key; /* the node, or the hash of the arguments */
    const pat_memo_function *function;
    pat_memo memo;
};

/* Nodes that are near in memory get near buckets, which spares a large table most cache misses. */
static inline pat_memo_link **pat_memo_bucket(pat_context *context,
                                              const pat_memo_function *memoized, uintptr_t key)
{
    const uint64_t region = (key & ~(uintptr_t)0x7f0) + (uintptr_t)memoized;
    const uint64_t hash = (region * UINT64_C(0x9e3779b97f4a7c15) >> 32) + key / 16;
    return &pat_head(context)->memo_buckets[hash & pat_head(context)->memo_mask];
}

static inline pat_memo *pat_memo_find(pat_context *context, const pat_memo_function *memoized,
                                      const void *node)
{
    pat_memo_link *link = *pat_memo_bucket(context, memoized, (uintptr_t)node);
    for (; link; link = link->next)
        if (link->key == (uintptr_t)node && link->function == memoized)
            return &link->memo;
    return NULL;
}

/* The entry for these arguments, made if need be; NULL on an error. Nodes count by address.
 * pat_memo_of_node is the quick form, for a function whose one parameter is a tree. */
PAT_API pat_memo *pat_memo_of(pat_context *context, const pat_memo_function *memoized,
                              const void *const *arguments);
PAT_API pat_memo *pat_memo_of_node(pat_context *context, const pat_memo_function *memoized,
                                   const void *node);

/* Copies a known result out. False if the call had failed. */
static inline bool pat_memo_load(const pat_memo *entry, void *result, size_t size)
{
    if (entry->state != PAT_MEMO_KNOWN)
        return false;
    memcpy(result, entry + 1, size);
    return true;
}

/* Copies out the result for a node, if there is one. This needs no pat_enter. */
static inline bool pat_memo_recall(pat_context *context, const pat_memo_function *memoized,
                                   const void *node, void *result, size_t size)
{
    const pat_memo *entry = pat_memo_find(context, memoized, node);
    return entry && pat_memo_load(entry, result, size);
}

/* Settles `entry`, which may be NULL, and all that wait on it, unless there is an error.
 * A NULL `result` records a failure. */
static inline void pat_memo_store(pat_context *context, pat_memo *entry, const void *result,
                                  size_t size)
{
    if (pat_stopped(context))
        return;
    /* An entry that is settled ends the chain, which a tail call to itself would make a ring. */
    for (; entry && entry->state == PAT_MEMO_UNKNOWN; entry = entry->waiting) {
        entry->state = result ? PAT_MEMO_KNOWN : PAT_MEMO_FAILED;
        if (result)
            memcpy(entry + 1, result, size);
    }
}

/* The nodes of one tree at which some pattern may match. */
typedef struct {
    const pat_type *tree;
    const bool *kinds; /* by kind index, or NULL for every node */
    uint64_t bits;     /* of those kinds, for pat_may_hold */
} pat_candidates;

/* `inside` and `replacing`: a pre-order walk that the generated loop drives. Ending a search also
 * ends any begun after it, and after an error none needs ending. */
typedef struct pat_search pat_search;

/* Searches `*value`, of any type that can hold trees. If `pure`, what a shared subtree gave the
 * first time stands for it again. NULL on an error. */
PAT_API pat_search *pat_search_begin(pat_context *context, const pat_type *type, const void *value,
                                     const pat_candidates *wanted, size_t wanted_count, bool pure);

/* The next candidate, or NULL at the end or on an error. */
PAT_API const pat_node *pat_search_next(pat_search *search);

/* The index in `wanted` of the last candidate's tree. */
PAT_API size_t pat_search_which(const pat_search *search);

/* The last candidate matched, so the search does not go into it: for `inside`, for `replacing`. */
PAT_API void pat_search_accept(pat_search *search);
PAT_API void pat_search_replace(pat_search *search, const pat_node *replacement);

/* Ends the search. If `result` is not NULL it gets the value with its replacements. */
PAT_API void pat_search_end(pat_search *search, void *result);

/* The first rule that fires at `node` gives the result. NULL if none does, or on an error.
 * Runs between pat_enter and pat_leave. */
typedef const pat_node *(*pat_apply)(pat_context *context, const pat_node *node);

typedef struct {
    pat_candidates candidates;
    pat_apply apply;
} pat_tree_rules;

/* Either `trees` or `phases` is empty. */
struct pat_ruleset {
    const char *name;
    bool top_down;
    bool once;   /* one pass, in which a replacement is not tried again */
    bool repeat; /* run the phases again until none changes anything */
    const pat_tree_rules *trees;
    size_t tree_count;
    const pat_rule *const *rules; /* in the order that they are tried; empty if there are phases */
    size_t rule_count;
    const pat_ruleset *const *phases;
    size_t phase_count;
};

/* A compiled pattern, as the Pattern API and `patc match` see it. */
typedef struct {
    const char *name;
    const pat_type *type;
    size_t offset; /* in the match struct */
} pat_matcher_capture;

typedef struct pat_matcher {
    const char *name;
    const pat_type *type;                /* of the value that it matches */
    const pat_matcher_capture *captures; /* in source order */
    size_t capture_count;
    size_t match_size;
    /* Matches `*value`, and fills the match struct at `match`. */
    bool (*match)(pat_context *context, const void *value, void *match);
} pat_matcher;

PAT_END_DECLARATIONS

#endif
