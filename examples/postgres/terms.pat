// Ways to take expressions and queries apart, and to put them together.
import "nodes.pat";

// Expressions

/// A column of the query at hand. PostgreSQL relabels a varchar as text, and a domain as its base.
pattern column = var(varlevelsup: 0) | relabel_type(var(varlevelsup: 0));

pattern column_number(INDEX, NUMBER) =
    var(INDEX, NUMBER, varlevelsup: 0) | relabel_type(var(INDEX, NUMBER, varlevelsup: 0));

pattern outer_column = var(varlevelsup: 1) | relabel_type(var(varlevelsup: 1));

/// A constant, perhaps under the cast that the parser gave it.
pattern literal =
    const | relabel_type(const) | func_expr([const], name: "int8" | "numeric" | "float8");

/// The two sides of an operator, in either order.
pattern against(X, Y) = op_expr(args: [X, Y] | [Y, X]);

pattern integer_type = "int2" | "int4" | "int8";
pattern time_type = "date" | "timestamp" | "timestamptz";
pattern ordered_type = integer_type | time_type | "numeric" | "float4" | "float8";

/// The types whose comparisons raise no error and agree with their grouping.
pattern plain_type =
    ordered_type | "bool" | "text" | "varchar" | "bpchar" | "name" | "uuid" | "oid" | "time";

pattern integer = any with type_name matching integer_type;
pattern plain = any with type_name matching plain_type;
pattern comparison = "=" | "<>" | "<" | "<=" | ">" | ">=";

/// The comparison that gives the same answer once its operands are swapped.
fn mirrored(COMPARISON: string): string {
    "<" => ">";
    "<=" => ">=";
    ">" => "<";
    ">=" => "<=";
    "=" | "<>" => COMPARISON;
}

/// A comparison with a literal, as it reads with that on the right.
fn comparison_of(E: node): string? {
    op_expr([_, literal], name: comparison as NAME) => NAME;
    op_expr([literal, _], name: comparison as NAME) => mirrored(NAME);
    _ => null;
}

/// The whole number that a literal stands for, or a date's days since 2000.
allow(uncovered_kinds)
fn value_of(C: node): int {
    const(false, DATUM) with type_name matching (integer_type | "date") => DATUM;
    const with type_name == "numeric" => whole_value(text_value(C));
    func_expr([const as K], name: "int8" | "numeric" | "float8") => value_of(K);
}

fn unlabeled(E: node): node = E is relabel_type ? E.arg : E;

/// Of the type that the parser gives the same digits.
fn number(N: int): node = constant(sign_extend(N, 32) == N ? "int4" : "int8", N);

/// False near the ends of the calendar, which hold the two infinities.
fn is_in_calendar(DAYS: int): bool = -2000000 < DAYS && DAYS < 2000000;

fn day(N: int): node = let _ = N where is_in_calendar(N) in constant("date", N);

/// A column in arithmetic with a constant, or in a call.
pattern wrapped(X) =
    op_expr(args: [column as X, const] | [const, column as X])
    | func_expr(args: [column as X] | [const, column as X])
    | coerce_via_io(column as X);

/// An operand of the usual kinds of expression, other than operators, AND, OR and NOT.
pattern part(P) =
    (func_expr | coalesce_expr | case_expr) with args matching [.., P, ..]
    | case_when(P, _)
    | case_when(_, P)
    | (null_test | boolean_test | relabel_type) with arg matching P;

fn conjuncts(E: node?): [node] {
    null => [];
    bool_expr(and, TERMS) => [..conjuncts(T) for T in TERMS];
    any as TERM => [TERM];
}

fn all_of(TERMS: [node]): node? {
    [] => null;
    [ONLY] => ONLY;
    _ => bool_expr(and, TERMS);
}

// Queries

/// One row for each row of its FROM and WHERE, short of DISTINCT and LIMIT.
pattern ungrouped =
    query(
        hasAggs: false,
        groupClause: [],
        groupingSets: [],
        havingQual: null,
        hasTargetSRFs: false,
        setOperations: null);

pattern one_row =
    query(hasAggs: true, groupClause: [], groupingSets: [], hasTargetSRFs: false)
    | query(rtable: [], hasTargetSRFs: false, groupingSets: []);

