// Subqueries become semi, anti and aggregated joins, which read their tables once.
import "correlation.pat";

test fn matching_u(): rel = filter(u(), link());

test fn count_of_matches(): rel = aggregate(matching_u(), [], [count_as(5)]);

test fn counts_by_link(): rel = join(left, t(), aggregate(u(), [col(11)], [count_as(5)]), link());

private fn equalities(LEFT: [expr], RIGHT: [expr]): [expr] =
    [eq(LEFT[I], RIGHT[I]) for I in indices(LEFT)];

/// The query of an IN, ready to be joined to INPUT. One that is not correlated runs once already.
private fn as_join_input(SEARCH: expr, INPUT: rel): separation? {
    in_query(OPERANDS, QUERY, MEMBERS)
        where is_correlated(QUERY) ? is_worth_joining(QUERY, INPUT) : can_be_joined(INPUT)
        where is_stable_plan(QUERY) && are_copyable([..OPERANDS, ..MEMBERS])
        let separated(ROWS, LINKS) = separate_safely(QUERY)
        => separated(ROWS, [..equalities(OPERANDS, MEMBERS), ..LINKS]);
    _ => null;
}

/// A `term` of a filter, which asks whether a row has a match among the rows of `search`.
tree probe {
    probes(term: expr, search: separation);
}

private fn joined(KIND: join_kind, INPUT: rel, PROBES: [probe]): rel {
    _ let [probes(_, separated(ROWS, LINKS)), ..REST] = PROBES
        => joined(KIND, join(KIND, INPUT, ROWS, conjunction(LINKS)), REST);
    _ => INPUT;
}

/// A filter with joins in place of the terms that PROBES stand for. They go all at once, and the
/// movable terms that remain go below them, so that no term is moved once for each join.
private fn as_joins(KIND: join_kind, INPUT: rel, PREDICATE: expr, PROBES: [probe]): rel {
    _ let REST = without(conjuncts(PREDICATE), [PROBE.term for PROBE in PROBES])
        => filtered(
            joined(KIND, filtered(INPUT, [T for T in REST where is_movable(T)]), PROBES),
            [T for T in REST where !is_movable(T)]);
}

private pattern subquery_filter(INPUT, PREDICATE) =
    filter(INPUT, PREDICATE) where !([FOUND for subquery as FOUND inside PREDICATE] is []);

ruleset decorrelation;

/// A semi join keeps the rows for which a matching row exists.
rule exists_to_semi_join:
    subquery_filter(INPUT, PREDICATE)
    let [_, ..] as PROBES = [probes(TERM, SEARCH)
                             for exists(QUERY) as TERM in conjuncts(PREDICATE)
                             where is_worth_joining(QUERY, INPUT)
                             let any as SEARCH = separate_safely(QUERY)]
    => as_joins(semi, INPUT, PREDICATE, PROBES);

test exists_to_semi_join: filter(t(), exists(matching_u())) => join(semi, t(), u(), link());
test exists_to_semi_join: filter(t(), exists(filter(keyed(), eq(col(21), col(1))))) unchanged;
test exists_to_semi_join: filter(t(), exists(filter(u(), and([link(), dice()])))) unchanged;
test exists_to_semi_join: filter(t(), exists(filter(u(), and([link(), risky(col(12))])))) unchanged;
test exists_to_semi_join: filter(counter(), exists(matching_u())) unchanged;
test exists_to_semi_join: filter(top_n(t(), [key(col(2))], 9), exists(matching_u())) unchanged;
test exists_to_semi_join: filter(limit(t(), 1), exists(matching_u())) unchanged;
test exists_to_semi_join:
    filter(scan("analyzed", [col(1), col(2)], tuple_domain("1: {1}; 2: {1}")), exists(matching_u()))
    unchanged;

// The joins keep the order of the terms. A volatile term stays above them, and sees no more rows.
test exists_to_semi_join:
    filter(
        t(),
        and([exists(matching_u()), dice(), col(2), exists(filter(digits(), eq(col(32), col(2))))]))
    => filter(
        join(semi, join(semi, filter(t(), col(2)), u(), link()), digits(), eq(col(32), col(2))),
        dice());

