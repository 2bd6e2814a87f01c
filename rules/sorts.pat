// Sorts, and sort keys, that decide nothing or whose order nobody sees.
import "aggregates.pat";

private pattern sorting = order_by | top_n;

/// The order in which a plan is bound to yield its rows.
private fn ordering(PLAN: rel): [sort_key] {
    sorting as SORT => SORT.order;
    (filter | project | limit | offset | slice) as NODE => ordering(NODE.source);
    cte(body: BODY) => ordering(BODY);
    _ => [];
}

/// Whether an order is promised.
fn is_ordered(PLAN: rel): bool = len(ordering(PLAN)) > 0;

fn has_sort(PLAN: rel): bool = !([SORT for sorting as SORT inside PLAN] is []);

/// The same rows in any order. A sort below a limit chooses the rows, and stays.
fn unordered(PLAN: rel): rel {
    order_by(INPUT, _) => INPUT;
    _ where !has_sort(PLAN) => PLAN;
    (filter | project) as NODE => NODE { source: unordered(NODE.source) };
    join(_, LEFT, RIGHT, _) as JOIN => JOIN { left: unordered(LEFT), right: unordered(RIGHT) };
    _ => PLAN;
}

test fn sorted_t(): rel = order_by(t(), [key(col(1))]);

ruleset sorts;

/// The rows, or the first COUNT of them, without sorting.
private fn unsorted(SORT: rel): rel {
    top_n(INPUT, _, COUNT) => limit(INPUT, COUNT);
    order_by(INPUT, _) => INPUT;
    _ => SORT;
}

/// The rows are in this order already: it is the start of their ordering, or has no keys at all.
rule drop_satisfied_sort:
    sorting as SORT
    let [..START, ..] = ordering(SORT.source)
    where START == SORT.order
    => unsorted(SORT);

test drop_satisfied_sort: order_by(t(), []) => t();
test drop_satisfied_sort:
    top_n(top_n(t(), [key(col(1)), key(col(2))], 9), [key(col(1))], 3)
    => limit(top_n(t(), [key(col(1)), key(col(2))], 9), 3);
test drop_satisfied_sort: order_by(top_n(t(), [key(col(1))], 9), [key(col(1), true)]) unchanged;

/// One row is in every order.
rule drop_sort_of_single_row: sorting as SORT where at_most(SORT.source, 1) => unsorted(SORT);

test drop_sort_of_single_row: order_by(limit(t(), 1), [key(col(1))]) => limit(t(), 1);
test drop_sort_of_single_row: order_by(limit(t(), 2), [key(col(1))]) unchanged;

/// Rows that tie on a column tie on it again, in either direction.
rule drop_repeated_sort_keys:
    sorting as SORT
    let COLUMNS = sort_columns(SORT.order)
    where len(ids(COLUMNS)) < len(COLUMNS)
    => SORT { order: [FIRST for [FIRST, ..] in group_by(SORT.order, COLUMNS)] };

test drop_repeated_sort_keys:
    order_by(t(), [key(col(1)), key(col(2)), key(col(1), true)])
    => order_by(t(), [key(col(1)), key(col(2))]);
test drop_repeated_sort_keys: order_by(t(), [key(col(1)), key(col(2))]) unchanged;

/// All rows tie on a column with one value.
rule drop_constant_sort_keys:
    sorting as SORT
    let CONSTANT = constant_columns(SORT.source)
    => SORT { order: [KEY for KEY in SORT.order where !is_among(KEY.column, CONSTANT)] };

test drop_constant_sort_keys:
    order_by(filter(t(), is_null(col(1))), [key(col(1)), key(col(2))])
    => order_by(filter(t(), is_null(col(1))), [key(col(2))]);
test drop_constant_sort_keys:
    order_by(join(left, t(), filter(u(), eq(col(11), integer(5))), link()), [key(col(11))])
    unchanged;

/// Once the columns of a key have been compared, no rows tie.
rule drop_sort_keys_after_unique:
    sorting as SORT
    where !(SORT.order is [_] || keys(SORT.source) is [])
    let [..START, _, ..] = SORT.order
    where is_distinct_on(SORT.source, sort_columns(START))
    => SORT { order: START };

test drop_sort_keys_after_unique:
    order_by(keyed(), [key(col(21)), key(col(22)), key(col(23))])
    => order_by(keyed(), [key(col(21))]);
test drop_sort_keys_after_unique: order_by(keyed(), [key(col(23)), key(col(22))]) unchanged;

/// A sort decides the order anew, and owes nothing to the order of its source.
rule drop_sort_under_sort: sorting as SORT => SORT { source: unordered(SORT.source) };

test drop_sort_under_sort: order_by(sorted_t(), [key(col(2))]) => order_by(t(), [key(col(2))]);
test drop_sort_under_sort:
    order_by(join(left, sorted_t(), u(), link()), [key(col(2))])
    => order_by(join(left, t(), u(), link()), [key(col(2))]);
test drop_sort_under_sort: order_by(limit(sorted_t(), 3), [key(col(2))]) unchanged;

// Engines hand the order of a join's outer input on, and people rely on that.
test sorts: limit(join(left, sorted_t(), u(), link()), 3) unchanged;

/// These aggregates give the same in any order. group_concat does not, and under a DISTINCT engines
/// keep the order in practice, so those sorts stay. Whether a sum overflows can hang on the order,
/// and so can which of two equal values is the least.
rule drop_sort_under_aggregate:
    aggregate(INPUT matching has_sort, _, [_, ..] as AGGREGATES) as GROUPS
    where ignore_order(AGGREGATES)
        && !(AGGREGATES is [.., define(_, overflowing_sum | keeps_first_of_equals), ..])
    => GROUPS { source: unordered(INPUT) };

test drop_sort_under_aggregate:
    aggregate(sorted_t(), [], [count_as(5)]) => aggregate(t(), [], [count_as(5)]);
test drop_sort_under_aggregate:
    aggregate(sorted_t(), [], [define(col(5, texts), agg("group_concat", [col(2)]))]) unchanged;
test drop_sort_under_aggregate:
    aggregate(sorted_t(), [], [define(col(5), agg("min", [collate(col(2), nocase)]))]) unchanged;
test drop_sort_under_aggregate: aggregate(sorted_t(), [col(2)], []) unchanged;

/// These operators treat their branches as sets.
rule drop_sort_under_set_operation:
    (union | intersect | except) as SET
    where SET.branches is [.., branch(_ matching has_sort, _), ..]
    => SET { branches: [branch(unordered(INPUT), FEED) for branch(INPUT, FEED) in SET.branches] };

test drop_sort_under_set_operation:
    union([col(5)], [branch(sorted_t(), [col(1)]), branch(u(), [col(11)])])
    => union([col(5)], t_and_u());
