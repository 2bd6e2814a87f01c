// Which values a plan's columns can have, and how to narrow them at the scans that they come from.
import "cardinality.pat";
import "predicates.pat";

fn checks(SCAN: rel): [expr] = table_checks(SCAN);

/// What a table's CHECK constraints allow. A CHECK passes a row unless it is false for it.
private fn checked_domains(CHECKS: [expr]): tuple_domain {
    [] => tuple_all();
    _
        => tuple_intersect_all(
            [tuple_of(set_members(reads(CHECK))[0], tightened(domain_complement(FAILING), CHECK))
             for CHECK in CHECKS
             where len(reads(CHECK)) == 1
             let any as FAILING = values_where(CHECK, false)]);
}

/// Domains that hold every row of a plan.
memo fn domains(PLAN: rel): tuple_domain {
    scan(constraint: null) => checked_domains(checks(PLAN));
    scan(constraint: any as CONSTRAINT)
        => tuple_intersect(CONSTRAINT, checked_domains(checks(PLAN)));
    filter(INPUT, CONDITION) | join(semi, INPUT, _, CONDITION)
        => narrowed(domains(INPUT), CONDITION, INPUT);
    row_selector as NODE => domains(NODE.source);
    join(inner | cross, LEFT, RIGHT, ON)
        => narrowed(tuple_intersect(domains(LEFT), domains(RIGHT)), ON, PLAN);
    join(left | anti, INPUT, _, _) | cte(body: INPUT) => domains(INPUT);
    aggregate(_, [], NEW) => defined_domains(NEW, PLAN);
    project(INPUT, _, NEW) | aggregate(INPUT, _, NEW) | window(INPUT, _, _, NEW)
        => tuple_intersect(tuple_keep(domains(INPUT), outputs(PLAN)), defined_domains(NEW, INPUT));
    top_per_partition(source: INPUT, column: RANK, count: COUNT)
        => tuple_intersect(domains(INPUT), bounds(between(RANK, integer(1), integer(COUNT))));
    (union_all | union) as SET
        => tuple_column_wise_union(
            [translated(domains(INPUT), FEED, SET.columns)
             for branch(INPUT, FEED) in SET.branches]);
    _ => tuple_all();
}

private fn narrowed(KNOWN: tuple_domain, CONDITION: expr, PLAN: rel): tuple_domain =
    let BOUNDS = bounds(CONDITION)
    in tuple_is_all(BOUNDS) ? KNOWN : tuple_intersect(KNOWN, tuple_keep(BOUNDS, outputs(PLAN)));

private fn defined_domains(NEW: [definition], INPUT: rel): tuple_domain =
    tuple_intersect_all([defined_domain(VALUE, COLUMN, INPUT) for define(COLUMN, VALUE) in NEW]);

private fn defined_domain(VALUE: expr, COLUMN: expr, INPUT: rel): tuple_domain {
    literal => bounds(eq(COLUMN, VALUE));
    col => translated(domains(INPUT), [VALUE], [COLUMN]);
    agg(function: "count") => bounds(ge(COLUMN, integer(0)));
    ranking_call let any as ROWS = max_rows(INPUT)
        => bounds(between(COLUMN, integer(1), integer(ROWS)));
    ranking_call => bounds(ge(COLUMN, integer(1)));
    _ => tuple_all();
}

private pattern ranking_call = over(function: "row_number" | "rank" | "dense_rank");

/// The domains of the columns FROM, as those of the columns TO at the same positions.
private fn translated(DOMAINS: tuple_domain, FROM: [expr], TO: [expr]): tuple_domain {
    _ where tuple_is_all(DOMAINS) => DOMAINS;
    _ let ALIKE = [I for I in indices(FROM) where share_domains(FROM[I], TO[I])]
        => tuple_rename(DOMAINS, [id_of(FROM[I]) for I in ALIKE], [id_of(TO[I]) for I in ALIKE]);
}

fn share_domains(A: expr, B: expr): bool = loosened(type_of(A)) == loosened(type_of(B));

test domains:
    filter(digits(), gt(col(31), integer(6))) => tuple_domain("31: {[7, 9]}; 32: {NULL, [0, 9]}");
test domains: join(left, t(), filter(u(), eq(col(11), integer(1))), link()) => tuple_domain("all");
test domains:
    aggregate(filter(t(), and([lt(col(1), integer(0)), gt(col(1), integer(0))])), [], [count_as(5)])
    => tuple_domain("5: {[0, +inf)}");

/// Whether the column ID has a value within ALLOWED in every row of the plan.
fn guarantees(PLAN: rel, ID: int, ALLOWED: domain): bool {
    _ let KNOWN = tuple_get(domains(PLAN), ID)
        => domain_contains(ALLOWED, KNOWN)
            || domain_allows_null(KNOWN)
                && domain_contains(domain_with_null(ALLOWED, true), KNOWN)
                && set_contains(not_null(PLAN), ID);
    _
        => domain_is_all(ALLOWED)
            || domain_is_all(domain_with_null(ALLOWED, true)) && set_contains(not_null(PLAN), ID);
}

/// The columns that have the same value, or NULL, in every row of the plan.
fn constant_columns(PLAN: rel): int_set = set_of(tuple_keys(tuple_fixed(domains(PLAN))));

/// The literal that a column is in every row of the plan.
fn constant_value(COLUMN: expr, PLAN: rel): expr? {
    col(id: ID) matching is_exact
        let KNOWN = tuple_get(domains(PLAN), ID)
        where domain_is_single_value(KNOWN)
        where is_integer(COLUMN) || low_bound(KNOWN) != integer(-9223372036854775808)
        => low_bound(KNOWN);
    _ => null;
}

/// The plan, less those rows outside WANTED that its scans can leave out. Constraints only ever
/// shrink, and only by what is not known already, so rules that are built on this come to an end.
fn constrained(PLAN: rel, WANTED: tuple_domain): rel {
    _ where tuple_is_all(WANTED) => PLAN;
    scan as SCAN where tuple_is_none(WANTED) => SCAN { constraint: WANTED };
    scan as SCAN
        let [_, ..] as NEWS = [ID for ID in tuple_keys(WANTED)
                               where !guarantees(SCAN, ID, tuple_get(WANTED, ID))]
        let BEFORE = SCAN.constraint == null ? tuple_all() : SCAN.constraint
        => SCAN { constraint: tuple_intersect(BEFORE, tuple_keep(WANTED, set_of(NEWS))) };
    (filter | project | order_by) as NODE => NODE { source: constrained_part(NODE.source, WANTED) };
    aggregate(INPUT, [_, ..] as GROUPING, _) as GROUPS
        => GROUPS { source: constrained(INPUT, tuple_keep(WANTED, exact_ids(GROUPING))) };
    join(inner | cross, LEFT, RIGHT, _) as JOIN
        => JOIN { left: constrained_part(LEFT, WANTED), right: constrained_part(RIGHT, WANTED) };
    join(left | semi | anti, LEFT, _, _) as JOIN => JOIN { left: constrained_part(LEFT, WANTED) };
    union_all(COLUMNS, BRANCHES)
        => union_all(
            COLUMNS,
            [branch(constrained(INPUT, translated(WANTED, COLUMNS, FEED)), FEED)
             for branch(INPUT, FEED) in BRANCHES]);
    _ => PLAN;
}

fn constrained_part(INPUT: rel, WANTED: tuple_domain): rel =
    tuple_is_all(WANTED) ? INPUT : constrained(INPUT, tuple_keep(WANTED, outputs(INPUT)));
