// Conditions in the forms that an index, a hash table or a hash join can use.
import "safety.pat";
test import "samples.pat";

ruleset filters;

/// The query as it will be once the rules below have taken all the hazards that they can out of its
/// filters. Only its own hazards matter here, so a column stands for each new comparison.
private memo fn moved(Q: node): node =
    Q replacing {
        query as INNER where INNER != Q => moved(INNER);
        from_expr as FROM
            => FROM replacing {
                query as INNER => moved(INNER);
                shifted(X, _, _) | scaled(X, _, _, _) | in_year(X, _, _)
                    where is_indexed(X, Q)
                    => X;
            };
    };

/// Whether an index could serve the bare COLUMN in the filter at hand.
private fn frees_index(COLUMN: node): bool =
    let Q = filtered_query()
    in !(Q is obstructed)
        && is_indexed(COLUMN, Q)
        && may_replan_despite([moved(AROUND) for AROUND in queries_around()], null);

private pattern range_test = "=" | "<" | "<=" | ">" | ">=";

/// `f(COLUMN) COMPARISON k`, where f never falls, and is k from FIRST up to but not including NEXT.
private fn within(COMPARISON: string, COLUMN: node, FIRST: node, NEXT: node): node {
    "<" => operator("<", COLUMN, FIRST);
    "<=" => operator("<", COLUMN, NEXT);
    ">" => operator(">=", COLUMN, NEXT);
    ">=" => operator(">=", COLUMN, FIRST);
    "=" => bool_expr(and, [operator(">=", COLUMN, FIRST), operator("<", COLUMN, NEXT)]);
}

allow(uncovered_kinds)
private fn solved(SUM: node, K: int): int {
    op_expr([column, integer as N] | [integer as N, column], name: "+") => K - value_of(N);
    op_expr([column, integer as N], name: "-") => K + value_of(N);
    op_expr([integer as N, column], name: "-") => value_of(N) - K;
}

/// A comparison of a sum, which amounts to `X COMPARISON BOUND`. No match if BOUND overflows.
private pattern shifted(X, COMPARISON, BOUND) =
    against(
        op_expr([column as X, const] | [const, column as X], name: "+" | "-") as OLD,
        literal as C) as E
    let BOUND = solved(OLD, value_of(C))
    where type_name(X) == "date"
        ? type_name(C) == "date" && is_in_calendar(value_of(C)) && is_in_calendar(BOUND)
        : X is integer && C is integer
    let any as WRITTEN = comparison_of(E)
    let COMPARISON = OLD is op_expr([const, _], name: "-") ? mirrored(WRITTEN) : WRITTEN;

/// `a + 1 > 5` is `a > 4`. Integers and dates add exactly, and floats do not.
rule move_sum:
    shifted(X, COMPARISON, BOUND)
    where frees_index(X)
    => operator(COMPARISON, X, X is integer ? number(BOUND) : day(BOUND));

test filters: items("stock + 1 > 5") => items("stock > 4");
test filters: items("5 > 10 - stock") => items("stock > 5");
test filters: items("added - 7 = '2020-01-01'") => items("added = '2020-01-08'");
test filters: items("stock + 1 > 5 AND id - 1 < 9") => items("stock > 4 AND id < 10");
test filters: items("stock + 1 > 5 AND shelf - 1 < 9") unchanged;
test filters: items("weight + 1 > 5") unchanged;
test filters: items("shelf + 1 > 5") unchanged;
test filters: items("stock - 1 < 9223372036854775807") unchanged;

private fn floor_divided(A: int, B: int): int = A / B - (A % B < 0 ? 1 : 0);

/// A comparison of a product, whose two sides are equal from FIRST up to but not including NEXT.
private pattern scaled(X, COMPARISON, FIRST, NEXT) =
    against(
        op_expr([column as X, const as C] | [const as C, column as X], name: "*"),
        literal as BOUND) as E
    where X is integer && C is integer && BOUND is integer
    let N = value_of(C)
    where N > 0
    let FIRST = -floor_divided(-value_of(BOUND), N)
    let NEXT = floor_divided(value_of(BOUND), N) + 1
    let range_test as COMPARISON = comparison_of(E);

/// `a * 10 >= 25` is `a >= 3`.
rule move_product:
    scaled(X, COMPARISON, FIRST, NEXT)
    where frees_index(X)
    => within(COMPARISON, X, number(FIRST), number(NEXT));

