/* What the binder's files share. The binder takes libpg_query's tree of a query and yields a plan,
 * resolving names as SQLite does. */
#ifndef PATSQL_BIND_BINDER_H
#define PATSQL_BIND_BINDER_H

#include "core/nodes.h"
#include "parse/parse.h"

/* How firmly an expression has its collation. In a comparison the firmer one wins. */
typedef enum { COLLATION_UNSET, COLLATION_OF_COLUMN, COLLATION_WRITTEN } collation_origin;

/* An expression, with what SQLite reads from its form and the plan does not keep. */
typedef struct operand {
    const plan_expr *expr; /* NULL for a row */
    affinity affinity;
    bool is_mixed; /* not all of its values have had that affinity applied */
    plan_collation collation;
    collation_origin origin;
    bool is_truth_word;
    const struct operand *fields; /* of a row */
    size_t width;
} operand;

typedef VECTOR(operand) operand_vector;

/* An item of a select list. */
typedef struct {
    const char *name;
    bool is_alias;
    pat_string text; /* as written; empty if it came from `*` */
    operand value;
    bool has_aggregate;
    bool has_window;
} output;

typedef VECTOR(output) output_vector;

/* A bound query. Each output's expression is a column of the plan. */
typedef struct {
    const plan_rel *plan;
    output_vector outputs;
} relation;

/* A column that FROM has brought into scope. */
typedef struct {
    const char *qualifier;
    const char *name;
    operand value;
    operand merged;    /* what its bare name means, which USING may change */
    bool is_duplicate; /* USING has merged it into an earlier column */
    bool is_hidden;    /* from `*` */
    bool is_rowid;     /* it answers to the rowid's names, if nothing else does */
    const char *refusal;
} visible_column;

typedef struct {
    operand value;
    bool descending;
    bool nulls_high;
} ordering;

typedef VECTOR(ordering) ordering_vector;

typedef struct {
    operand_vector partition;
    ordering_vector order;
    const plan_expr *column;
    const plan_expr *function;
} window_call;

/* One SELECT, while it is being bound. */
typedef struct scope {
    struct scope *outer;
    const select_syntax *select;
    unsigned depth;
    VECTOR(visible_column) columns;
    output_vector aliases;
    bool allows_aggregates;
    bool allows_windows;
    definition_vector aggregates;
    VECTOR(window_call) windows;
    size_t aggregate_uses;
    size_t window_uses;
    size_t last_read; /* the binder's `reads` when one of its columns was last read */
} scope;

typedef struct common_table common_table;
typedef struct view_cache view_cache;

typedef struct {
    patsql_job *job;
    pat_context *context;
    const parsed_query *query;
    scope *scope;
    common_table *common_tables; /* innermost first */
    view_cache *views;
    const char *view_schema; /* the only one that the view being bound reads, or NULL for any */
    unsigned depth;          /* the subqueries of expressions around this point */
    unsigned nesting;        /* the queries being bound, views and common tables included */
    size_t reads;
} binder;

/* names.c */
pat_string place_at(const binder *state, int32_t location);
pat_string place_of(const binder *state, const syntax *node);
const char *name_for(const binder *state, const char *stand_in);
const char *name_in(const binder *state, const syntax *string);
pat_string place_of_name(const binder *state, const char *stand_in);
operand bind_column(binder *state, const PgQuery__ColumnRef *reference);
_Noreturn void refuse(const binder *state, pat_string place, const char *construct);

/* operands.c */
operand plain(const plan_expr *expr);
operand computed_from(const plan_expr *expr, const operand *inputs, size_t count);
operand as_column(operand value);
const plan_expr *new_column(binder *state, const char *name, plan_value_type type,
                            plan_collation collation);
const plan_expr *collated(binder *state, const plan_expr *value, plan_collation collation);

/* The two operands of a comparison, converted and collated as SQLite would. */
typedef struct {
    const plan_expr *left;
    const plan_expr *right;
} comparands;

comparands prepare_comparison(binder *state, operand left, operand right);

/* The same operand for a second place in the plan, where its subqueries need ids of their own. */
operand second_use(binder *state, operand value);
void require_repeatable(binder *state, operand value, pat_string place);