/// An anti join keeps the rows for which no matching row exists.
rule not_exists_to_anti_join:
    subquery_filter(INPUT, PREDICATE)
    let [_, ..] as PROBES = [probes(TERM, SEARCH)
                             for not(exists(QUERY)) as TERM in conjuncts(PREDICATE)
                             where is_worth_joining(QUERY, INPUT)
                             let any as SEARCH = separate_safely(QUERY)]
    => as_joins(anti, INPUT, PREDICATE, PROBES);

test not_exists_to_anti_join:
    filter(t(), not(exists(matching_u()))) => join(anti, t(), u(), link());
test not_exists_to_anti_join: filter(t(), not(exists(offset(matching_u(), 1)))) unchanged;

/// IN holds when some row's members equal the operands. To a filter, NULL is as good as false.
rule in_to_semi_join:
    subquery_filter(INPUT, PREDICATE)
    let [_, ..] as PROBES = [probes(TERM, SEARCH)
                             for in_query as TERM in conjuncts(PREDICATE)
                             let any as SEARCH = as_join_input(TERM, INPUT)]
    => as_joins(semi, INPUT, PREDICATE, PROBES);

test in_to_semi_join:
    filter(t(), in_query([col(1)], u(), [col(11)])) => join(semi, t(), u(), link());
test in_to_semi_join: filter(t(), in_query([dice()], u(), [col(11)])) unchanged;
test in_to_semi_join: filter(sorted_t(), in_query([col(1)], u(), [col(11)])) unchanged;
test in_to_semi_join:
    filter(t(), in_query([col(2)], filter(keyed(), eq(col(21), col(1))), [col(22)])) unchanged;

/// With no NULL on either side, each comparison is true or false, so NOT IN means "no match".
rule not_in_to_anti_join:
    subquery_filter(INPUT, PREDICATE)
    let [_, ..] as PROBES = [probes(TERM, SEARCH)
                             for not(IN) as TERM in conjuncts(PREDICATE)
                             where compares_values(IN, INPUT)
                             let any as SEARCH = as_join_input(IN, INPUT)]
    => as_joins(anti, INPUT, PREDICATE, PROBES);

/// Whether an IN over the rows of INPUT has no NULL on either side.
private fn compares_values(IN: expr, INPUT: rel): bool {
    in_query(OPERANDS, QUERY, MEMBERS)
        => all(
            [has_value(E, set_union(not_null(INPUT), not_null(QUERY)))
             for E in [..OPERANDS, ..MEMBERS]]);
    _ => false;
}

test not_in_to_anti_join:
    filter(digits(), not(in_query([col(32)], keyed(), [col(22)])))
    => join(anti, digits(), keyed(), eq(col(32), col(22)));

// One NULL among the members makes NOT IN unknown for every row without a match.
test not_in_to_anti_join: filter(digits(), not(in_query([col(32)], keyed(), [col(23)]))) unchanged;

// A row with a NULL field is NOT IN the set only if another of its fields differs from each member.
test not_in_to_anti_join:
    filter(digits(), not(in_query([col(31), col(32)], keyed(), [col(21), col(22)]))) unchanged;

private fn with_replaced(E: expr, OLD: expr, NEW: expr): expr =
    E replacing { subquery as FOUND where FOUND == OLD => NEW; };

/// An `expression` whose scalar subqueries have become `lookups`, which must be joined below it.
tree unnesting {
    unnested(expression: expr, lookups: [lookup]);
}

/// A `lookup` for the subquery that yields the column `id`.
tree replacement {
    replaces(id: int, lookup: lookup);
}

/// E over the rows of INPUT, with lookups for all the scalar subqueries that are worth one.
private fn unnest(E: expr, INPUT: rel): unnesting {
    _ let [_, ..] as FOUND = [replaces(id_of(COLUMN), LOOKUP)
                              for scalar(QUERY, COLUMN) as SUBQUERY in unguarded_subqueries(E)
                              where is_worth_joining(QUERY, INPUT)
                              let any as LOOKUP = as_lookup(SUBQUERY, INPUT)]
        let IDS = [EACH.id for EACH in FOUND]
        let BY_ID = sort_by(FOUND, IDS)
        let KNOWN = set_of(IDS)
        => unnested(
            E replacing {
                scalar(_, col(id: ID))
                    where set_contains(KNOWN, ID)
                    => BY_ID[set_rank(KNOWN, ID)].lookup.value;
            },
            [EACH.lookup for EACH in FOUND]);
    _ => unnested(E, []);
}

