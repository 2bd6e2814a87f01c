/* The checked program: every name resolved, every expression typed, every conversion written out.
 * Later stages read only this, and only when checking found no error. */
#ifndef PATC_IR_PROGRAM_H
#define PATC_IR_PROGRAM_H

#include "base/source.h"
#include "base/text.h"
#include "ir/builtins.h"

typedef struct module module;
typedef struct tree tree;
typedef struct kind kind;
typedef struct type type;
typedef struct expr expr;
typedef struct pattern pattern;
typedef struct function function;
typedef struct named_pattern named_pattern;
typedef struct ruleset ruleset;

/* What every declared thing has. */
typedef struct {
    const char *name;
    span location;   /* of the name */
    span whole;      /* of the declaration, less its doc comment and `allow` */
    const char *doc; /* lines without their slashes, or NULL */
    const module *module;
    size_t index;        /* dense over the whole program, for side tables */
    string_list allowed; /* the warnings that are switched off for it */
    bool is_private;     /* no other module can name it */
    bool for_tests;      /* only tests and their helpers use it */
} symbol;

/* A word and a piece of C that tie a declaration to the host's code. */
typedef struct {
    const char *word;
    const char *code;
    span location;
} binding;
typedef VECTOR(binding) binding_list;

/* ---- Types ---- */

/* Kinds of one tree, in the order of their declaration. */
typedef VECTOR(const kind *) kind_set;

typedef struct {
    symbol symbol;
    VECTOR(symbol) members;
    bool is_open; /* a foreign tree holds it, so a value may be none of its members */
    const type *type;
} enumeration;

/* An extern type, or a built-in one such as `domain`, whose symbol has no module. */
typedef struct {
    symbol symbol;
    const char *c_type;
    const char *descriptor; /* built-in types only: its pat_type */
    binding_list bindings;
    const type *type;
} opaque_type;

typedef enum {
    TYPE_ERROR, /* stands in after a reported mistake */
    TYPE_INT,
    TYPE_FLOAT,
    TYPE_BOOL,
    TYPE_STRING,
    TYPE_ENUM,
    TYPE_TREE,
    TYPE_LIST,
    TYPE_OPTIONAL,
    TYPE_OPAQUE
} type_tag;

struct type {
    type_tag tag;
    const type *plain;   /* the same without narrowing; equal plain types have one address */
    const type *element; /* of a list or optional */
    const tree *tree;
    kind_set kinds; /* of a tree: those that a value can have; empty for any */
    const enumeration *enumeration;
    const opaque_type *opaque;
};

typedef struct {
    symbol symbol;
    size_t position;
    const type *type;
    const expr *default_value; /* a constant of the field's type, or NULL */
    bool is_shared;            /* its tree gives it to every kind, after the kind's own fields */
    bool carried;              /* equality passes over it */
    binding_list bindings;
} field;

struct kind {
    symbol symbol;
    const tree *tree;
    size_t position;
    const type *type; /* of its nodes */
    VECTOR(field) fields;
    bool commutative;
    size_t operands[2]; /* the positions of the fields that commute */
    bool is_scope;      /* `enclosing` can find it */
    unsigned bit;       /* stands for it in a node's `contents` */
    binding_list bindings;
};

struct tree {
    symbol symbol;
    kind_set kinds;
    VECTOR(field) shared_fields; /* as declared; each kind has a copy */
    const type *type;
    bool has_identity;     /* two of its nodes are never equal, and they may form cycles */
    const type *means;     /* or NULL */
    bool refines;          /* a rule may turn a node whose value is null into any */
    binding_list bindings; /* a foreign tree has some, and its nodes may have undeclared kinds */
};

/* ---- Patterns ---- */

/* A capture or parameter. Its alternatives in an `either` share one. */
typedef struct {
    const char *name; /* NULL if the checker made it */
    span location;
    const type *type;
    size_t use_count; /* reads, a repeat in a pattern included */
} variable;
typedef VECTOR(const variable *) variable_list;