/* comparisons.c */
typedef const plan_expr *(*binary_constructor)(pat_context *, const plan_expr *, const plan_expr *);
operand compare(binder *state, plan_expr_kind kind, operand left, operand right, pat_string place);
operand bind_between(binder *state, const operand parts[3], pat_string place);
operand bind_in_list(binder *state, operand left, const syntax *list, pat_string place);
operand bind_in_query(binder *state, operand left, const syntax *query, pat_string place);
operand bind_case(binder *state, const PgQuery__CaseExpr *choice);

/* expressions.c */
operand bind_row_or_value(binder *state, const syntax *node);
operand bind_value(binder *state, const syntax *node);
operand single(const binder *state, operand value, pat_string place);
operand with_collation(binder *state, operand value, const PgQuery__CollateClause *clause);
relation bind_subquery(binder *state, const syntax *query);

/* operators.c */
bool is_infix(const syntax *node);
operand bind_operators(binder *state, const syntax *node);

/* calls.c */
operand bind_call(binder *state, const PgQuery__FuncCall *call);
operand scalar_call(binder *state, const char *name, operand_vector arguments, pat_string place);

/* windows.c */
operand bind_window_call(binder *state, const PgQuery__FuncCall *call, const char *name,
                         plan_expr_list arguments, const plan_expr *filter);

/* projection.c: columns for values that an operator needs as columns. */
typedef struct {
    definition_vector computed;
} projection;

const plan_expr *computed_column(binder *state, projection *target, operand value,
                                 const char *name);
const plan_expr *column_for(binder *state, projection *target, operand value);
plan_sort_key_list sort_keys_for(binder *state, projection *target, ordering_vector order);
const plan_rel *extend(binder *state, const plan_rel *source, const projection *extra);
plan_expr_list output_columns(binder *state, output_vector outputs);
plan_expr_list distinct_columns(binder *state, plan_expr_list columns);

/* from.c */
const plan_rel *bind_from(binder *state, const select_syntax *select);
void add_table_column(binder *state, const char *qualifier, const table_column *base,
                      const plan_expr *column);

/* ordering.c */

/* The output that a term of GROUP BY or ORDER BY names by its number, or SIZE_MAX. */
size_t output_numbered(binder *state, const syntax *term, size_t count, const char *clause);
operand with_collations_of(binder *state, operand value, const syntax *term);
ordering ordering_of(const PgQuery__SortBy *term, operand value);
ordering_vector bind_select_order(binder *state, const select_syntax *select);
plan_sort_key_list bind_compound_order(binder *state, const select_syntax *select,
                                       const relation *parts, size_t part_count, relation *whole);

typedef struct {
    pat_int_optional count;
    int64_t offset;
} row_window;

row_window bind_limit(binder *state, const select_syntax *select);

/* grouping.c */
const plan_rel *bind_grouping(binder *state, const plan_rel *source, ordering_vector *order,
                              operand_vector keys, const plan_expr *having);
const plan_rel *add_windows(binder *state, const plan_rel *source);

/* select.c */
relation bind_select(binder *state, const select_syntax *select, bool with_order);

/* compound.c */
typedef struct {
    const select_syntax *select;
    plan_rel_kind joined_by; /* to what stands before it */
} compound_term;

typedef VECTOR(compound_term) term_vector;

term_vector compound_terms(binder *state, const select_syntax *select);
relation bind_terms(binder *state, const select_syntax *whole, term_vector terms, relation *parts);
void enter_query(binder *state);
relation bind_query(binder *state, const select_syntax *select);
const plan_set_input *as_branch(binder *state, relation part);
void require_same_width(binder *state, const select_syntax *select, relation first, relation other);

/* with.c */
void open_with(binder *state, const PgQuery__WithClause *written);
const plan_rel *close_with(binder *state, const common_table *outer, const plan_rel *body);
bool bind_common_table(binder *state, const char *name, pat_string place, relation *result);

/* views.c */
view_cache *new_view_cache(patsql_job *job);
relation bind_view(binder *state, const table *view, pat_string place);
const plan_rel *expand_views(binder *state, const plan_rel *plan);

/* copy.c: the same outputs under new ids; and a tree in which all that is defined at `depth` or
 * deeper has a new id. */
output_vector renewed_outputs(binder *state, output_vector outputs);
const pat_node *with_fresh_ids(patsql_job *job, const pat_type *tree, const pat_node *root,
                               unsigned depth);

#endif
