/* Visiting and rebuilding any tree. A walk goes left to right through every field that holds a
 * tree of any type, and no depth overflows the stack. patc generates typed walkers on this core. */
#ifndef PAT_WALK_H
#define PAT_WALK_H

#include "pat/context.h"

PAT_BEGIN_DECLARATIONS

/* A walk under way. It is valid only in a callback, and describes the node that was passed. */
typedef struct pat_walk pat_walk;

/* Returns `node`, or a node of the same tree to stand in its place. NULL ends the walk with the
 * context's error, or with PAT_HOST_ERROR if it has none. */
typedef const pat_node *(*pat_walk_callback)(pat_walk *walk, const pat_node *node, void *state);

/* A visitor returns each node as it is. A shuttle returns replacements, and a parent is copied
 * only if a child changed. Any member may be zero. */
typedef struct {
    /* Before the children. The walk goes on with the children of the node that it returns. */
    pat_walk_callback enter;
    /* After the children, with their replacements in `node`. */
    pat_walk_callback leave;
    void *state;
    /* Only nodes of this tree reach the callbacks, and fields that cannot lead to one are passed
     * over. NULL means every tree. */
    const pat_type *only;
    /* A node that is met again is not walked again: its first result stands for it. */
    bool shared_once;
    /* A changed child is stored in its parent where the kind has `set_child`. */
    bool in_place;
} pat_walker;

/* Walks `root`, a node of `tree`. `*result`, unless `result` is NULL, is the root with its
 * replacements, or `root` on an error. A callback may begin other walks and rewrites. */
PAT_API pat_status pat_walk_tree(pat_context *context, const pat_walker *walker,
                                 const pat_type *tree, const pat_node *root,
                                 const pat_node **result);

/* A node and where it stands in its parent. At the root the last three members are 0. */
typedef struct {
    const pat_type *tree;
    const pat_node *node;
    size_t kind;    /* an index into the tree's kinds, or their count if the binding omits it */
    size_t ordinal; /* among all the parent's children, of any tree */
    size_t field;   /* the index of the parent's field that holds it */
    size_t index;   /* among the children in that field */
} pat_place;

PAT_API pat_context *pat_walk_context(const pat_walk *walk);

/* The number of ancestors, of any tree: 0 at the root. */
PAT_API size_t pat_walk_depth(const pat_walk *walk);

/* The node itself if `up` is 0, its parent if 1, and so on; all zero beyond the root. An ancestor
 * is as `enter` returned it, without the replacements of its children. */
PAT_API pat_place pat_walk_place(const pat_walk *walk, size_t up);

/* From `enter`: passes over the node's children. `leave` is still called. */
PAT_API void pat_walk_skip(pat_walk *walk);

/* Makes this the last callback. Replacements so far, and this callback's, are kept. */
PAT_API void pat_walk_stop(pat_walk *walk);

/* Makes `root`, a node of the root's tree, the walk's result. The walk goes on where it is. */
PAT_API void pat_walk_replace_root(pat_walk *walk, const pat_node *root);

PAT_END_DECLARATIONS

#endif