private pattern has_lookups = unnested(_, [_, ..]);

private fn with_lookups(INPUT: rel, LOOKUPS: [lookup]): rel {
    _ let [look_up(ROWS, ON, _), ..REST] = LOOKUPS
        => with_lookups(join(left, INPUT, ROWS, ON), REST);
    _ => INPUT;
}

/// Each term stands right above its own joins, so that none has to be moved past the others'.
private fn with_terms_in_turn(INPUT: rel, TERMS: [unnesting]): rel {
    _ let [unnested(TERM, LOOKUPS), ..REST] = TERMS
        => with_terms_in_turn(filter(with_lookups(INPUT, LOOKUPS), TERM), REST);
    _ => INPUT;
}

private pattern independent_term = unnested(_ matching is_movable, []);

/// A left join gives each row the one row that its subquery would have found, or NULLs.
rule scalar_in_filter_to_left_join:
    subquery_filter(INPUT, PREDICATE)
    where subqueries(PREDICATE) is [.., scalar, ..]
    let [.., has_lookups, ..] as TERMS = [unnest(TERM, INPUT) for TERM in conjuncts(PREDICATE)]
    => with_terms_in_turn(
        filtered(INPUT, [TERM.expression for independent_term as TERM in TERMS]),
        [TERM for !independent_term as TERM in TERMS]);

test scalar_in_filter_to_left_join:
    filter(t(), lt(col(2), scalar(count_of_matches(), col(5))))
    => filter(counts_by_link(), lt(col(2), coalesce([col(5), integer(0)])));
test scalar_in_filter_to_left_join:
    filter(t(), scalar(aggregate(filter(u(), lt(col(11), col(1))), [], [count_as(5)]), col(5)))
    unchanged;
test scalar_in_filter_to_left_join:
    filter(
        t(),
        scalar(aggregate(filter(words(), eq(word(), col(1, texts))), [], [count_as(5)]), col(5)))
    unchanged;
test scalar_in_filter_to_left_join:
    filter(t(), scalar(aggregate(filter(keyed(), eq(col(21), col(1))), [], [count_as(5)]), col(5)))
    unchanged;
test scalar_in_filter_to_left_join: filter(t(), scalar(matching_u(), col(12))) unchanged;
test scalar_in_filter_to_left_join:
    filter(t(), scalar(aggregate(matching_u(), [], [define(col(5), agg("sum", [col(2)]))]), col(5)))
    unchanged;
test scalar_in_filter_to_left_join:
    filter(
        t(),
        scalar(
            aggregate(matching_u(), [], [define(col(5), agg("group_concat", [col(12)]))]),
            col(5)))
    unchanged;

// Only the groups that the few outer rows can ask for are computed.
test scalar_in_filter_to_left_join:
    filter(t_where(tuple_domain("2: {7}")), scalar(count_of_matches(), col(5)))
    => filter(
        join(
            left,
            t_where(tuple_domain("2: {7}")),
            aggregate(
                join(
                    semi,
                    u(),
                    scan("t", [col(101), col(102)], tuple_domain("102: {7}")),
                    eq(col(11), col(101))),
                [col(11)],
                [count_as(5)]),
            link()),
        coalesce([col(5), integer(0)]));

/// The same, for a subquery in the select list.
rule scalar_in_project_to_left_join:
    project(INPUT, KEPT, COMPUTED)
    where !([S for scalar as S inside COMPUTED] is [])
    let [.., has_lookups, ..] as VALUES = [unnest(VALUE, INPUT) for define(_, VALUE) in COMPUTED]
    => project(
        with_lookups(INPUT, [..VALUE.lookups for VALUE in VALUES]),
        KEPT,
        pair_up(defined(COMPUTED), [VALUE.expression for VALUE in VALUES]));

