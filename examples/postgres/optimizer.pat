// What the planner hook runs.
import "filters.pat";
import "keys.pat";
import "subqueries.pat";

/// These rewrites pay whatever the tables hold. One may remove a hazard that held another back.
ruleset certain repeat = filters, keys, subqueries;

/// A join loses to its subquery when there are few outer rows. So when a rule of `decorrelate`
/// fires, the hook also plans the result of `certain`, and keeps the cheaper plan.
ruleset optimize repeat = filters, keys, subqueries, decorrelate;

private fn joins_tables(E: node): bool {
    op_expr(args: [OTHER, sub_link as LINK] | [sub_link as LINK, OTHER])
        let COMPARED = [INDEX for var(INDEX, varlevelsup: 0) inside OTHER]
        let LOOKED_UP = [INDEX for var(INDEX, varlevelsup: 1) inside LINK]
        => LOOKED_UP != [] && without(COMPARED, LOOKED_UP) != [];
    _ => false;
}

/// What to multiply the cost of the plan with the subquery by. PostgreSQL 15 charges for far too
/// few calls of a subquery in a condition that joins two tables.
fn subquery_penalty(STATEMENT: node): float =
    [E for E inside STATEMENT where joins_tables(E)] == [] ? 1.0 : 10.0;

// A rewrite visits every node, and costs about as much as planning a small query. So the rules are
// first tried only where they usually fire. To overlook a place loses a gain, and nothing else.
//
// The planner pushes this code out of the processor's caches, so its time goes by how much of it
// runs, not by how often. Each case is therefore small, and leaves the details to a later test.

private fn fires(N: node, QUERIES: [node]): bool {
    _ where enter(QUERIES) let _ = optimize(N) => true;
    _ => false;
}

private fn fires_at(N: node, Q: node, OUTER: [node]): bool = fires(N, [Q, ..OUTER]);

private pattern maybe_literal = const | relabel_type | func_expr(args: [const]);

/// What a column is usually compared with. No rule starts from either side of such a comparison.
private pattern fixed =
    const
    | param
    | op_expr(args: [const, const])
    | func_expr(args: [const | op_expr(args: [const, const])]);

/// Whether a rule might solve a comparison of E with a constant.
private fn may_be_solved(E: node, Q: node): bool {
    sub_link(subselect: query(hasAggs: true, targetList: [target_entry(expr: count_all)])) => true;
    wrapped(X) => is_in_an_index(X, Q);
    _ => false;
}

private pattern compares_total =
    query(hasAggs: true, targetList: [target_entry(expr: against(aggref, const))]);

private fn is_worth_counting(A: node, Q: node): bool {
    !aggref(name: "count") => false;
    aggref(ARGUMENTS, aggdistinct: [_] as CLAUSES)
        where may_tell_rows_apart(CLAUSES, ARGUMENTS, Q)
        => true;
    aggref(args: [target_entry(expr: X)]) => is_never_null(X, Q);
    _ => false;
}

private fn fires_in_link(LINK: node, Q: node, OUTER: [node]): bool {
    sub_link(scalar, subselect: compares_total)
    | sub_link(subLinkType: all | some, testexpr: op_expr(name: !"="))
        where fires_at(LINK, Q, OUTER)
        => true;
    sub_link(subselect: !idle as SUBQUERY) => fires_in_query(SUBQUERY, [Q, ..OUTER]);
    _ => false;
}

