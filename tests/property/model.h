/* A random program and its terms, in structures of the test's own: nothing here is known to patc,
 * which gets only their text. */
#ifndef TESTS_PROPERTY_MODEL_H
#define TESTS_PROPERTY_MODEL_H

#include "base/text.h"
#include "support/random.h"

enum { TREE_COUNT = 2, SCALAR_COUNT = 5, CONSTANT_COUNT = 4, CAPTURE_LIMIT = 24, ROW_LIMIT = 3 };

typedef struct model_kind model_kind;
typedef VECTOR(const model_kind *) kind_list;

typedef enum { SHAPE_SCALAR, SHAPE_TREE, SHAPE_LIST, SHAPE_OPTIONAL } shape;

typedef struct model_type {
    shape shape;
    size_t id;
    const char *name;
    const struct model_type *element;
    const char *const *constants; /* of a scalar: its values' text, in ascending order */
    size_t constant_count;
    bool ordered;
    kind_list kinds; /* of a tree; the first has no children */
} model_type;

/* Fields of one name have one type, in whichever kind and position they stand. */
typedef struct {
    const char *name;
    const model_type *type;
} model_field;

struct model_kind {
    const char *name;
    size_t id;
    const model_type *tree;
    VECTOR(model_field) fields;
    const model_kind *twin; /* another with the same fields, or NULL */
    bool commutative;
    size_t operands[2];
};

typedef enum { TERM_NULL, TERM_CONSTANT, TERM_NODE, TERM_LIST, TERM_FIRED } term_sort;

/* A present optional is its content. A TERM_FIRED is what a rule yields. */
typedef struct term {
    term_sort sort;
    const model_type *type; /* CONSTANT, FIRED */
    size_t constant;
    const model_kind *kind;
    VECTOR(const struct term *) parts;
    VECTOR(size_t) record; /* FIRED: the rule, its row, the host's counter, and every capture */
} term;

typedef enum {
    FORM_WILDCARD,
    FORM_ANY,
    FORM_NULL,
    FORM_LITERAL,       /* literals[row] */
    FORM_CAPTURE,       /* binds */
    FORM_REPEAT,        /* a capture that is bound already */
    FORM_KIND,          /* kinds[row], without parentheses */
    FORM_NODE,          /* kinds[row]; parts are FORM_FIELDs, all of them, in order */
    FORM_NAMED_NODE,    /* the same, with some of them by name */
    FORM_FIELD,         /* field matches inner */
    FORM_LIST,          /* parts */
    FORM_SPREAD,        /* inner, a wildcard or a capture */
    FORM_NOT,           /* inner */
    FORM_EITHER,        /* parts */
    FORM_NAMED,         /* named */
    FORM_NOT_FIRED,     /* any node of type that no rule has made */
    FORM_CHAIN,         /* parts: a head, then steps */
    FORM_AS,            /* inner */
    FORM_WITH_FIELD,    /* field matches inner */
    FORM_WITH_CALL,     /* function matches inner */
    FORM_MATCHING,      /* function yields its second constant, which for bool is true */
    FORM_MATCHING_TICK, /* a present value of type, and then as FORM_WHERE_TICK */
    FORM_COMPARE,       /* only as the inner of a `with` or `where`: comparison with inner */
    FORM_WHERE,         /* capture, which compares as inner */
    FORM_WHERE_IS,      /* capture matches inner */
    FORM_WHERE_TICK,    /* the host's counter, once raised, is no multiple of 3 */
    FORM_LET,           /* capture, or function of it, matches inner */
    FORM_FAILS_IF,      /* the result fails if capture matches inner */
    FORM_SAME_IF,       /* the result is the matched node if capture matches inner */
    FORM_COUNT
} form_sort;

typedef enum {
    EQUAL,
    NOT_EQUAL,
    LESS,
    LESS_EQUAL,
    GREATER,
    GREATER_EQUAL,
    RELATION_COUNT
} relation;

typedef struct form form;
typedef VECTOR(const form *) form_list;
typedef struct model_function model_function;

typedef struct {
    size_t id;
    const model_type *type;
    const form *body;
} model_pattern;

