// When a query may be given another plan. Another plan tests its conditions in another order and on
// other rows, so `x NOT IN (SELECT 0) AND 1 / x > 0` might begin to fail. A hazard is whatever
// could tell the difference, and anything that is not known to be harmless is one.
import "catalog.pat";

/// How far from 0, or in days from the year 2000, a value that reads no column can lie.
allow(uncovered_kinds)
private fn reach(E: node): int {
    sql_value_function | func_expr([], name: "now") => 100000;
    const(false, DATUM) with type_name == "interval" => days_in(DATUM);
    const(false, DATUM) with type_name matching ("timestamp" | "timestamptz")
        => max(DATUM, -DATUM) / 86400000000 + 1;
    literal let N = value_of(E) => max(N, -N);
    op_expr([A, B], name: "+" | "-") => reach(A) + reach(B);
    op_expr([A, B], name: "*") => reach(A) * reach(B);
}

/// Arithmetic such as `now() - interval '30 days'`, whose result is within every type's range.
private pattern small = op_expr as E where is_in_calendar(reach(E)) && type_name(E) != "int2";

/// A numeric that is within the range of a real. A column's modifier holds its precision and scale.
private fn is_short(E: node): bool {
    !(any with type_name == "numeric") => false;
    const(false, _) => len(text_value(E)) < 30;
    var(vartypmod: MODIFIER) => MODIFIER >= 0 && MODIFIER >> 16 < 30 && MODIFIER - 4 & 0x7ff < 30;
    _ => false;
}

private pattern short_numeric = any matching is_short;

/// A string with no collation, as when two columns disagree on one, cannot be compared.
private fn is_comparable(ARGUMENTS: [node], COLLATION: int): bool =
    COLLATION != 0
    || !(ARGUMENTS is [.., any with type_name matching ("text" | "bpchar" | "name"), ..]);

private fn is_harmless_operator(NAME: string, E: node, A: node, B: node): bool {
    comparison => A is plain;
    "+" | "-" | "*"
        => is_modest(A) && is_modest(B)
            || type_name(E) == "float8" && is_tame(A) && is_tame(B)
            || E is small;
    "/" | "%" where value_of(B) > 0 => A is integer || is_modest(A);
    "->" | "->>" => type_name(A) == "jsonb";
    // LIKE fails on a pattern that ends with its escape character, which is byte 92.
    "~~" | "!~~" | "~~*" | "!~~*"
        let op_expr([_, const(false, _)], inputcollid: COLLATION) = E
        => A is plain
            && B is plain
            && is_deterministic(COLLATION)
            && last_byte(text_value(B)) != 92;
    _ => false;
}

private fn is_harmless_function(NAME: string, ARGUMENTS: [node]): bool {
    "lower" | "upper" | "length" | "text" => ARGUMENTS is [plain];
    "date" => ARGUMENTS is [any with type_name == "timestamp"];
    "abs" => ARGUMENTS is [any with type_name matching ("float4" | "float8" | "numeric")];
    "float4" | "float8" => ARGUMENTS is [integer | short_numeric];
    "now" => true;
    // `date_part` makes a timestamp of a date, which may be too late for that.
    "extract" | "date_part"
        let [const(false, _) as FIELD, TIME] = ARGUMENTS
        where NAME == "extract" || type_name(TIME) != "date"
        => text_value(FIELD) is ("year" | "month" | "day") && type_name(TIME) is time_type;
    "generate_series" => ARGUMENTS is [const, const] && ARGUMENTS is [integer, integer];
    "unnest" => ARGUMENTS is [var];
    _ => false;
}

/// The bits of 2^90 as a double. A sum of reals below it stops growing at 2^115, where they are
/// rounded away, and so has room even if a thousand workers each make one.
fn large_real(): int = 1023 + 90 << 52;

