// Takes a correlated subquery apart, into a plan that can run once and the terms that tie its rows
// to an outer row.
import "costs.pat";
import "sorts.pat";
import "sums.pat";

/// A subquery has the rows of `plan`, which reads no outer column, that satisfy all of `links`.
tree separation {
    separated(plan: rel, links: [expr]);
}

/// The terms of a condition that read outer columns. Missing if one of them cannot move.
private fn correlated_terms(CONDITION: expr, LOCAL: int_set): [expr]? {
    _ let TERMS = [TERM for TERM in conjuncts(CONDITION) where !reads_only(TERM, LOCAL)]
        => are_copyable(TERMS) ? TERMS : null;
}

/// Lifts the correlated terms to the top of a plan, through the operators that a filter commutes
/// with. Missing if one lies under any other, such as a limit, which applies for each outer row.
fn separate(PLAN: rel): separation? {
    _ where !is_correlated(PLAN) => separated(PLAN, []);
    filter(INPUT, PREDICATE)
        let separated(REST, LINKS) = separate(INPUT)
        let any as OWN = correlated_terms(PREDICATE, outputs(INPUT))
        => separated(filtered(REST, without(conjuncts(PREDICATE), OWN)), [..LINKS, ..OWN]);
    join(inner, LEFT, RIGHT, ON)
        let separated(NEW_LEFT, LEFT_LINKS) = separate(LEFT)
        let separated(NEW_RIGHT, RIGHT_LINKS) = separate(RIGHT)
        let any as OWN = correlated_terms(ON, outputs(PLAN))
        => separated(
            join(inner, NEW_LEFT, NEW_RIGHT, conjunction(without(conjuncts(ON), OWN))),
            [..LEFT_LINKS, ..RIGHT_LINKS, ..OWN]);
    join(left | semi | anti, LEFT, RIGHT, ON) as JOIN
        where !is_correlated(RIGHT) && reads_only(ON, set_union(outputs(LEFT), outputs(RIGHT)))
        let separated(REST, LINKS) = separate(LEFT)
        => separated(JOIN { left: REST }, LINKS);
    project(INPUT, _, COMPUTED)
        where set_subset(reads_in(COMPUTED), outputs(INPUT))
        let separated(REST, LINKS) = separate(INPUT)
        => separated(extended(REST, COMPUTED), LINKS);
    // Grouping by the linked columns too keeps the groups of different outer rows apart.
    aggregate(INPUT, [_, ..] as GROUPING, AGGREGATES)
        where can_regroup(AGGREGATES, INPUT)
        let separated(REST, LINKS) = separate(INPUT)
        let any as LINKED = linked_columns(REST, LINKS)
        => separated(aggregate(REST, unique([..GROUPING, ..LINKED]), AGGREGATES), LINKS);
    _ => null;
}

/// A join reads rows that no outer row asks for, so nothing in the plan may fail.
fn separate_safely(PLAN: rel): separation? = plan_may_fail(PLAN) ? null : separate(PLAN);

test separate_safely: filter(u(), and([link(), risky(col(12))])) => null;
test separate_safely: filter(counter(), eq(col(1), col(11))) => null;
test separate:
    filter(u(), and([link(), odd(col(12))])) => separated(filter(u(), odd(col(12))), [link()]);
test separate:
    aggregate(filter(u(), link()), [col(12)], [count_as(5)])
    => separated(aggregate(u(), [col(12), col(11)], [count_as(5)]), [link()]);
test separate: aggregate(filter(u(), lt(col(11), col(1))), [col(12)], [count_as(5)]) => null;
test separate: aggregate(filter(u(), link()), [], [count_as(5)]) => null;
test separate: limit(filter(u(), link()), 1) => null;
test separate: join(left, keyed(), filter(u(), link()), integer(1)) => null;

/// Columns of PLAN such that the links pick out one of their groups. Missing unless every link that
/// reads PLAN equates such a column with an outer value, and the column groups as `eq` compares.
private fn linked_columns(PLAN: rel, LINKS: [expr]): [expr]? {
    _ let INNER = [LINK for LINK in LINKS where reads_any(LINK, outputs(PLAN))]
        let COLUMNS = [COLUMN for eq(col(collation: binary) as COLUMN, VALUE) in INNER
                       where !reads_any(VALUE, outputs(PLAN))]
        where len(COLUMNS) == len(INNER) && len(COLUMNS) > 0
        => unique(COLUMNS);
    _ => null;
}

/// The scan that a column of PLAN comes from, if it picks its rows by listing another column's
/// values.
private fn selective_origin(PLAN: rel, COLUMN: expr): rel? {
    scan(_, COLUMNS, any as CONSTRAINT)
        where contains(COLUMNS, COLUMN)
        where tuple_domains(tuple_drop(CONSTRAINT, reads(COLUMN))) is [.., _ matching is_list, ..]
        => PLAN;
    filter(INPUT, _) => selective_origin(INPUT, COLUMN);
    join(_, LEFT, RIGHT, _)
        => selective_origin(is_among(COLUMN, outputs(LEFT)) ? LEFT : RIGHT, COLUMN);
    _ => null;
}

