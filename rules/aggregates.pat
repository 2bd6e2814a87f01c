// Aggregates and DISTINCT that keys, constants or cardinality make simpler or needless.
import "domains.pat";
import "renaming.pat";

/// The value of an aggregate over no rows, for the functions that the library knows.
fn value_for_no_rows(AGGREGATE: expr): expr? {
    agg(function: "count") => integer(0);
    agg(function: "total") => real(0.0);
    agg(function: "sum" | "avg" | "min" | "max" | "group_concat") | bare => null_value();
    _ => null;
}

/// The value of an aggregate over one row. Sums read text as a number, so they need a number.
private fn value_for_one_row(AGGREGATE: expr): expr? {
    bare(COLUMN) => COLUMN;
    agg("count", [], _, null) => integer(1);
    agg("count", [X], _, null) => not(is_null(uncollated(X)));
    agg("min" | "max", [X], _, null) | agg("sum", [X matching is_number], _, null) => uncollated(X);
    agg("avg", [X matching is_number], _, null) => cast(uncollated(X), reals);
    _ => null;
}

pattern extremum = agg(function: "min" | "max");

/// Whether an `aggregate` yields the same when rows of its source are repeated.
fn ignores_repeats(GROUPS: rel): bool {
    aggregate(aggregates: AGGREGATES)
        => all(
            [VALUE is (extremum | agg(distinct: true)) && is_stable(VALUE)
             for define(_, VALUE) in AGGREGATES]);
    _ => false;
}

/// Whether the order of the rows is nothing to these aggregates, rounding apart.
fn ignore_order(AGGREGATES: [definition]): bool =
    all(
        [VALUE is (extremum | agg(function: "count" | "sum" | "total" | "avg"))
         for define(_, VALUE) in AGGREGATES]);

/// The plan without a DISTINCT at its top, for a reader that takes no notice of repeated rows. A
/// DISTINCT that merges values which differ, such as 1 and 1.0, does more than drop repeats.
fn with_repeats(PLAN: rel): rel {
    aggregate(INPUT, [_, ..] as COLUMNS, []) where all([is_exact(C) for C in COLUMNS]) => INPUT;
    union(COLUMNS, BRANCHES)
        where all([is_exact(C) for C in COLUMNS])
        => union_all(COLUMNS, BRANCHES);
    project(INPUT, _, COMPUTED) as PROJECT
        where are_stable(computations(COMPUTED))
        => PROJECT { source: with_repeats(INPUT) };
    _ => PLAN;
}

ruleset aggregates;

/// Repeats do not change the least or the greatest value.
rule drop_distinct_in_extremum:
    (extremum with distinct == true) as CALL => CALL { distinct: false };

test drop_distinct_in_extremum: agg("max", [col(1)], true) => agg("max", [col(1)]);
test drop_distinct_in_extremum: agg("sum", [col(1)], true) unchanged;

/// A FILTER that passes every row does nothing.
rule drop_true_aggregate_filter: agg(filter: true_literal) as CALL => CALL { filter: null };

test drop_true_aggregate_filter: agg("count", [], false, integer(1)) => agg("count", []);
test drop_true_aggregate_filter: agg("count", [], false, null_value()) unchanged;

/// count(X) counts the rows in which X has a value, and here that is all of them.
rule count_values_to_count_rows:
    aggregate(INPUT, _, AGGREGATES) as GROUPS
    where AGGREGATES is [.., define(_, agg("count", [_], false, _)), ..]
    => GROUPS {
        aggregates: [define(C, counting_rows(VALUE, INPUT)) for define(C, VALUE) in AGGREGATES]
    };

private fn counting_rows(AGGREGATE: expr, INPUT: rel): expr {
    agg("count", [X], false, _) as COUNT
        where has_value(X, not_null(INPUT)) && is_stable(X)
        => COUNT { arguments: [] };
    _ => AGGREGATE;
}

test count_values_to_count_rows:
    aggregate(keyed(), [], [define(col(5), agg("count", [col(22)]))])
    => aggregate(keyed(), [], [count_as(5)]);
test count_values_to_count_rows:
    aggregate(keyed(), [], [define(col(5), agg("count", [col(22)], true))]) unchanged;