test filters: items("stock * 10 >= 25") => items("stock >= 3");
test filters: items("10 * stock <= -25") => items("stock < -2");
test filters: items("stock * -10 >= 25") unchanged;

/// `a / 10 = 2` is `a >= 20 AND a < 30`. Division rounds towards zero, so the bound must be above
/// it.
rule move_quotient:
    against(op_expr([column as X, const as C], name: "/"), literal as BOUND) as E
    where X is integer && C is integer && BOUND is integer
    let N = value_of(C)
    let K = value_of(BOUND)
    where N > 0 && K > 0 && comparison_of(E) is range_test && frees_index(X)
    => within(comparison_of(E), X, number(K * N), number((K + 1) * N));

test filters: items("stock / 10 = 2") => items("stock >= 20 AND stock < 30");
test filters: items("stock / 10 = 0") unchanged;

/// `a = 5.0` casts an integer column to numeric, where no index has it. Widening keeps the order.
rule drop_widening:
    against(
        func_expr([column as X], name: ("numeric" | "int8" | "int4") as CAST),
        literal as C) as E
    where CAST == "int4" ? type_name(X) == "int2" : X is integer
    let any as COMPARISON = comparison_of(E)
    let N = value_of(C)
    where frees_index(X)
    => operator(COMPARISON, X, number(N));

test filters: items("stock = 5.0") => items("stock = 5");
test filters: items("stock::bigint < 5") => items("stock < 5");
test filters: items("stock = 5.5") unchanged;

/// `a::text = '5'` is `a = 5`. No integer prints as '05'.
rule drop_printing:
    against(coerce_via_io(column as X) as OLD, const as C) as E
    where E.name == "=" && X is integer && type_name(OLD) == "text" && is_exact_equality(E)
    let N = number(whole_value(text_value(C)))
    where text_value(N) == text_value(C) && frees_index(X)
    => operator("=", X, N);

test filters: items("stock::text = '-5'") => items("stock = -5");
test filters: items("stock::text = '05'") unchanged;

/// `t::date = d` is a range of one day. With a time zone, the day would depend on a setting.
rule date_to_range:
    against(func_expr([column as X], name: "date"), const as C) as E
    where type_name(X) == "timestamp" && type_name(C) == "date"
    where comparison_of(E) is range_test && frees_index(X)
    => within(comparison_of(E), X, day(value_of(C)), day(value_of(C) + 1));

test filters:
    items("sold::date = '2020-02-29'")
    => items("sold >= date '2020-02-29' AND sold < date '2020-03-01'");
test filters: items("sold::date = 'infinity'") unchanged;
test filters: items("seen::date = '2020-02-29'") unchanged;

private fn new_year(YEAR: int): node =
    let PAST = YEAR - 1 in day(PAST * 365 + PAST / 4 - PAST / 100 + PAST / 400 - 730119);

/// There is no year 0, and `day` fails from the year 7475.
private pattern in_year(X, COMPARISON, YEAR) =
    against(
        func_expr([const as FIELD, column as X], name: "extract" | "date_part"),
        literal as C) as E
    where type_name(X) is ("date" | "timestamp") && text_value(FIELD) == "year"
    let YEAR = value_of(C)
    where 0 < YEAR && YEAR < 7000
    let range_test as COMPARISON = comparison_of(E);

/// `extract(year FROM d) = 2020` is a range of one year.
rule year_to_range:
    in_year(X, COMPARISON, YEAR)
    where frees_index(X)
    => within(COMPARISON, X, new_year(YEAR), new_year(YEAR + 1));

test filters:
    items("extract(year FROM added) = 2000")
    => items("added >= '2000-01-01' AND added < '2001-01-01'");
test filters: items("extract(month FROM added) = 2") unchanged;

private pattern given = literal | param(paramkind: external);

/// A column and a given value. An operator of one type gives the same answer in either order.
private pattern tested(X, VALUE) =
    op_expr(args: [column as X, given as VALUE] | [given as VALUE, column as X]) as E
    where E is op_expr(args: [_, given]) || type_of(X) == type_of(VALUE);

private pattern like_a_test(INDEX, NUMBER, OPERATOR) =
    op_expr(
        [column_number(INDEX, NUMBER), !var] | [const | param, column_number(INDEX, NUMBER)],
        opno: OPERATOR);

