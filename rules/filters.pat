// Filters move toward the scans, all of their terms in one step. A term that is volatile or may
// fail stays where it is.
import "columns.pat";

ruleset filters;

/// Every row passes.
rule drop_true_filter: filter(INPUT, integer(1)) => INPUT;

test drop_true_filter: filter(t(), integer(1)) => t();

/// A row passes both filters when it passes their conjunction. A volatile term would see more rows.
rule merge_filters:
    filter(filter(INPUT, FIRST), SECOND)
    where is_stable(SECOND)
    => filtered(INPUT, [..conjuncts(FIRST), ..conjuncts(SECOND)]);

test merge_filters: filter(filter(t(), col(1)), col(2)) => filter(t(), and([col(1), col(2)]));
test merge_filters: filter(filter(t(), col(1)), dice()) unchanged;

/// PLAN under a filter with what is left of PREDICATE once the terms MOVED are gone.
fn with_rest(PLAN: rel, PREDICATE: expr, MOVED: [expr]): rel =
    filtered(PLAN, without(conjuncts(PREDICATE), MOVED));

/// A condition with more TERMS. They go ahead of what may fail, which they may be meant to guard.
private fn with_terms(CONDITION: expr, TERMS: [expr]): expr {
    integer(1) => conjunction(TERMS);
    _ where may_fail(CONDITION) => conjunction([..TERMS, ..conjuncts(CONDITION)]);
    _ => conjunction([..conjuncts(CONDITION), ..TERMS]);
}

/// Hands each term to the lowest node in a tree of inner joins that has its columns. A term with a
/// subquery gets a filter of its own there, where the rules for subqueries find it.
fn distribute(PLAN: rel, TERMS: [expr]): rel {
    _ where TERMS is [] => PLAN;
    join((inner | cross) as KIND, LEFT, RIGHT, ON)
        let LEFT_COLUMNS = outputs(LEFT)
        let RIGHT_COLUMNS = outputs(RIGHT)
        let OTHERS = [T for T in TERMS where reads_any(T, RIGHT_COLUMNS)]
        let FOR_BOTH = [T for T in OTHERS where reads_any(T, LEFT_COLUMNS)]
        => filtered(
            join(
                KIND,
                distribute(LEFT, without(TERMS, OTHERS)),
                distribute(RIGHT, without(OTHERS, FOR_BOTH)),
                with_terms(ON, [T for T in FOR_BOTH where is_copyable(T)])),
            [T for T in FOR_BOTH where !is_copyable(T)]);
    _ => filtered(PLAN, TERMS);
}

/// PLAN with more terms, in its own filter if `merge_filters` would put them there.
private fn filtered_further(PLAN: rel, TERMS: [expr]): rel {
    filter(INPUT, FIRST) where are_stable(TERMS) => filtered(INPUT, [..conjuncts(FIRST), ..TERMS]);
    _ => filtered(PLAN, TERMS);
}

/// An inner join is a filter over all pairs of rows, so its terms and the filter's can be tested in
/// any order. This is what turns a cross join into an inner join.
rule push_filter_into_inner_join:
    filter(join(kind: inner | cross) as JOIN, PREDICATE)
    let [_, ..] as MOVED = [T for T in conjuncts(PREDICATE) where is_movable(T)]
    let FIXED = is_movable(PREDICATE) ? [] : without(conjuncts(PREDICATE), MOVED)
    => filtered_further(distribute(JOIN, MOVED), FIXED);

test push_filter_into_inner_join:
    filter(join(inner, t(), u(), integer(1)), and([link(), odd(col(2)), odd(col(12))]))
    => join(inner, filter(t(), odd(col(2))), filter(u(), odd(col(12))), link());
test push_filter_into_inner_join:
    filter(join(inner, t(), u(), link()), lt(col(1), dice())) unchanged;
test push_filter_into_inner_join:
    filter(join(cross, t(), u(), integer(1)), and([link(), risky(col(2))]))
    => filter(join(cross, t(), u(), link()), risky(col(2)));
