/* Descriptions of values, which let one runtime compare, walk, print and read any tree.
 * patc writes the descriptions; a host passes them on, as in `&m_rel_type` for module `m`. */
#ifndef PAT_TYPE_H
#define PAT_TYPE_H

#include "pat/arena.h"

PAT_BEGIN_DECLARATIONS

typedef struct pat_context pat_context;
typedef struct pat_type pat_type;

/* A node of any tree: a generated struct, a host's struct, or a host's integer handle plus one.
 * NULL is never a node. */
typedef struct pat_node pat_node;

typedef enum {
    PAT_TYPE_INT,      /* int64_t */
    PAT_TYPE_FLOAT,    /* double */
    PAT_TYPE_BOOL,     /* bool */
    PAT_TYPE_STRING,   /* pat_string */
    PAT_TYPE_ENUM,     /* a C enum whose members count from 0 */
    PAT_TYPE_TREE,     /* a pointer to a node */
    PAT_TYPE_LIST,     /* laid out as pat_list */
    PAT_TYPE_OPTIONAL, /* of a tree, a pointer or NULL; else struct { T value; bool present; } */
    PAT_TYPE_OPAQUE    /* known only through its operations */
} pat_type_tag;

typedef struct {
    const void *items;
    size_t count;
} pat_list;

typedef struct {
    const char *name;
    const pat_type *type;
    size_t offset;            /* in the kind's record */
    const char *default_text; /* as term text, or NULL */
    bool carried;             /* equality passes over it */
} pat_field;

typedef struct pat_change pat_change;
typedef struct pat_in_place pat_in_place;
typedef struct pat_mapper pat_mapper;

/* A kind's record is a struct of its fields. A generated node is its own record. */
typedef struct {
    const char *name;
    size_t record_size;
    const pat_field *fields;
    size_t field_count;
    /* A new node with the record's fields, or NULL with an error in the context.
     * The member is NULL where a foreign kind has no constructor. */
    const pat_node *(*build)(pat_context *context, const void *record);
    /* Foreign kinds only: copies the fields of `node` to `record`. False on an error. */
    bool (*unpack)(pat_context *context, const pat_node *node, void *record);
    /* Mutable foreign kinds only: overwrites a field's child, or the child at `index` in it. */
    bool (*set_child)(pat_context *context, const pat_node *node, size_t field, size_t index,
                      const pat_node *child);
    /* Foreign kinds only: has the host make a changed copy, or what a draft describes. */
    const pat_node *(*change)(pat_context *context, const pat_change *change);
    bool copies; /* it has undeclared fields, which a copy keeps */
    bool walked; /* its children are those of the tree's `walked` */
    bool scope;  /* `enclosing` finds it */
} pat_kind;

typedef struct {
    const pat_kind *kinds;
    size_t kind_count;
    /* Foreign trees only: the index of the node's kind, or `kind_count` if the binding omits it. */
    size_t (*kind_of)(pat_context *context, const pat_node *node);
    /* The rest are for foreign trees too, and may be zero. `walked` is a made-up kind, whose one
     * field is the children that the host's walker lists. */
    const pat_kind *walked;
    bool (*equal)(pat_context *context, const pat_node *node, const pat_node *other);
    const pat_in_place *in_place;
    bool identity;
    /* What the kinds add up to: the other trees that they can hold at any depth, and how many
     * fields hold a tree. */
    const pat_type *const *held;
    size_t held_count;
    size_t child_field_count;
    /* The node with its children mapped, or NULL on an error. The member is NULL unless all the
     * nodes that the tree can hold are generated, none is a scope, and the bits of a node's
     * contents tell its trees apart. */
    const pat_node *(*map_children)(pat_mapper *mapper, const pat_node *node);
} pat_tree;

typedef struct {
    const char *const *members;
    size_t member_count;
} pat_enum;

/* Each `value` points at one value of the type. A NULL `equal` or `hash` works on its bytes. */
typedef struct {
    bool (*equal)(const void *value, const void *other);
    uint64_t (*hash)(const void *value);
    /* Writes term text of the form NAME(...), or is NULL. */
    pat_status (*print)(const void *value, pat_writer out);
    /* Reads what `print` wrote, given whole as `text`, or is NULL. */
    pat_status (*read)(pat_arena *arena, pat_string text, void *value);
} pat_opaque;

/* List and optional types are compared by structure, and all others by address. */
struct pat_type {
    pat_type_tag tag;
    const char *name; /* as a .pat file spells it */
    size_t size;      /* of one value */
    const pat_type *element;
    const pat_tree *tree;
    const pat_enum *enumeration;
    const pat_opaque *opaque;
};

PAT_API const pat_type pat_int_type;
PAT_API const pat_type pat_float_type;
PAT_API const pat_type pat_bool_type;
PAT_API const pat_type pat_string_type;

PAT_END_DECLARATIONS

#endif