test count_values_to_count_rows:
    aggregate(join(left, t(), keyed(), integer(0)), [], [define(col(5), agg("count", [col(22)]))])
    unchanged;

/// Within a group, an argument that completes a key has no repeats to remove.
rule drop_distinct_on_unique_argument:
    aggregate(
        INPUT,
        GROUPING,
        [..BEFORE, define(COLUMN, agg(_, [col as X], true, _) as CALL), ..AFTER])
    where is_distinct_on(INPUT, [X, ..GROUPING])
    => aggregate(INPUT, GROUPING, [..BEFORE, define(COLUMN, CALL { distinct: false }), ..AFTER]);

test drop_distinct_on_unique_argument:
    aggregate(keyed(), [], [define(col(5), agg("sum", [col(21)], true))])
    => aggregate(keyed(), [], [define(col(5), agg("sum", [col(21)]))]);
test drop_distinct_on_unique_argument:
    aggregate(keyed(), [], [define(col(5), agg("sum", [col(22)], true))]) unchanged;

/// When each group is one row, the aggregates are expressions over that row. With no aggregates,
/// this drops a DISTINCT.
rule remove_grouping_by_key:
    aggregate(INPUT, GROUPING, AGGREGATES)
    where GROUPING is [] ? has_rows(INPUT) && at_most(INPUT, 1) : is_distinct_on(INPUT, GROUPING)
    => project(
        INPUT,
        GROUPING,
        [define(C, value_for_one_row(VALUE)) for define(C, VALUE) in AGGREGATES]);

test remove_grouping_by_key:
    aggregate(keyed(), [col(21)], [count_as(5), define(col(6), agg("sum", [col(23)]))])
    => project(keyed(), [col(21)], [define(col(5), integer(1)), define(col(6), col(23))]);
test remove_grouping_by_key: aggregate(limit(keyed(), 1), [], [count_as(5)]) unchanged;
test remove_grouping_by_key:
    aggregate(keyed(), [col(21)], [define(col(5), agg("sum", [text("1")]))]) unchanged;
test remove_grouping_by_key: aggregate(scan("keyed", [word()]), [word()], []) unchanged;

// A UNIQUE column can hold several NULLs.
test remove_grouping_by_key: aggregate(keyed(), [col(23)], []) unchanged;
test remove_grouping_by_key:
    aggregate(filter(keyed(), odd(col(23))), [col(23)], [])
    => project(filter(keyed(), odd(col(23))), [col(23)], []);

/// Without GROUP BY, no input gives one row of known values.
rule fold_aggregate_of_nothing:
    aggregate(empty, [], AGGREGATES)
    where are_stable(computations(AGGREGATES))
    => values(defined(AGGREGATES), [[value_for_no_rows(VALUE) for define(_, VALUE) in AGGREGATES]]);

test fold_aggregate_of_nothing:
    aggregate(no_u(), [], [count_as(5), define(col(6), agg("sum", [col(11)]))])
    => values([col(5), col(6)], [[integer(0), null_value()]]);
test fold_aggregate_of_nothing:
    aggregate(no_u(), [], [define(col(5), agg("json_group_array", [col(11)]))]) unchanged;
test fold_aggregate_of_nothing:
    aggregate(no_u(), [], [define(col(5), agg("max", [dice()]))]) unchanged;

/// Without GROUP BY there is one row whatever the input, even when none of its columns is read.
rule fold_aggregate_without_results:
    aggregate(INPUT, [], []) where is_stable_plan(INPUT) => values([], [[]]);

test fold_aggregate_without_results: aggregate(t(), [], []) => values([], [[]]);
test fold_aggregate_without_results: aggregate(filter(t(), dice()), [], []) unchanged;

/// A column with one value splits no group. One grouping column always stays, since with none there
/// would be a row even for no input.
rule drop_constant_grouping_columns:
    aggregate(INPUT, [_, _, ..] as GROUPING, _) as GROUPS
    where set_overlaps(ids(GROUPING), constant_columns(INPUT))
    let CONSTANTS = [define(C, VALUE) for C in GROUPING let any as VALUE = constant_value(C, INPUT)]
    let [_, ..] as DROPPED = [D for D in CONSTANTS
                              where len(CONSTANTS) < len(GROUPING) || D != CONSTANTS[0]]
    let REGROUPED = GROUPS { keys: without(GROUPING, defined(DROPPED)) }
    => extended(renamed(REGROUPED, fresh_names(ids(defined(DROPPED)))), DROPPED);