/// Whether a rule fires in N, which is part of the query Q.
private fn fires_in(N: node, Q: node, OUTER: [node]): bool {
    op_expr(args: [var | const, var | const]) | op_expr(args: [column, fixed]) => false;
    op_expr(args: [A, B])
        => (B is maybe_literal && may_be_solved(A, Q) || A is maybe_literal && may_be_solved(B, Q))
            && fires_at(N, Q, OUTER)
            || fires_in(A, Q, OUTER)
            || fires_in(B, Q, OUTER);
    bool_expr(or, TERMS) where repeats(TERMS, "=") && fires_at(N, Q, OUTER) => true;
    bool_expr(not, [distinct_expr]) | bool_expr(and, [_, _, _, _, _, _, _, _, _, ..])
        where fires_at(N, Q, OUTER)
        => true;
    bool_expr(args: [.., TERM, ..]) where fires_in(TERM, Q, OUTER) => true;
    from_expr([.., join_expr as JOIN, ..], _) where fires_in(JOIN, Q, OUTER) => true;
    from_expr(quals: any as E) => fires_in(E, Q, OUTER);
    join_expr(larg: LEFT, rarg: RIGHT, quals: ON)
        => fires_in(LEFT, Q, OUTER)
            || fires_in(RIGHT, Q, OUTER)
            || ON is any && fires_in(ON, Q, OUTER);
    aggref(args: [target_entry(expr: column)])
        where is_worth_counting(N, Q) && fires_at(N, Q, OUTER)
        => true;
    aggref(args: [target_entry(expr: E)])
        where Q is query(hasSubLinks: true)
        => fires_in(E, Q, OUTER);
    null_test(is_null, arg: X) where is_never_null(X, Q) && fires_at(N, Q, OUTER) => true;
    sub_link => fires_in_link(N, Q, OUTER);
    part(E) where fires_in(E, Q, OUTER) => true;
    _ => false;
}

/// Whether the condition has a term that reads a column of the query around it.
private fn looks_outward(E: node): bool {
    op_expr(args: [.., outer_column, ..]) => true;
    bool_expr(and, [.., TERM, ..]) where looks_outward(TERM) => true;
    _ => false;
}

/// Whether E has a subquery that a rule might make a join of.
private fn may_become_join(E: node): bool {
    var | const => false;
    sub_link(scalar, subselect: query(hasAggs: true, jointree: from_expr(quals: any as WHERE)))
        => looks_outward(WHERE);
    sub_link(subLinkType: all)
    | sub_link(some, subselect: query(distinctClause: [_]))
    | bool_expr(not, [sub_link(subLinkType: some)])
        => true;
    op_expr(args: [.., PART, ..]) where may_become_join(PART) => true;
    bool_expr(args: [.., PART, ..]) where may_become_join(PART) => true;
    part(PART) where may_become_join(PART) => true;
    _ => false;
}

/// Whether to try the rules on a whole query.
private fn is_query_worth_trying(Q: node): bool {
    query(hasSubLinks: true, jointree: from_expr(quals: any as E))
    | query(hasSubLinks: true, targetList: [.., target_entry(expr: E), ..])
        where may_become_join(E)
        => true;
    query(rtable: [.., range_tbl_entry(relid: !0 as TWICE), .., range_tbl_entry(relid: TWICE), ..])
        => true;
    compares_total => true;
    query(distinctClause: [_, ..] as CLAUSES)
    | query(hasAggs: false, groupClause: [_, ..] as CLAUSES)
        where may_tell_rows_apart(CLAUSES, Q.targetList, Q)
        => true;
    query(hasAggs: false, sortClause: [_, _, ..])
        let [..MOST, _] = Q.sortClause
        where may_tell_rows_apart(MOST, Q.targetList, Q)
        => true;
    _ => false;
}

private fn fires_in_query(Q: node, OUTER: [node]): bool {
    _ where is_query_worth_trying(Q) && fires(Q, OUTER) => true;
    query(jointree: FROM) where fires_in(FROM, Q, OUTER) => true;
    !query(hasAggs: false, hasSubLinks: false)
        let query(targetList: [.., target_entry(expr: !var as E), ..]) = Q
        where fires_in(E, Q, OUTER)
        => true;
    query(havingQual: any as E) where fires_in(E, Q, OUTER) => true;
    query(rtable: [.., range_tbl_entry(subquery: any as VIEW), ..])
        where fires_in_query(VIEW, [Q, ..OUTER])
        => true;
    query(cteList: [.., common_table_expr(CTE), ..])
        where fires_in_query(CTE, [Q, ..OUTER])
        => true;
    _ => false;
}

private pattern idle = query(rtable: [], hasSubLinks: false);

/// Whether to run the rules at all. The effect of a statement that writes may depend on its plan.
fn is_candidate(STATEMENT: node): bool =
    STATEMENT is query(select, hasModifyingCTE: false)
    && !(STATEMENT is idle)
    && fires_in_query(STATEMENT, []);
