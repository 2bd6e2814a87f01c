// Column pruning. Each rule starts at an operator that decides for itself which columns it needs,
// and trims everything down to the next such operator. Run top-down, they visit each operator once.
import "aggregates.pat";
import "literal_rows.pat";

/// The definitions that are read, and the volatile ones, which are never dropped.
private fn needed(DEFINITIONS: [definition], NEEDED: int_set): [definition] =
    [D for D in DEFINITIONS where is_among(D.column, NEEDED) || !is_stable(D.value)];

/// A min or max chooses the row that bare columns come from, so with those it stays, read or not.
private fn needed_aggregates(AGGREGATES: [definition], NEEDED: int_set): [definition] {
    _ where needed(AGGREGATES, NEEDED) is [.., define(_, bare), ..]
        => needed(AGGREGATES, set_union(NEEDED, ids([C for define(C, extremum) in AGGREGATES])));
    _ => needed(AGGREGATES, NEEDED);
}

/// The same rows as PLAN, with the columns NEEDED and as few others as can be. Grouping columns and
/// those that a set operation compares decide which rows there are, so they all stay.
private fn pruned(PLAN: rel, NEEDED: int_set): rel {
    scan(_, COLUMNS, null) as SCAN => SCAN { columns: among(COLUMNS, NEEDED) };
    scan(_, COLUMNS, any as CONSTRAINT) as SCAN
        => SCAN {
            columns: [COLUMN for col(id: ID) as COLUMN in COLUMNS
                      where set_contains(NEEDED, ID) || tuple_has(CONSTRAINT, ID)],
        };
    filter(INPUT, PREDICATE) as FILTER
        => FILTER { source: pruned(INPUT, set_union(NEEDED, reads(PREDICATE))) };
    join(_, LEFT, RIGHT, ON) as JOIN
        let READ = set_union(NEEDED, reads(ON))
        => JOIN { left: pruned(LEFT, READ), right: pruned(RIGHT, READ) };
    project(_, KEPT, COMPUTED) as PROJECT
        => PROJECT { kept: among(KEPT, NEEDED), computed: needed(COMPUTED, NEEDED) };
    aggregate as GROUPS => GROUPS { aggregates: needed_aggregates(GROUPS.aggregates, NEEDED) };
    (limit | offset | slice) as NODE => NODE { source: pruned(NODE.source, NEEDED) };
    (order_by | top_n) as SORT
        => SORT { source: pruned(SORT.source, set_union(NEEDED, sorts_by(SORT.order))) };
    window(INPUT, PARTITION, ORDER, ALL) as WINDOW
        let FUNCTIONS = needed(ALL, NEEDED)
        let READ = set_union_all([NEEDED, ids(PARTITION), sorts_by(ORDER), reads_in(FUNCTIONS)])
        => WINDOW { source: pruned(INPUT, READ), functions: FUNCTIONS };
    top_per_partition(source: INPUT, partition: PARTITION, order: ORDER) as TOP
        => TOP { source: pruned(INPUT, set_union_all([NEEDED, ids(PARTITION), sorts_by(ORDER)])) };
    cte as WITH => WITH { body: pruned(WITH.body, NEEDED) };
    _ where set_subset(outputs(PLAN), NEEDED) => PLAN;
    values(COLUMNS, ROWS)
        where is_stable_plan(PLAN)
        let KEPT = among(COLUMNS, NEEDED)
        => values(KEPT, picked(ROWS, COLUMNS, KEPT));
    union_all(COLUMNS, BRANCHES)
        let POSITIONS = positions(COLUMNS, NEEDED)
        => union_all(
            at(COLUMNS, POSITIONS),
            [branch(INPUT, at(FEED, POSITIONS)) for branch(INPUT, FEED) in BRANCHES]);
    cte_scan(ID, COLUMNS, ORIGINS)
        let POSITIONS = positions(COLUMNS, NEEDED)
        => cte_scan(ID, at(COLUMNS, POSITIONS), at(ORIGINS, POSITIONS));
    _ => PLAN;
}