/// A quick test for two terms that apply the operator NAME to the same column.
fn repeats(TERMS: [node], NAME: string): bool =
    TERMS is [
        ..,
        like_a_test(INDEX, NUMBER, OPERATOR) with name == NAME,
        ..,
        like_a_test(INDEX, NUMBER, OPERATOR),
        ..];

/// What the terms that can share one array have in common. Any other term stands for itself.
private fn test_of(TERM: node, NAME: string): node {
    tested(plain as X, plain) as E where E.name == NAME => E { args: [X] };
    _ => TERM;
}

private fn merged(GROUP: [node], FEWEST: int): [node] {
    [tested(X, C) as FIRST, ..]
        let op_expr(_, NAME, OPERATOR, FUNCTION, _, COLLATION) = FIRST
        where len(GROUP) >= FEWEST && NAME is ("=" | "<>") && test_of(FIRST, NAME) != FIRST
        let VALUES = [V for tested(_, V) in GROUP]
        let ARRAY = array_expr(VALUES, type_of(C), array_type_of(C), collation_of(C))
        => [scalar_array_op_expr([X, ARRAY], NAME == "=", NAME, OPERATOR, FUNCTION, COLLATION)];
    _ => GROUP;
}

/// The terms, with each FEWEST or more that apply the operator NAME to one column made into one.
private fn with_arrays(CONNECTIVE: connective, TERMS: [node], NAME: string, FEWEST: int): node {
    _ let KEYS = [test_of(T, NAME) for T in TERMS]
        let MERGED = [..merged(GROUP, FEWEST) for GROUP in group_by(TERMS, KEYS)]
        where len(MERGED) < len(TERMS)
        => len(MERGED) == 1 ? MERGED[0] : bool_expr(CONNECTIVE, MERGED);
}

/// `a = 1 OR a = 2` is `a IN (1, 2)`, which is one index scan, or one probe of a hash table.
rule ors_to_in:
    bool_expr(or, TERMS)
    where repeats(TERMS, "=") && filtered_query() is any && may_replan_around()
    => with_arrays(or, TERMS, "=", 2);

test filters: items("shelf = 1 OR stock = 2 OR shelf = 3") => items("shelf IN (1, 3) OR stock = 2");
test filters: items("1 = shelf OR shelf = 3") => items("shelf IN (1, 3)");
test filters: items("shelf = 1 OR shelf > 3") unchanged;

/// The same for `a <> 1 AND a <> 2 …`. PostgreSQL hashes a list of nine or more.
rule ands_to_not_in:
    bool_expr(and, [_, _, _, _, _, _, _, _, _, ..] as TERMS)
    where len([T for op_expr(name: "<>") as T in TERMS]) >= 9 && repeats(TERMS, "<>")
    where filtered_query() is any && may_replan_around()
    => with_arrays(and, TERMS, "<>", 9);

test filters:
    items("id<>1 AND id<>2 AND id<>3 AND id<>4 AND id<>5 AND id<>6 AND id<>7 AND id<>8 AND id<>9")
    => items("id NOT IN (1, 2, 3, 4, 5, 6, 7, 8, 9)");

private pattern operand = var | relabel_type(var) | const | param(paramkind: external);

/// IS NOT DISTINCT FROM can use no index and no hash join. It differs from `=` only on NULLs.
rule not_distinct_to_equal:
    bool_expr(
        not,
        [distinct_expr(args: [operand as A, operand as B] | [operand as B, operand as A]) as E])
    let Q = filtered_query()
    where is_never_null(A, Q)
    let EQUALITY = as_operator(E)
    where is_exact_equality(EQUALITY) && may_replan_around()
    => is_never_null(B, Q) ? EQUALITY : bool_expr(and, [EQUALITY, null_test(is_not_null, B)]);

test filters: items("id IS NOT DISTINCT FROM 5") => items("id = 5");
test filters: items("shelf IS NOT DISTINCT FROM id") => items("shelf = id AND shelf IS NOT NULL");
test filters: items("shelf IS NOT DISTINCT FROM stock") unchanged;

/// A NOT NULL column needs no scan to tell that it is not NULL.
rule never_null:
    null_test(is_null, column as X, false)
    where is_never_null(X, filtered_query()) && may_replan_around()
    let [.., STATEMENT] = queries_around()
    where !has_links(STATEMENT)
    => constant("bool", 0);

test filters:
    sql("SELECT id FROM items WHERE id IS NULL") => sql("SELECT id FROM items WHERE false");
test filters: items("shelf IS NULL") unchanged;