/// Sums of floats overflow, and so do those of numerics with no declared precision. Reals have room
/// in double precision, where their mean is taken.
private fn is_harmless_aggregate(A: node): bool {
    aggref(name: "count", aggdistinct: [], aggorder: [], agglevelsup: 0) => true;
    aggref(
        [target_entry(expr: E)],
        "sum",
        aggfilter: op_expr([func_expr([E], name: "abs"), const(false, BITS) as LIMIT], name: "<"),
        agglevelsup: 0)
        where type_name(LIMIT) == "float8" && BITS == large_real()
        => true;
    aggref([target_entry(expr: E)], NAME, aggorder: [], agglevelsup: 0)
        => NAME is ("count" | "min" | "max")
            ? E is plain && is_comparable([E], collation_of(E))
            : NAME is ("sum" | "avg")
                && (E is integer || is_modest(E) || type_name(A) == "float8" && is_tame(E));
    _ => false;
}

/// A numeric that is far from the 131,072 digits at which that type overflows.
private fn is_modest(E: node): bool {
    !(any with type_name == "numeric") => false;
    var as COLUMN => COLUMN.vartypmod >= 0;
    const(false, _) => len(text_value(E)) < 100;
    func_expr([integer], name: "numeric") => true;
    aggref([target_entry(expr: X)], name: "sum" | "avg" | "min" | "max")
        => X is integer || is_modest(X);
    op_expr([A, B], name: "+" | "-" | "*") => is_modest(A) && is_modest(B);
    _ => false;
}

/// A float that is so far from both ends of double precision that the product of two is as well.
private fn is_tame(E: node): bool {
    any with type_name == "float4" => true;
    !(any with type_name == "float8") => false;
    func_expr([X], name: "float8") => X is (integer | short_numeric) || is_tame(X);
    aggref([target_entry(expr: X)], name: "sum" | "avg" | "min" | "max") => is_tame(X);
    (op_expr(name: "+") | coalesce_expr) as SUM => !(SUM.args is [.., !(any matching is_tame), ..]);
    _ => false;
}

private fn is_harmless_limit(E: node?): bool {
    null => true;
    literal as C where value_of(C) >= 0 => true;
    _ => false;
}

/// PostgreSQL drops a subquery beside such a term, and with it the check of its tables' privileges.
/// Those are tested now as well, but another role may run the plan.
private pattern maybe_false =
    (const | op_expr(args: [const, const])) as E
    where !(E is const(false, 1) || E is op_expr([SAME, SAME], name: "="));

/// Whether the node itself raises no error, whatever its children do.
private fn is_harmless(N: node): bool {
    var
    | const
    | param
    | list
    | target_entry
    | range_tbl_ref
    | from_expr
    | join_expr
    | relabel_type
    | null_test
    | boolean_test
    | coalesce_expr
    | case_expr
    | case_test_expr
    | array_coerce_expr
    | collate_expr
    | common_table_expr
    | set_operation_stmt
    | sort_group_clause
    | array_expr(multidims: false)
    | sub_link(subLinkType: exists | all | some)
    | range_tbl_function
    | sql_value_function
        => true;
    bool_expr(_, TERMS) => !(TERMS is [.., maybe_false, ..] && has_links(N));
    (op_expr([A, B], opno: _) | scalar_array_op_expr([A, B], opno: _)) as E
        => is_comparable([A, B], E.inputcollid)
            && (is_harmless_operator(E.name, E, A, B) || is_leakproof(E.opfuncid));
    coerce_via_io(integer) => type_name(N) == "text";
    distinct_expr as E => is_harmless(as_operator(E));
    func_expr(ARGUMENTS, NAME, FUNCTION, COLLATION)
        => is_comparable(ARGUMENTS, COLLATION)
            && (is_harmless_function(NAME, ARGUMENTS) || is_leakproof(FUNCTION));
    aggref => is_harmless_aggregate(N);
    sub_link(scalar, subselect: one_row as SUBQUERY) => is_safe(SUBQUERY);
    query(hasRecursive: false, rowMarks: []) as Q
        => !(Q.rtable is [
                 ..,
                 range_tbl_entry(relkind: foreign) | range_tbl_entry(permitted: false),
                 ..])
            && is_harmless_limit(Q.limitCount)
            && is_harmless_limit(Q.limitOffset);
    _ => false;
}

/// The `=` that IS DISTINCT FROM calls.
fn as_operator(E: node): node =
    let distinct_expr(ARGUMENTS, OPERATOR, FUNCTION, TYPE, COLLATION) = E
    in op_expr(ARGUMENTS, "", OPERATOR, FUNCTION, TYPE, COLLATION);