test push_filter_into_inner_join:
    filter(join(inner, t(), u(), integer(1)), and([exists(filter(keyed(), link())), risky(col(2))]))
    unchanged;

/// These joins yield a left row, or not, whatever the other left rows are, and never change it.
rule push_filter_into_left_input:
    filter(join(left | semi | anti, LEFT, RIGHT, _) as JOIN, PREDICATE)
    let [_, ..] as MOVED = movable(PREDICATE, outputs(RIGHT))
    => with_rest(JOIN { left: filtered(LEFT, MOVED) }, PREDICATE, MOVED);

test push_filter_into_left_input:
    filter(join(left, t(), u(), link()), and([odd(col(2)), is_null(col(12))]))
    => filter(join(left, filter(t(), odd(col(2))), u(), link()), is_null(col(12)));
test push_filter_into_left_input: filter(join(full, t(), u(), link()), odd(col(2))) unchanged;
test push_filter_into_left_input:
    filter(join(left, t(), u(), link()), lt(col(2), dice())) unchanged;

// A term that reads the padded side must see the padding, even if it only tests or replaces NULL.
test push_filter_into_left_input: filter(join(left, t(), u(), link()), is_null(col(11))) unchanged;
test push_filter_into_left_input:
    filter(join(left, t(), u(), link()), gt(col(2), coalesce([col(12), integer(10)]))) unchanged;

/// A term sees the same values below a projection, once the definitions that it reads are put into
/// it. A term may repeat a few of them, but never a volatile call or a subquery.
rule push_filter_through_project:
    filter(project(INPUT, _, COMPUTED) as PROJECT, PREDICATE)
    let UNIQUE = ids([COLUMN for define(COLUMN, VALUE) in COMPUTED where !is_copyable(VALUE)])
    let COSTLY = costly(COMPUTED)
    let [_, ..] as MOVED = [T for T in movable(PREDICATE, UNIQUE)
                            where len(mentions([T], COSTLY)) <= 4]
    => with_rest(
        PROJECT { source: filtered(INPUT, all_inlined(MOVED, COMPUTED)) },
        PREDICATE,
        MOVED);

test push_filter_through_project:
    filter(project(t(), [], [define(col(5), negate(col(1)))]), odd(col(5)))
    => project(filter(t(), odd(negate(col(1)))), [], [define(col(5), negate(col(1)))]);
test push_filter_through_project:
    filter(project(t(), [], [define(col(5), dice())]), odd(col(5))) unchanged;
test push_filter_through_project:
    filter(
        project(t(), [], [define(col(5), negate(col(1)))]),
        known_call("f", [col(5), col(5), col(5), col(5), col(5)]))
    unchanged;
test push_filter_through_project:
    filter(project(t(), [], [define(col(5), exists(u()))]), col(5)) unchanged;

/// The terms that read only the columns SHARED, and so treat alike all rows that agree in them.
/// A correlated term stays above work that could otherwise be done once for all outer rows.
private fn uniform_terms(PREDICATE: expr, SHARED: int_set): [expr] =
    [TERM for TERM in conjuncts(PREDICATE)
     where reads_only(TERM, SHARED) && is_copyable(TERM) && treats_equals_alike(TERM)];

/// HAVING to WHERE: a term on the grouping columns passes or rejects whole groups.
rule push_filter_through_aggregate:
    filter(aggregate(INPUT, [_, ..] as GROUPING, _) as GROUPS, PREDICATE)
    let [_, ..] as MOVED = uniform_terms(PREDICATE, exact_ids(GROUPING))
    => with_rest(GROUPS { source: filtered(INPUT, MOVED) }, PREDICATE, MOVED);

test push_filter_through_aggregate:
    filter(aggregate(t(), [col(1)], [count_as(5)]), and([odd(col(1)), odd(col(5))]))
    => filter(aggregate(filter(t(), odd(col(1))), [col(1)], [count_as(5)]), odd(col(5)));
