// Joins that keys or cardinality make needless.
import "aggregates.pat";

/// The plan, less the left joins that add none of the columns NEEDED and repeat no row.
private fn without_idle_joins(PLAN: rel, NEEDED: int_set): rel {
    join(left, LEFT, RIGHT, ON)
        where !set_overlaps(NEEDED, outputs(RIGHT)) && matches_once(RIGHT, ON)
        where is_stable(ON) && is_stable_plan(RIGHT)
        => without_idle_joins(LEFT, NEEDED);
    join(_, LEFT, RIGHT, ON) as JOIN
        where pads(JOIN)
        let READ = set_union(NEEDED, reads(ON))
        => JOIN { left: without_idle_joins(LEFT, READ), right: without_idle_joins(RIGHT, READ) };
    filter(INPUT, PREDICATE) as FILTER
        => FILTER { source: without_idle_joins(INPUT, set_union(NEEDED, reads(PREDICATE))) };
    (order_by | top_n) as SORT
        => SORT {
            source: without_idle_joins(SORT.source, set_union(NEEDED, sorts_by(SORT.order)))
        };
    (limit | offset) as NODE => NODE { source: without_idle_joins(NODE.source, NEEDED) };
    _ => PLAN;
}

/// Whether `without_idle_joins` could find anything, which is quicker to tell than what is needed.
private fn may_have_idle_join(PLAN: rel): bool {
    row_selector as NODE => may_have_idle_join(NODE.source);
    join(kind: left) => true;
    join => pads(PLAN);
    _ => false;
}

ruleset join_removal;

/// A left join yields each left row at least once. If a key makes that exactly once, and nothing
/// reads the right side, the join changes nothing.
rule remove_idle_left_joins:
    (query | project | aggregate) as CONSUMER
    where may_have_idle_join(CONSUMER.source)
    => CONSUMER { source: without_idle_joins(CONSUMER.source, demands(CONSUMER)) };

test remove_idle_left_joins:
    project(join(left, t(), keyed(), eq(col(1), col(23))), [col(2)], [])
    => project(t(), [col(2)], []);
test remove_idle_left_joins:
    project(join(left, t(), keyed(), eq(col(1), col(23))), [col(22)], []) unchanged;
test remove_idle_left_joins:
    project(join(inner, t(), keyed(), eq(col(1), col(23))), [col(2)], []) unchanged;
test remove_idle_left_joins:
    project(join(left, t(), keyed(), and([eq(col(1), col(23)), dice()])), [col(2)], []) unchanged;
test remove_idle_left_joins:
    project(filter(join(left, t(), keyed(), eq(col(1), col(23))), is_null(col(22))), [col(2)], [])
    unchanged;

// Without an equality on its key, the unread side repeats left rows, distinct as those may be.
test remove_idle_left_joins:
    project(join(left, aggregate(t(), [col(1)], []), keyed(), gt(col(21), col(1))), [col(1)], [])
    unchanged;

/// An unread left join only repeats rows, which this aggregate does not notice.
rule remove_left_join_under_distinct:
    aggregate(join(left, LEFT, RIGHT, ON), _, _) matching ignores_repeats as GROUPS
    where !set_overlaps(demands(GROUPS), outputs(RIGHT)) && is_stable(ON) && is_stable_plan(RIGHT)
    => GROUPS { source: LEFT };

test remove_left_join_under_distinct:
    aggregate(join(left, t(), u(), link()), [col(2)], []) => aggregate(t(), [col(2)], []);
test remove_left_join_under_distinct:
    aggregate(join(left, t(), u(), link()), [col(2)], [count_as(5)]) unchanged;
test remove_left_join_under_distinct:
    aggregate(join(left, t(), u(), link()), [col(12)], []) unchanged;
test remove_left_join_under_distinct:
    aggregate(join(left, t(), u(), dice()), [col(2)], []) unchanged;
test remove_left_join_under_distinct:
    aggregate(join(left, t(), u(), link()), [], [define(col(5), agg("max", [dice()]))]) unchanged;

/// Every left row has a match.
rule remove_sure_semi_join:
    join(semi, LEFT, RIGHT, integer(1)) where has_rows(RIGHT) && is_stable_plan(RIGHT) => LEFT;

test remove_sure_semi_join: join(semi, t(), aggregate(u(), [], []), integer(1)) => t();
test remove_sure_semi_join: join(semi, t(), u(), integer(1)) unchanged;
test remove_sure_semi_join: join(semi, t(), values([col(5)], [[dice()]]), integer(1)) unchanged;