/// The outermost ones. A scalar subquery that holds any counts as one.
private fn hazards(N: node): [node] = [H for H inside N where !(H is (any matching is_harmless))];

memo fn is_safe(N: node): bool = hazards(N) == [];

/// It reads one table, and so has no join to keep rows from a condition.
pattern lone_scan =
    query(jointree: from_expr([range_tbl_ref], _), rtable: [range_tbl_entry(rtekind: relation)]);

/// A parallel plan may sort the rows of one table before a join has filtered them.
private fn early_outputs(Q: node): [node] {
    lone_scan where [L for sub_link as L inside where_terms(Q)] == [] => [];
    query(targetList: TARGETS)
        => [E for target_entry(E, ressortgroupref: !0) in TARGETS
            where [A for aggref as A inside E] == []];
    _ => [];
}

/// Other outputs are computed for the rows of the result alone, if all of those are read.
private memo fn early_hazards(Q: node, IS_STATEMENT: bool): [node] =
    hazards(
        (IS_STATEMENT ? Q is cut_short : !(Q is one_row)) ? Q : with_outputs(Q, early_outputs(Q)));

private fn queries_from(SKIPPED: int): [node] {
    _ let Q = enclosing(query, SKIPPED) => [Q, ..queries_from(SKIPPED + 1)];
    _ => entered();
}

/// The queries around the node at hand, from the nearest to the whole statement.
fn queries_around(): [node] = queries_from(0);

fn nearest_query(): node = queries_around()[0];

/// The query whose WHERE or ON holds the node at hand. Elsewhere an expression may have to match
/// one of GROUP BY, and a grouping set may have put NULL in any column.
fn filtered_query(): node =
    let query(jointree: FROM) as Q = nearest_query()
    where entered() != [] || enclosing(from_expr) == FROM
    in Q;

/// Whether E has a hazard that takes little time to find, and that no rule excuses or removes.
private fn has_obstacle(E: node, Q: node): bool {
    bool_expr(args: [.., PART, ..])
    | from_expr(quals: any as PART)
    | from_expr(fromlist: [.., join_expr as PART, ..])
    | join_expr(quals: any as PART)
    | join_expr(larg: join_expr as PART)
        where has_obstacle(PART, Q)
        => true;
    op_expr(args: [.., (op_expr | func_expr) as OPERAND, ..])
        where !(OPERAND is func_expr(args: [const])) && is_obstacle(OPERAND, Q)
        => true;
    _ => false;
}

private fn is_obstacle(E: node, Q: node): bool {
    op_expr([column as X, const] | [const, column as X], name: "+" | "-" | "*")
    | func_expr([const, column as X], name: "date_part")
        where is_in_an_index(X, Q)
        => false;
    _ => !(E is (any matching is_harmless));
}

/// A quick test that spares most of the queries with a hazard the search for all of them.
pattern obstructed = query(jointree: FROM) as Q where has_obstacle(FROM, Q);

/// The results of `random()` or `nextval()` depend on the order of the rows, wherever they stand.
private memo fn is_repeatable(STATEMENT: node): bool = !is_volatile(STATEMENT);

private fn are_clear(QUERIES: [node], EXCUSED: node?): bool =
    let [Q, ..OUTER] = QUERIES
    let HAZARDS = early_hazards(Q, OUTER == [])
    in (HAZARDS == [] || len(HAZARDS) == 1 && HAZARDS[0] == EXCUSED)
        && (OUTER == [] || are_clear(OUTER, EXCUSED));

/// Whether QUERIES, each inside the next, have no hazard but EXCUSED, in one place.
fn may_replan_despite(QUERIES: [node], EXCUSED: node?): bool =
    let [.., STATEMENT] = QUERIES
    in !(QUERIES is [.., obstructed, ..])
        && is_repeatable(STATEMENT)
        && are_clear(QUERIES, EXCUSED);

/// For a rule on the query Q.
fn may_replan(Q: node): bool = may_replan_despite([Q, ..queries_around()], null);

/// For a rule on an expression.
fn may_replan_around(): bool = may_replan_despite(queries_around(), null);

/// The planner drops what a rewrite makes needless, and a subquery that it dropped would escape its
/// permission checks.
memo fn has_links(N: node): bool = [L for sub_link as L inside N] != [];