/* A pattern, a step or a clause. */
struct form {
    form_sort sort;
    const form *inner;
    form_list parts;
    const term *literals[ROW_LIMIT];
    const model_kind *kinds[ROW_LIMIT];
    bool from_table;
    size_t column;
    size_t capture;
    const model_field *field;
    relation comparison;
    const model_type *type;
    const model_pattern *named;
    const model_function *function;
};

typedef struct {
    size_t id;
    const model_type *type; /* never optional, though its value may be missing */
} model_capture;
typedef VECTOR(model_capture) capture_list;

typedef struct {
    const form *pattern;
    form_list clauses;
    capture_list captures;
    const term *result; /* of a function's case */
} model_case;

struct model_function {
    size_t id;
    const model_type *parameter;
    const model_type *result;
    VECTOR(model_case) cases;
};

typedef struct {
    size_t id;
    const model_type *tree;
    int priority;
    size_t row_count;
    form_list columns;
    model_case body;
    const form *declines; /* FORM_FAILS_IF, FORM_SAME_IF or NULL */
} model_rule;

typedef struct {
    pool *memory;
    random_source random;
    VECTOR(model_type *) types; /* the scalars, the trees, then the rest */
    size_t kind_count;
    VECTOR(const model_pattern *) patterns;
    VECTOR(const model_function *) functions;
    VECTOR(model_rule) rules;
    bool repeats;              /* until a round changes nothing */
    bool top_down;             /* and once; only then are there impure calls */
    const model_kind *crowded; /* a kind that most rules are for, or NULL */
    size_t crowded_depth;      /* how deep those rules nest it in itself */
    size_t plainness;          /* the percentage of patterns that are only kinds and literals */
} model;

static inline const model_type *content_of(const model_type *maybe)
{
    return maybe->shape == SHAPE_OPTIONAL ? maybe->element : maybe;
}

static inline size_t below(model *program, size_t bound)
{
    return random_below(&program->random, bound);
}

static inline bool chance(model *program, size_t percent)
{
    return random_percent(&program->random, percent);
}

#define PICK(program, vector) ((vector).items[below(program, (vector).count)])

/* ---- schema.c ---- */

void invent_types(model *program);

/* A commutative kind of the first tree whose first two fields are scalars, for many rules to share.
 */
const model_kind *add_wide_kind(model *program);

const model_type *tree_at(const model *program, size_t index);

/* SIZE_MAX if the kind has no such field. */
size_t field_position(const model_kind *owner, const model_field *sought);

/* ---- terms.c ---- */

term *new_term(model *program, term_sort sort);
const term *invent_term(model *program, const model_type *wanted, size_t depth);

/* A term that is likely to match the rule, or to miss it narrowly. */
const term *invent_term_for(model *program, const model_rule *target);

/* ---- forms.c ---- */

/* What a pattern may do with captures where it stands. */
typedef struct {
    model *program;
    capture_list bound;
    const capture_list *offered; /* in a later alternative, the only ones that it may bind */
    size_t next_capture;
    model_rule *rule;              /* which may get a table, or NULL */
    const model_pattern *defining; /* which may use itself below its root, or NULL */
} inventor;

form *new_form(inventor *state, form_sort sort);
const form *invent_pattern(inventor *state, const model_type *subject, size_t depth);

/* One whose text says which type it matches. */
const form *invent_typed_pattern(inventor *state, const model_type *subject, size_t depth);

/* A node of that kind, few of whose fields are tested, so that such patterns overlap. It lies
 * within `depth` others of its kind. */
const form *invent_sparse_node(inventor *state, const model_kind *chosen, size_t depth);

const form *invent_private_pattern(inventor *state, const model_type *subject, size_t depth);
const form *invent_comparison(inventor *state, const model_type *subject);

/* NULL if none takes that type. */
const model_function *pick_function(model *program, const model_type *parameter);

/* ---- programs.c ---- */

model *invent_program(pool *memory, uint64_t seed);

/* ---- print.c ---- */

void print_program(text *out, const model *program);
void print_term(text *out, const term *printed);

/* ---- evaluate.c ---- */

typedef struct {
    size_t firings;
    size_t forms[FORM_COUNT]; /* how often each was part of a firing */
    size_t swaps;             /* firings that needed operands swapped */
    size_t later_rows;        /* firings of a table's rows after the first */
} tally;

bool fires_plainly(model *program, const model_rule *tried, const term *node);
const term *rewrite_plainly(model *program, const term *root, tally *seen);

#endif