test push_filter_through_aggregate:
    filter(aggregate(words(), [word()], []), eq(word(), text("a"))) unchanged;
test push_filter_through_aggregate:
    filter(aggregate(t(), [col(1)], []), lt(col(1), dice())) unchanged;
test push_filter_through_aggregate:
    filter(
        aggregate(scan("t", [col(1, loose_integers)]), [col(1, loose_integers)], []),
        odd(col(1, loose_integers)))
    unchanged;
test push_filter_through_aggregate: filter(aggregate(u(), [col(11)], []), link()) unchanged;

// Without GROUP BY there is a row even for no input, which only a filter above can reject.
test push_filter_through_aggregate: filter(aggregate(t(), [], [count_as(5)]), integer(0)) unchanged;

/// A term on the partitioning columns passes or rejects whole partitions. Any other would change
/// the rows that the functions see.
rule push_filter_through_window:
    filter((window | top_per_partition) as WINDOW, PREDICATE)
    let [_, ..] as MOVED = uniform_terms(PREDICATE, exact_ids(WINDOW.partition))
    => with_rest(WINDOW { source: filtered(WINDOW.source, MOVED) }, PREDICATE, MOVED);

test push_filter_through_window:
    filter(window(t(), [col(1)], [], [numbering(5)]), odd(col(1)))
    => window(filter(t(), odd(col(1))), [col(1)], [], [numbering(5)]);
test push_filter_through_window:
    filter(window(t(), [col(1)], [], [numbering(5)]), odd(col(2))) unchanged;
test push_filter_through_window:
    filter(window(words(), [word()], [], [numbering(5)]), eq(word(), text("a"))) unchanged;

/// Whether a set operation yields a row depends only on the rows that equal it, and a term treats
/// those alike. UNION ALL compares nothing, so there any column will do.
rule push_filter_into_branches:
    filter(set_operation as SET, PREDICATE)
    let [_, ..] as MOVED = uniform_terms(
        PREDICATE,
        SET is union_all ? outputs(SET) : exact_ids(SET.columns))
    let BRANCHES = [branch(filtered(INPUT, all_inlined(MOVED, pair_up(SET.columns, FEED))), FEED)
                    for branch(INPUT, FEED) in SET.branches]
    => with_rest(SET { branches: BRANCHES }, PREDICATE, MOVED);

test push_filter_into_branches:
    filter(except([col(5)], t_and_u()), odd(col(5)))
    => except(
        [col(5)],
        [branch(filter(t(), odd(col(1))), [col(1)]), branch(filter(u(), odd(col(11))), [col(11)])]);
test push_filter_into_branches:
    filter(union([col(5, numbers)], t_and_u()), odd(col(5, numbers))) unchanged;
test push_filter_into_branches: filter(except([col(5)], t_and_u()), risky(col(5))) unchanged;
test push_filter_into_branches:
    filter(union_all([col(5)], t_and_u()), lt(col(5), dice())) unchanged;

/// Filtering keeps the order of the rows, and leaves fewer to sort.
rule push_filter_through_sort:
    filter(order_by(INPUT, ORDER), PREDICATE)
    where is_movable(PREDICATE)
    => order_by(filter(INPUT, PREDICATE), ORDER);

test push_filter_through_sort:
    filter(order_by(t(), [key(col(1))]), col(2)) => order_by(filter(t(), col(2)), [key(col(1))]);
test push_filter_through_sort: filter(order_by(t(), [key(col(1))]), dice()) unchanged;

// A filter above a limit sees only the rows that the limit kept.
test filters: filter(top_n(t(), [key(col(1))], 3), col(2)) unchanged;
test filters: filter(limit(t(), 3), col(2)) unchanged;

/// WITH yields the rows of its body.
rule push_filter_into_cte_body:
    filter(cte as WITH, PREDICATE) => WITH { body: filter(WITH.body, PREDICATE) };

test push_filter_into_cte_body:
    filter(cte(1, u(), t()), col(2)) => cte(1, u(), filter(t(), col(2)));