/// Whether two columns of scans of one table stand for the same column of it.
private fn is_twin(A: expr, B: expr): bool = column_position(id_of(A)) == column_position(id_of(B));

/// The table of which each row of the plan is one row. Two rows that agree in a key are one, so
/// joins of a table to itself on a key yield no others.
private memo fn sole_table(PLAN: rel): string? {
    scan(table: TABLE) | filter(scan(table: TABLE), _ matching is_movable) => TABLE;
    join(inner, LEFT, ((scan as SCAN) | filter(scan as SCAN, _)) as RIGHT, (eq | and) as ON)
        where sole_table(LEFT) == SCAN.table && sole_table(RIGHT) != null && is_movable(ON)
        let EQUATED = ids(
            [B for eq(col as A, col as B) in conjuncts(ON)
             where is_among(A, outputs(LEFT)) && is_among(B, outputs(RIGHT)) && is_twin(A, B)])
        where some([set_subset(set_of(KEY), EQUATED) for KEY in table_keys(SCAN)])
        => SCAN.table;
    _ => null;
}

private fn conditions_of(PLAN: rel): [expr] {
    join(_, LEFT, RIGHT, ON) => [..conditions_of(LEFT), ..conditions_of(RIGHT), ..conjuncts(ON)];
    filter(INPUT, PREDICATE) => [..conditions_of(INPUT), ..conjuncts(PREDICATE)];
    scan(_, COLUMNS, any as CONSTRAINT) => conjuncts(predicate_of(COLUMNS, CONSTRAINT));
    _ => [];
}

/// E, with each of the COPIES replaced by its twin among the ORIGINALS.
private fn on_originals(E: expr, COPIES: int_set, ORIGINALS: [expr]): expr =
    E replacing {
        col as B where is_among(B, COPIES) let [.., A, ..] = ORIGINALS where is_twin(A, B) => A;
    };

/// Top-down, so that a chain of joins goes in one step.
ruleset self_joins top_down;

/// Where all the scans yield the same row, one scan can test all their conditions. The equalities
/// stay among them, and still reject the rows whose key is NULL.
rule remove_self_join:
    join(inner, _, scan | filter, eq | and) as JOIN
    let any as TABLE = sole_table(JOIN)
    let ALL = columns_of(JOIN)
    let TWINS = group_by(ALL, [column_position(id_of(COLUMN)) for COLUMN in ALL])
    let ORIGINALS = [FIRST for [FIRST, ..] in TWINS]
    let ALIASES = [..[define(COPY, FIRST) for COPY in REST] for [FIRST, ..REST] in TWINS]
    let COPIES = ids(defined(ALIASES))
    => extended(
        filtered(
            scan(TABLE, ORIGINALS),
            [on_originals(TERM, COPIES, ORIGINALS) for TERM in conditions_of(JOIN)]),
        ALIASES);

test remove_self_join:
    join(
        inner,
        scan("keyed", [col(1)]),
        scan("keyed", [col(11), col(12)], tuple_domain("12: {(4, +inf)}")),
        link())
    => project(
        filter(
            scan("keyed", [col(1), col(12)]),
            and([gt(col(12), integer(4)), eq(col(1), col(1))])),
        [col(1), col(12)],
        [define(col(11), col(1))]);

test fn keyed_twice(ON: expr): rel =
    join(inner, scan("keyed", [col(1)]), scan("keyed", [col(11), col(13)]), ON);

test remove_self_join:
    join(inner, keyed_twice(link()), scan("keyed", [col(21)]), eq(col(21), col(11)))
    => project(
        filter(scan("keyed", [col(1), col(13)]), and([eq(col(1), col(1)), eq(col(1), col(1))])),
        [col(1), col(13)],
        [define(col(11), col(1)), define(col(21), col(1))]);
test remove_self_join:
    join(inner, keyed_twice(eq(col(1), col(13))), scan("keyed", [col(21)]), eq(col(21), col(11)))
    unchanged;
test remove_self_join: join(inner, scan("t", [col(1)]), scan("t", [col(11)]), link()) unchanged;
test remove_self_join:
    join(inner, scan("keyed", [col(1)]), scan("keyed", [col(13)]), eq(col(1), col(13))) unchanged;
test remove_self_join: join(inner, scan("keyed", [col(1)]), scan("u", [col(11)]), link()) unchanged;
test remove_self_join:
    join(inner, scan("keyed", [col(1)]), scan("keyed", [col(11)]), and([link(), dice()])) unchanged;
// A join whose other input is empty need not test this term at all.
test remove_self_join:
    join(inner, filter(keyed(), risky(col(22))), scan("keyed", [col(121)]), eq(col(21), col(121)))
    unchanged;