test fn selecting(INPUT: rel, VALUE: expr): rel = project(INPUT, [], [define(col(9), VALUE)]);

// An expression over a count sees 0, not NULL, when nothing matches.
test scalar_in_project_to_left_join:
    selecting(
        t(),
        scalar(project(count_of_matches(), [], [define(col(6), is_null(col(5)))]), col(6)))
    => selecting(counts_by_link(), is_null(coalesce([col(5), integer(0)])));
test scalar_in_project_to_left_join:
    selecting(sorted_t(), scalar(count_of_matches(), col(5))) unchanged;

// But where HAVING rejects the count, the subquery has no row, and is NULL.
test scalar_in_project_to_left_join:
    selecting(t(), scalar(filter(count_of_matches(), odd(col(5))), col(5)))
    => selecting(
        counts_by_link(),
        case(
            [when(odd(coalesce([col(5), integer(0)])), coalesce([col(5), integer(0)]))],
            null_value()));

// A group with a value large enough to overflow is left to the subquery itself.
test scalar_in_project_to_left_join:
    selecting(
        t(),
        scalar(aggregate(matching_u(), [], [define(col(5), agg("sum", [col(12)]))]), col(5)))
    => selecting(
        join(
            left,
            t(),
            aggregate(
                u(),
                [col(11)],
                [
                    define(col(5), agg("sum", [col(12)], false, is_modest(col(12)))),
                    define(col(900), agg("count", [], false, not(is_modest(col(12)))))]),
            link()),
        case(
            [
                when(
                    gt(col(900), integer(0)),
                    scalar(
                        aggregate(
                            filter(scan("u", [col(111), col(112)]), eq(col(1), col(111))),
                            [],
                            [define(col(105), agg("sum", [col(112)]))]),
                        col(105)))],
            col(5)));

// LIMIT 1 applies once for each outer row.
test scalar_in_project_to_left_join:
    selecting(t(), scalar(top_n(matching_u(), [key(col(12))], 1), col(12)))
    => selecting(
        join(
            left,
            t(),
            top_per_partition(u(), [col(11)], [key(col(12))], row_number, col(900), 1),
            link()),
        col(12));

// The join is a left join, because a subquery without a row is NULL and drops no outer row.
test scalar_in_project_to_left_join:
    selecting(t(), scalar(filter(aggregate(u(), [col(11)], [count_as(5)]), link()), col(5)))
    => selecting(counts_by_link(), col(5));
test scalar_in_project_to_left_join:
    selecting(t(), scalar(filter(keyed(), eq(col(21), integer(9))), col(22))) unchanged;

/// Where EXISTS is not a whole term, as under OR, no join can stand for it. But if equalities are
/// all that ties it to the outer row, it holds exactly when an IN does, whose query runs once.
rule nested_exists_to_in:
    subquery_filter(INPUT, PREDICATE)
    let [.., exists(QUERY) as SUBQUERY, ..] = subqueries(PREDICATE)
    where is_worth_joining(QUERY, INPUT)
    let separated(ROWS, LINKS) = separate_safely(QUERY)
    let PAIRS = [define(INNER, OUTER)
                 for eq(col as INNER, OUTER) in LINKS
                 where is_among(INNER, outputs(ROWS)) && !reads_any(OUTER, outputs(ROWS))]
    where len(PAIRS) == len(LINKS)
    let SEARCH = is_true(in_query(computations(PAIRS), ROWS, defined(PAIRS)))
    => filter(INPUT, with_replaced(PREDICATE, SUBQUERY, SEARCH));

test nested_exists_to_in:
    filter(t(), or([col(2), exists(matching_u())]))
    => filter(t(), or([col(2), is_true(in_query([col(1)], u(), [col(11)]))]));
test nested_exists_to_in:
    filter(t(), or([col(2), exists(filter(u(), lt(col(11), col(1))))])) unchanged;
test nested_exists_to_in:
    filter(t(), or([col(2), exists(filter(keyed(), eq(col(21), col(1))))])) unchanged;