/// LIMIT may stop it before it has read all its rows.
pattern cut_short = query(limitCount: any) as Q where !(Q is one_row);

pattern unlimited = query(limitCount: null, limitOffset: null);

/// It has none of the clauses that order or cut its rows, and no WITH.
pattern bare =
    query(hasWindowFuncs: false, hasDistinctOn: false, sortClause: [], cteList: []) as Q
    where Q is unlimited;

/// Exactly one row, of one value, which aggregates all the rows of its FROM and WHERE.
pattern total(VALUE) =
    query(
        hasAggs: true,
        targetList: [target_entry(expr: VALUE)],
        groupClause: [],
        groupingSets: [],
        havingQual: null,
        hasTargetSRFs: false,
        distinctClause: []) as Q
    where Q is bare;

/// `count(*)` or `count(1)`.
pattern count_all =
    aggref([] | [target_entry(expr: const(false, _))], "count", [], [], null, agglevelsup: 0);

/// `(SELECT count(*) FROM …)`.
pattern row_count(COUNTING) = sub_link(scalar, subselect: total(count_all) as COUNTING);

fn where_terms(Q: node): [node] = let query(jointree: from_expr(quals: E)) = Q in conjuncts(E);

fn with_where(Q: node, TERMS: [node]): node =
    let query(jointree: from_expr as FROM) as OLD = Q
    in OLD { jointree: FROM { quals: all_of(TERMS) } };

fn with_outputs(Q: node, VALUES: [node]): node =
    let query as OLD = Q
    in OLD { targetList: [target_entry(VALUES[I], I + 1) for I in indices(VALUES)] };

/// The rows of FROM and WHERE, with no columns.
fn rows_of(Q: node): node =
    let query as OLD = Q in OLD { hasAggs: false, targetList: [], distinctClause: [] };

/// The expression that an item of GROUP BY, DISTINCT or ORDER BY refers to.
fn referent(TARGETS: [node], CLAUSE: node): node =
    let sort_group_clause(tleSortGroupRef: REFERENCE) = CLAUSE
    let [.., target_entry(E, ressortgroupref: REFERENCE), ..] = TARGETS
    in E;

/// What FROM holds, with its inner joins taken apart.
fn inner_items(FROM: node): [node] {
    from_expr(fromlist: [range_tbl_ref as ONLY]) => [ONLY];
    from_expr(fromlist: ITEMS) => [..inner_items(ITEM) for ITEM in ITEMS];
    join_expr(inner, LEFT, rarg: RIGHT) => [..inner_items(LEFT), ..inner_items(RIGHT)];
    _ => [FROM];
}

/// The conditions of WHERE and of those joins.
fn inner_terms(FROM: node): [node] {
    from_expr(ITEMS, E) => [..[..inner_terms(ITEM) for ITEM in ITEMS], ..conjuncts(E)];
    join_expr(inner, LEFT, RIGHT, quals: E)
        => [..inner_terms(LEFT), ..inner_terms(RIGHT), ..conjuncts(E)];
    _ => [];
}

/// The range table entry for a subquery in FROM.
fn derived_table(SUBQUERY: node): node =
    let query(targetList: TARGETS) = SUBQUERY
    let NAMES = alias("pat", [string("value") for _ in TARGETS])
    in range_tbl_entry(subquery, subquery: SUBQUERY, eref: NAMES, securityQuals: []);

/// Column NUMBER of entry INDEX, LEVEL queries further out, where it holds the values of E.
fn output_column(E: node, INDEX: int, NUMBER: int, LEVEL: int): node =
    var(INDEX, NUMBER, LEVEL, type_of(E), -1, collation_of(E));

/// `SELECT VALUES FROM SUBQUERIES`.
fn selection(VALUES: [node], SUBQUERIES: [node], AGGREGATES: bool): node =
    with_outputs(
        query(
            hasAggs: AGGREGATES,
            cteList: [],
            rtable: [derived_table(S) for S in SUBQUERIES],
            jointree: from_expr([range_tbl_ref(I + 1) for I in indices(SUBQUERIES)]),
            targetList: [],
            groupClause: [],
            groupingSets: [],
            distinctClause: [],
            sortClause: [],
            rowMarks: []),
        VALUES);