test drop_constant_grouping_columns:
    aggregate(scan("t", [col(1), col(2)], tuple_domain("1: {5}")), [col(1), col(2)], [])
    => project(
        aggregate(scan("t", [col(101), col(2)], tuple_domain("101: {5}")), [col(2)], []),
        [col(2)],
        [define(col(1), integer(5))]);

// Grouping by a constant gives no row for no input, unlike an aggregate without GROUP BY.
test drop_constant_grouping_columns:
    aggregate(scan("t", [col(1)], tuple_domain("1: {5}")), [col(1)], [count_as(5)]) unchanged;
test drop_constant_grouping_columns:
    aggregate(
        scan("t", [col(1, numbers), col(2)], tuple_domain("1: {5.0}")),
        [col(1, numbers), col(2)],
        [])
    unchanged;

/// Equal aggregates over one group have one value.
rule merge_equal_aggregates:
    aggregate(_, _, [_, _, ..] as AGGREGATES) as GROUPS
    let VALUES = computations(AGGREGATES)
    where len(unique(VALUES)) < len(VALUES) && are_stable(VALUES)
    let EQUALS = group_by(AGGREGATES, VALUES)
    => extended(
        GROUPS { aggregates: [FIRST for [FIRST, ..] in EQUALS] },
        [..[define(COPY, FIRST.column) for define(COPY, _) in REST] for [FIRST, ..REST] in EQUALS]);

test merge_equal_aggregates:
    aggregate(t(), [], [count_as(5), count_as(6)])
    => project(aggregate(t(), [], [count_as(5)]), [col(5)], [define(col(6), col(5))]);
test merge_equal_aggregates:
    aggregate(t(), [], [define(col(5), agg("max", [dice()])), define(col(6), agg("max", [dice()]))])
    unchanged;

/// Of values that are equal but not the same, such as 0 and 0.0, it keeps the first that it meets.
pattern keeps_first_of_equals =
    (extremum | agg(function: !"count", distinct: true))
        with arguments matching [collate | _ with type_of matching inexact_type];

/// This aggregate gives the same result for repeated rows, so its source need not remove them. The
/// rows may then come in another order.
rule drop_distinct_under_aggregate:
    aggregate(source: aggregate | union | project) matching ignores_repeats as GROUPS
    where !(GROUPS.aggregates is [.., define(_, keeps_first_of_equals), ..])
    => GROUPS { source: with_repeats(GROUPS.source) };

test drop_distinct_under_aggregate:
    aggregate(aggregate(t(), [col(1), col(2)], []), [col(1)], []) => aggregate(t(), [col(1)], []);
test drop_distinct_under_aggregate:
    aggregate(aggregate(t(), [col(1)], []), [], [count_as(5)]) unchanged;
test drop_distinct_under_aggregate:
    aggregate(aggregate(words(), [word()], []), [], [define(col(5), agg("count", [word()], true))])
    unchanged;
test drop_distinct_under_aggregate:
    aggregate(aggregate(t(), [col(1)], []), [], [define(col(5), agg("min", [negate(col(1))]))])
    unchanged;

/// A semi or anti join asks only whether there is a match. It stops at the first, so with the rows
/// in another order a condition that may fail could meet one that it had been spared.
rule drop_distinct_under_semi_join:
    join(semi | anti, _, RIGHT, ON) as JOIN
    where is_movable(ON)
    => JOIN { right: with_repeats(RIGHT) };

test drop_distinct_under_semi_join:
    join(anti, t(), aggregate(u(), [col(11)], []), link()) => join(anti, t(), u(), link());
test drop_distinct_under_semi_join:
    join(inner, t(), aggregate(u(), [col(11)], []), link()) unchanged;
test drop_distinct_under_semi_join:
    join(semi, t(), aggregate(u(), [col(11)], []), dice()) unchanged;
test drop_distinct_under_semi_join:
    join(semi, t(), aggregate(u(), [col(11)], []), call("parse", [col(11)])) unchanged;