typedef enum {
    PATTERN_WILDCARD,
    PATTERN_BIND,    /* variable */
    PATTERN_COMPARE, /* the value `op` operand, an expression of the value's plain type */
    PATTERN_PRESENT, /* an optional that is present, and whose content matches inner */
    PATTERN_ABSENT,  /* an optional that is not */
    PATTERN_KIND,    /* kind; parts are PATTERN_FIELDs as written, which may commute */
    PATTERN_FIELD,   /* the field `field_name`, which all of `owners` have, matches inner */
    PATTERN_APPLY,   /* with the value as variable, operand succeeds and matches inner */
    PATTERN_LIST,    /* parts are elements and PATTERN_SPREADs */
    PATTERN_SPREAD,  /* a run of elements that, as a list, matches inner */
    PATTERN_ALL,     /* every part, in order */
    PATTERN_EITHER,  /* some part; each binds exactly `binds` */
    PATTERN_NOT,     /* not inner */
    PATTERN_NAMED    /* named */
} pattern_tag;

struct pattern {
    pattern_tag tag;
    span location;
    const type *type;   /* of the value that it is tried on */
    const type *proved; /* of a value that it has matched: narrower, or no longer optional */
    const pattern *inner;
    VECTOR(const pattern *) parts;
    const variable *variable;
    variable_list binds;
    operator op;
    const expr *operand;
    const kind *kind;
    bool commutes; /* a commutative kind, written with parentheses */
    const char *field_name;
    kind_set owners; /* never empty */
    const named_pattern *named;
};

/* `let pattern = value`, or `where value` if there is no pattern. */
typedef struct {
    span location;
    const pattern *pattern;
    const expr *value;
} clause;

typedef struct {
    span location;
    const pattern *pattern;
    VECTOR(clause) clauses;
    const expr *result;
    bool impure; /* some part of it calls an impure function */
} match_case;
typedef VECTOR(match_case) case_list;

/* ---- Expressions ---- */

typedef enum {
    EXPR_INT,    /* integer */
    EXPR_FLOAT,  /* real */
    EXPR_BOOL,   /* integer is 0 or 1 */
    EXPR_STRING, /* string */
    EXPR_MEMBER, /* integer is the position in the enum */
    EXPR_NULL,
    EXPR_VARIABLE,
    EXPR_WRAP,        /* operands[0], as an optional */
    EXPR_UNWRAP,      /* the content of operands[0]; fails if it is missing */
    EXPR_OPERATOR,    /* op on one operand, or on two of one plain type */
    EXPR_CONDITIONAL, /* operands[0] ? operands[1] : operands[2] */
    EXPR_CALL,        /* function */
    EXPR_BUILTIN,     /* a row of the table, with a type for each of its type variables */
    EXPR_CONSTRUCT,   /* kind; an operand for every field, in the fields' order */
    EXPR_FIELD,       /* field_names[0] of operands[0], whose kind is one of owners */
    EXPR_UPDATE,      /* operands[0], one of owners, with field_names[i] set to operands[i + 1] */
    EXPR_LIST,        /* operands are elements and EXPR_SPREADs */
    EXPR_SPREAD,      /* the elements of operands[0]; in a list, or a comprehension's result */
    EXPR_INDEX,       /* operands[0][operands[1]] */
    EXPR_IS,          /* operands[0] matches cases[0], which has no result */
    EXPR_LET,         /* the result of cases[0] for operands[0]; fails if that does not match */
    EXPR_TRY,         /* what ruleset makes of the node operands[0]; fails if no rule fires there */
    EXPR_FOR_IN,      /* cases[0] for each element of operands[0] */
    EXPR_FOR_INSIDE,  /* cases[0], whose pattern's type is a tree, for nodes in operands[0] */
    EXPR_REPLACING    /* operands[0] with cases, whose patterns may be of several trees */
} expr_tag;

struct expr {
    expr_tag tag;
    span location;
    const type *type;
    bool impure;
    VECTOR(const expr *) operands;
    int64_t integer;
    double real;
    pat_string string;
    const variable *variable;
    operator op;
    const function *function;
    const ruleset *ruleset;
    const builtin *builtin;
    const type *type_arguments[2];
    const kind *kind;
    kind_set owners;
    string_list field_names;
    case_list cases;
};

/* ---- Declarations ---- */

struct named_pattern {
    symbol symbol;
    const pattern *pattern;
    const type *matched;    /* as narrow as the pattern proves */
    variable_list captures; /* in source order */
    bool impure;
};

/* An extern has neither body nor cases. Cases match the first parameter. */
struct function {
    symbol symbol;
    variable_list parameters;
    const type *result;
    const expr *body;
    case_list cases;
    bool is_extern;
    bool memo;
    bool impure;  /* declared so, or calls one that is */
    bool is_cost; /* of a search */
};