private fn positions(COLUMNS: [expr], NEEDED: int_set): [int] =
    [I for I in indices(COLUMNS) where is_among(COLUMNS[I], NEEDED)];

private fn at(COLUMNS: [expr], POSITIONS: [int]): [expr] = [COLUMNS[I] for I in POSITIONS];

ruleset pruning top_down;

/// These operators pass on no column that they do not name.
rule prune_columns:
    (query | project | aggregate) as CONSUMER
    => CONSUMER { source: pruned(CONSUMER.source, demands(CONSUMER)) };

test prune_columns:
    aggregate(limit(join(inner, t(), u(), link()), 5), [col(12)], [])
    => aggregate(limit(join(inner, scan("t", [col(1)]), u(), link()), 5), [col(12)], []);
test prune_columns:
    project(union_all([col(5), col(6)], [branch(t(), [col(1), col(2)])]), [col(6)], [])
    => project(union_all([col(6)], [branch(t(), [col(2)])]), [col(6)], []);
test prune_columns:
    project(window(t(), [col(1)], [], [numbering(5)]), [], [])
    => project(window(scan("t", [col(1)]), [col(1)], [], []), [], []);
test prune_columns:
    project(scan("t", [col(1), col(2)], tuple_domain("2: {7}")), [col(1)], []) unchanged;
test prune_columns: aggregate(project(t(), [], [define(col(5), dice())]), [], []) unchanged;
test prune_columns:
    project(
        aggregate(t(), [], [define(col(5), agg("max", [col(1)])), define(col(6), bare(col(2)))]),
        [col(6)],
        [])
    unchanged;

// An aggregate without GROUP BY is still one row when none of its results is read.
test prune_columns:
    project(aggregate(t(), [], [count_as(5)]), [], []) => project(aggregate(t(), [], []), [], []);

// Under DISTINCT, UNION and EXCEPT, an unread column still decides how many rows there are.
test prune_columns: project(aggregate(t(), [col(1), col(2)], []), [col(1)], []) unchanged;
test prune_columns:
    project(union([col(5), col(6)], [branch(t(), [col(1), col(2)])]), [col(5)], []) unchanged;
test prune_columns:
    project(except([col(5), col(6)], [branch(t(), [col(1), col(2)])]), [col(5)], []) unchanged;

/// A set operation reads only the columns that its branch lists.
rule prune_branch_columns:
    branch(INPUT, FEED) as BRANCH => BRANCH { source: pruned(INPUT, ids(FEED)) };

test prune_branch_columns: branch(t(), [col(2)]) => branch(scan("t", [col(2)]), [col(2)]);

/// The columns of its plan that a subquery reads.
private fn subquery_demands(SUBQUERY: expr): int_set {
    scalar(_, COLUMN) => reads(COLUMN);
    in_query(members: MEMBERS) => reads_of(MEMBERS);
    _ => no_columns();
}

/// A subquery reads only its value or its members, and EXISTS reads no column at all.
rule prune_subquery_columns:
    subquery as SUBQUERY => SUBQUERY { query: pruned(SUBQUERY.query, subquery_demands(SUBQUERY)) };

test prune_subquery_columns:
    exists(filter(u(), link())) => exists(filter(scan("u", [col(11)]), link()));
test prune_subquery_columns: scalar(u(), col(12)) => scalar(scan("u", [col(12)]), col(12));

/// The definition of a WITH is read only through its scans.
rule prune_cte_columns:
    cte(ID, DEFINITION, BODY, _) as WITH
    let READ = ids([..ORIGINS for cte_scan(ID, _, ORIGINS) in cte_scans(BODY)])
    => WITH { definition: pruned(DEFINITION, READ) };

test prune_cte_columns:
    cte(1, t(), cte_scan(1, [col(5)], [col(2)]))
    => cte(1, scan("t", [col(2)]), cte_scan(1, [col(5)], [col(2)]));
