// The parse tree of PostgreSQL as libpg_query hands it over, in protobuf-c structs. Nothing is
// converted and nothing is built. A kind that is left out is a leaf, so the kinds here are those
// that the checks look at, and those that lead to them.
module postgres;
include "pg_query/pg_query.pb-c.h";

enum operation { operator, in, like, ilike, between }
enum connective { and, or, not }

/// A `location` is a byte offset in the SQL text.
tree node
    struct "PgQuery__Node"
    kind "$->node_case"
    tag "PG_QUERY__NODE__NODE_@KIND"
    get "$->@kind->@field"
    count "$->@kind->n_@field"
{
    select_stmt(query: query get "$->select_stmt");
    insert_stmt(
        relation: table,
        cols: [node],
        select_stmt: node?,
        on_conflict_clause: conflict?,
        returning_list: [node],
        with_clause: common_tables?);
    update_stmt(
        relation: table,
        target_list: [node],
        from_clause: [node],
        where_clause: node?,
        returning_list: [node],
        with_clause: common_tables?);
    delete_stmt(
        relation: table,
        using_clause: [node],
        where_clause: node?,
        returning_list: [node],
        with_clause: common_tables?);
    merge_stmt(
        source_relation: node?,
        join_condition: node?,
        merge_when_clauses: [node],
        with_clause: common_tables?);
    merge_when_clause(condition: node?, target_list: [node], values: [node]);
    view_stmt(query: node);
    create_table_as_stmt(query: node);
    explain_stmt(query: node);
    prepare_stmt(query: node);
    declare_cursor_stmt(query: node);
    copy_stmt(query: node?, where_clause: node?);

    common_table_expr(ctequery: node);
    range_var(table: table get "$->range_var");
    range_subselect(subquery: node);
    range_function(functions: [node]);
    join_expr(is_natural: bool, larg: node, rarg: node, quals: node?);
    res_target(name: string, indirection: [node], val: node?, location: int);
    multi_assign_ref(source: node);
    sort_by(node: node);
    grouping_set(content: [node]);

    /// `operation` is null for the rarer ones.
    a_expr(
        operation: operation?
            get "$->a_expr->kind"
            values "PG_QUERY__A__EXPR__KIND__AEXPR_OP, PG_QUERY__A__EXPR__KIND__AEXPR_IN, PG_QUERY__A__EXPR__KIND__AEXPR_LIKE, PG_QUERY__A__EXPR__KIND__AEXPR_ILIKE, PG_QUERY__A__EXPR__KIND__AEXPR_BETWEEN",
        name: [node],
        lexpr: node?,
        rexpr: node?,
        location: int);
    bool_expr(
        boolop: connective
            values "PG_QUERY__BOOL_EXPR_TYPE__AND_EXPR, PG_QUERY__BOOL_EXPR_TYPE__OR_EXPR, PG_QUERY__BOOL_EXPR_TYPE__NOT_EXPR",
        args: [node],
        location: int);
    sub_link(
        is_any: bool get "$->sub_link->sub_link_type == PG_QUERY__SUB_LINK_TYPE__ANY_SUBLINK",
        testexpr: node?,
        subselect: node,
        location: int);
    a_const(
        isnull: bool,
        integer: int?
            present "$->a_const->val_case == PG_QUERY__A__CONST__VAL_IVAL"
            get "$->a_const->ival->ival",
        text: string?
            present "$->a_const->val_case == PG_QUERY__A__CONST__VAL_SVAL"
            get "$->a_const->sval->sval",
        location: int);
    column_ref(fields: [node], location: int);
    param_ref(location: int);
    func_call(funcname: [node], args: [node], agg_order: [node], agg_filter: node?, location: int);
    named_arg_expr(arg: node);
    case_expr(arg: node?, args: [node], defresult: node?);
    case_when(expr: node, result: node);
    coalesce_expr(args: [node]);
    min_max_expr(args: [node]);
    row_expr(args: [node]);
    a_array_expr(elements: [node]);
    a_indirection(arg: node);
    null_test(arg: node);
    boolean_test(arg: node);
    type_cast(arg: node);
    collate_clause(arg: node);
    list(items: [node]);
    string(sval: string);
    a_star();
}

// The structs that others point at directly, and not through a `node`, are trees of one kind.

tree query struct "PgQuery__SelectStmt" count "$->n_@field" {
    select(
        with_clause: common_tables?,
        distinct_clause: [node],
        target_list: [node],
        from_clause: [node],
        where_clause: node?,
        group_clause: [node],
        having_clause: node?,
        values_lists: [node],
        larg: query?,
        rarg: query?,
        sort_clause: [node],
        limit_count: node?,
        limit_offset: node?);
}

tree table struct "PgQuery__RangeVar" {
    named(location: int);
}

tree common_tables struct "PgQuery__WithClause" count "$->n_@field" {
    with_clause(ctes: [node]);
}

tree conflict struct "PgQuery__OnConflictClause" count "$->n_@field" {
    on_conflict(target_list: [node], where_clause: node?);
}