typedef struct {
    symbol symbol;
    int64_t priority;
    const tree *tree;
    case_list variants; /* one for each row of its table, with the row's values put in */
} rule;
typedef VECTOR(const rule *) rule_list;

typedef struct {
    span location;
    const function *cost;
    size_t node_limit; /* 0 if none is given */
    size_t round_limit;
} search_strategy;

/* With `then`, each phase that is not one ruleset gets a ruleset of its own in the module. */
struct ruleset {
    symbol symbol;
    rule_list rules; /* in the order that they are tried, each once; empty if there are phases */
    VECTOR(const ruleset *) phases;
    const search_strategy *search; /* or NULL */
    bool is_searched;              /* a search takes its rules */
    bool top_down;
    bool once;
    bool repeat;
    bool factory; /* it has constructors that give normal forms */
    bool impure;
    bool is_phase; /* made by the checker: its name is `OWNER_phase_N`, and is not public */
};

/* Exactly one of rule, ruleset and function is set. */
typedef struct {
    span location;
    const rule *rule;
    const ruleset *ruleset;
    const function *function;
    const expr *input;
    const expr *expected; /* NULL for `unchanged` */
    span expectation;     /* from `=>` or `unchanged` to just before the `;` */
} test;

/* Of a kind, the value of its nodes: the case's pattern is that kind, and a capture of a child has
 * the type that its tree means. Of a function, what a true answer says of the arguments, which are
 * typed likewise: the case has only a result. If the function rewrites a node, that is instead
 * a question that its argument and its result answer alike. */
typedef struct {
    const kind *kind; /* or NULL */
    match_case definition;
    const function *function; /* or NULL */
    variable_list parameters; /* one for each of the function's; nameless for `_` */
    const variable *result;   /* names the function's result, or is NULL */
} meaning;

typedef VECTOR(const module *) module_vector;

struct module {
    const char *name;
    const source *file;
    bool for_tests;              /* only tests need any of it */
    module_vector imports;       /* the direct ones */
    module_vector build_imports; /* what its code needs, apart from tests and helpers */
    string_list includes;
    VECTOR(const enumeration *) enumerations;
    VECTOR(const opaque_type *) extern_types;
    VECTOR(const tree *) trees;
    VECTOR(const named_pattern *) patterns;
    VECTOR(const named_pattern *)
    expanded_patterns; /* have parameters, and are copied into each use */
    VECTOR(const function *) functions;
    rule_list rules;
    VECTOR(const ruleset *) rulesets;
    VECTOR(test) tests;
    VECTOR(meaning) meanings;
    case_list invariants; /* typed as meanings are; no way to match gives a false result */
};

typedef struct {
    VECTOR(const module *) modules; /* each after those that it imports; the root is the last */
    const module *root;
    size_t symbol_count;
} program;

/* ---- Queries, in program.c ---- */

/* As a .pat file spells it, without narrowing. */
const char *type_text(pool *memory, const type *spelled);

/* NULL if there is none. */
const field *find_field(const kind *owner, const char *name);
const char *find_binding(binding_list bindings, const char *word);

/* The rules of a ruleset and of all its phases, each once, in the order that they first appear. */
rule_list all_rules(pool *memory, const program *whole, const ruleset *rules);

/* The rule, ruleset or function that it tests. */
const symbol *test_subject(const test *tried);

/* How many of its fields are not shared. */
size_t own_field_count(const kind *owner);

bool is_foreign(const tree *family);
bool kind_set_has(kind_set kinds, const kind *member);

/* A literal, an enum member or null, wrapped or not. */
bool is_constant(const expr *value);

bool has_constructor(const kind *built);

/* Whether a node is changed by copying it, so that its undeclared fields survive. */
bool has_copy(const kind *changed);

/* A `memo fn` whose arguments can hold nodes that may change or form cycles. */
bool is_analysis(pool *memory, const function *asked);

/* Whether rulesets change the host's nodes where they stand, and constructors yield drafts. */
bool is_in_place(const tree *family);

bool has_handles(const tree *family);

/* Whether a node may be of a kind that the binding leaves out. */
bool has_other_kinds(const tree *family);

/* A list's element, an optional's content, or else the type itself. */
const type *innermost_type(const type *outer);
bool holds_trees(const type *of);
bool is_open_enum(const type *of);

#endif