private fn is_list(VALUES: domain): bool = domain_is_allow_list(VALUES);

/// ROWS, less some that no row of OUTER is linked to. Every value of an outer column is in the scan
/// that it comes from, so a semi join with a copy of that scan loses no row that is looked up.
private fn reduced(ROWS: rel, LINKS: [expr], OUTER: rel): rel {
    _ let [.., eq(col as INNER, col as SOUGHT), ..] = LINKS
        where is_among(INNER, outputs(ROWS))
        let scan as SCAN = selective_origin(OUTER, SOUGHT)
        let NAMES = fresh_names(outputs(SCAN))
        => join(semi, ROWS, renamed(SCAN, NAMES), eq(INNER, renamed_column(SOUGHT, NAMES)));
    _ => ROWS;
}

/// Whether the aggregates can be computed for all outer rows at once, and in any order.
private fn can_regroup(AGGREGATES: [definition], INPUT: rel): bool =
    ignore_order(AGGREGATES) && set_subset(reads_in(AGGREGATES), outputs(INPUT));

/// A scalar subquery is `value`, over the one row of `plan` that satisfies `on`, or over NULLs.
tree lookup {
    look_up(plan: rel, on: expr, value: expr);
}

/// VALUE, which reads the row of PLAN, restated over the aggregate without GROUP BY at its heart.
/// Where a HAVING rejects that row, the subquery is NULL.
private fn over_aggregate(PLAN: rel, VALUE: expr): lookup? {
    aggregate(keys: []) => look_up(PLAN, integer(1), VALUE);
    project(INPUT, _, COMPUTED)
        where are_copyable(computations(COMPUTED))
        => over_aggregate(INPUT, inlined(VALUE, COMPUTED));
    filter(INPUT, HAVING)
        where is_copyable(HAVING)
        => over_aggregate(INPUT, case([when(HAVING, VALUE)], null_value()));
    _ => null;
}

/// Each aggregate as it reads after a left join. Where nothing matched there is no group, and the
/// join gives NULL; a count must then be 0.
private fn after_padding(AGGREGATES: [definition]): [definition] =
    [define(COLUMN, coalesce([COLUMN, EMPTY]))
     for define(COLUMN, VALUE) in AGGREGATES
     let (integer | real) as EMPTY = value_for_no_rows(VALUE)];

/// A scalar subquery as a lookup in a plan that runs once: among groups, among the first rows of
/// partitions, or by a key.
fn as_lookup(SUBQUERY: expr, OUTER: rel): lookup? {
    scalar(QUERY, COLUMN)
        let look_up(aggregate(INPUT, _, AGGREGATES), _, VALUE) = over_aggregate(QUERY, COLUMN)
        where can_regroup(AGGREGATES, INPUT) && are_copyable(computations(AGGREGATES))
        let separated(ROWS, LINKS) = separate_safely(INPUT)
        let any as GROUPING = linked_columns(ROWS, LINKS)
        let guarded(SAFE, RESULT) = without_overflow(
            AGGREGATES,
            inlined(VALUE, after_padding(AGGREGATES)),
            SUBQUERY)
        => look_up(
            aggregate(reduced(ROWS, LINKS, OUTER), GROUPING, SAFE),
            conjunction(LINKS),
            RESULT);
    scalar(order_by(INPUT, ORDER) | top_n(INPUT, ORDER, !0), COLUMN)
        let separated(ROWS, LINKS) = separate_safely(INPUT)
        let any as PARTITION = linked_columns(ROWS, LINKS)
        => look_up(
            top_per_partition(
                reduced(ROWS, LINKS, OUTER),
                PARTITION,
                ORDER,
                row_number,
                col(fresh_id()),
                1),
            conjunction(LINKS),
            COLUMN);
    scalar(QUERY, COLUMN)
        let separated(ROWS, LINKS) = separate_safely(QUERY)
        where matches_once(ROWS, conjunction(LINKS))
        => look_up(ROWS, conjunction(LINKS), COLUMN);
    _ => null;
}

/// A join may lose the order of its input, and may read all of it.
fn can_be_joined(INPUT: rel): bool = !is_ordered(INPUT) && !may_be_endless(INPUT);

/// Whether a subquery of an operator over INPUT should run once, rather than for each row. A join
/// would not pay for a few rows or against an index.
fn is_worth_joining(QUERY: rel, INPUT: rel): bool =
    set_overlaps(outer_columns(QUERY), outputs(INPUT))
    && !probes_index(QUERY)
    && can_be_joined(INPUT)
    && !is_tiny(INPUT)
    && is_stable_plan(QUERY);
