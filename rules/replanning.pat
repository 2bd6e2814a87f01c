// For a host that prints the plan as SQL, and so hands it to another planner. That planner chooses
// its own join order, tests each term as early as it can, and flattens or stores subqueries as it
// likes. None of this is needed by a host that runs the plan as it stands.
import "optimizer.pat";

/// The rules that can lead a planner to another join order. The host disables them for a plan that
/// `depends_on_join_order`.
ruleset reordering =
    outer_joins, self_joins, semi_join_to_inner, left_join_with_sure_match_to_inner, term_inference,
    domain_inference, scalar_in_filter_to_left_join;

/// Whether another join order could read further into an endless table, or undo an order that was
/// asked for.
fn depends_on_join_order(PLAN: rel): bool {
    filter | join | cte => is_delicate(PLAN);
    (query | project | aggregate | order_by | limit) as NODE
        where [S for subquery as S inside NODE] is []
        => depends_on_join_order(NODE.source);
    _ => some([is_delicate(PART) for (filter | join | cte) as PART inside PLAN]);
}

private fn is_delicate(PART: rel): bool =
    !([NODE for (endless | table_call | hinted_scan) as NODE inside PART] is [])
    || has_cross_join(PART)
    || has_sort(PART) && !([NODE for reads_sorted as NODE inside PART] is []);

/// A search would do, but most plans are a tree of joins, which is quicker to follow.
private fn has_cross_join(PLAN: rel): bool {
    join(kind: cross) => true;
    scan => false;
    join(_, LEFT, RIGHT, ON)
        where [S for subquery as S inside ON] is []
        => has_cross_join(RIGHT) || has_cross_join(LEFT);
    filter(INPUT, PREDICATE)
        where [S for subquery as S inside PREDICATE] is []
        => has_cross_join(INPUT);
    _ => !([JOIN for join(kind: cross) as JOIN inside PLAN] is []);
}

private pattern sorted = _ matching is_ordered;

private pattern reads_sorted = join(left: sorted) | join(right: sorted) | cte(definition: sorted);

test depends_on_join_order: join(left, t(), u(), link()) => false;
test depends_on_join_order: join(left, counter(), u(), link()) => true;
test depends_on_join_order: join(left, sorted_t(), u(), link()) => true;
test depends_on_join_order:
    limit(filter(join(inner, keyed(), join(cross, t(), u(), link()), link()), link()), 1) => true;
test depends_on_join_order: filter(keyed(), exists(join(cross, t(), u(), link()))) => true;
test depends_on_join_order: filter(keyed(), exists(join(inner, t(), u(), link()))) => false;
test depends_on_join_order:
    project(keyed(), [], [define(col(9), exists(join(cross, t(), u(), link())))]) => true;

/// Whether the planner's choices decide if the query succeeds, or what it yields. Any change to the
/// text can change those choices, so the host must hand the query on as it was written.
fn depends_on_planner(PLAN: rel): bool =
    may_spare_rows(PLAN)
    || may_spare_table_call(PLAN)
    || shares_recursion(PLAN)
    || shows_loop_order(PLAN)
    || shows_flattening(PLAN);

private pattern raising = raising_call | unknown_aggregate;

private fn raises(PLAN: rel): bool = !([CALL for raising as CALL inside PLAN] is []);

private fn subquery_raises(VALUES: [definition]): bool =
    some([raises(SUBQUERY.query) for subquery as SUBQUERY inside VALUES]);

/// Whether the plan decides which rows a call that may raise an error sees. An index, a join order
/// or a flattened subquery can spare it the bad row. Only the outermost select list and its
/// aggregates see the same rows under every plan, and only without LIMIT or HAVING.
private fn may_spare_rows(PLAN: rel): bool {
    _ where !raises(PLAN) => false;
    (query | order_by | aggregate(aggregates: [])) as NODE => may_spare_rows(NODE.source);
    cte(_, DEFINITION, BODY, _) => raises(DEFINITION) || may_spare_rows(BODY);
    union_all(_, BRANCHES) => some([may_spare_rows(BRANCH.source) for BRANCH in BRANCHES]);
    project(aggregate(INPUT, _, AGGREGATES), _, COMPUTED)
        => raises(INPUT) || subquery_raises([..AGGREGATES, ..COMPUTED]);
    project(INPUT, _, COMPUTED) => raises(INPUT) || subquery_raises(COMPUTED);
    _ => true;
}

test depends_on_planner: selecting(join(inner, t(), u(), link()), risky(col(2))) => false;
test depends_on_planner: limit(selecting(t(), risky(col(2))), 1) => true;
test depends_on_planner: selecting(selecting(t(), risky(col(2))), col(9)) => true;
test depends_on_planner: selecting(t(), exists(filter(u(), risky(col(12))))) => true;
test depends_on_planner: filter(t(), and([odd(col(1)), risky(col(2))])) => true;

private pattern row_limit = limit | offset | top_n | slice;

/// A table-valued function may raise an error too. Beside one table it sees the rows that pass that
/// table's terms, under every plan.
private fn may_spare_table_call(PLAN: rel): bool =
    !([CALL for table_call(arguments: [.., !literal, ..]) as CALL inside PLAN] is [])
    && !([NODE for (join | row_limit) as NODE inside PLAN] is []);

test fn items_of(INPUT: rel): rel = table_call(INPUT, "items", [col(2)], [col(5)]);

test depends_on_planner: items_of(filter(t(), odd(col(1)))) => false;
test depends_on_planner: join(inner, items_of(t()), u(), link()) => true;

/// A planner may store a recursive table whole once it is read twice, and may count each use of a
/// common table that holds it as a read.
private fn shares_recursion(PLAN: rel): bool =
    has_recursion(PLAN)
    && !([WITH for cte(definition: !recursive matching has_recursion) as WITH inside PLAN] is []);

private fn has_recursion(PLAN: rel): bool = !([LOOP for recursive as LOOP inside PLAN] is []);

test depends_on_planner: cte(7, limit(counter(), 5), t()) => true;
test depends_on_planner: cte(7, counter(), t()) => false;

/// Whether a value hangs on an order that only the planner gives: the rows that a limit keeps, say,
/// or the text of a group_concat.
private fn shows_loop_order(PLAN: rel): bool =
    reads_loop_order(PLAN) && !([NODE for source_of_order as NODE inside PLAN] is []);

private pattern source_of_order =
    order_by
    | aggregate(keys: [_, ..])
    | union
    | intersect
    | except
    | join(kind: right | full | cross);

private fn reads_loop_order(PLAN: rel): bool =
    !([NODE for order_reader as NODE inside PLAN] is [])
    || !([FIRST for scalar(query: in_loop_order) as FIRST inside PLAN] is []);

private pattern order_reader =
    (limit | offset | slice) with source matching in_loop_order
    | window(in_loop_order, _, [], [.., define(_, !order_free_window), ..])
    | aggregate(aggregates: !(_ matching ignore_order), source: in_loop_order)
    | aggregate(aggregates: [.., define(_, picks_among_equals), ..], source: in_loop_order);

private pattern picks_among_equals = keeps_first_of_equals with arguments matching [many_formed];

/// Arithmetic is left out: it seldom gives one number in two forms, and most reports have some.
private pattern many_formed = collate | case | switch | coalesce | _ with type_of == anything;

private pattern order_free_window =
    over(function: "count" | "sum" | "total" | "avg" | "min" | "max", frame: null);

private pattern in_loop_order = _ matching is_in_loop_order;

/// A planner sorts groups and sets as it sees fit, may drop a sort below a join or a union, has its
/// own time for the unmatched rows of a right or full join, and picks the indexes that order the
/// loops of a cross join. A common table may hold any of these.
private fn is_in_loop_order(PLAN: rel): bool {
    project(aggregate(keys: [_, ..]) | filter(aggregate(keys: [_, ..]), _), _, _) => true;
    union | intersect | except | join(kind: right | full | cross) | cte_scan => true;
    join(_, LEFT, RIGHT, _) => has_sort(PLAN) || is_in_loop_order(LEFT) || is_in_loop_order(RIGHT);
    (filter | project | limit | offset | slice | window | table_call) as NODE
        => is_in_loop_order(NODE.source);
    aggregate(INPUT, [_, ..], _) | cte(body: INPUT) => is_in_loop_order(INPUT);
    union_all(_, BRANCHES) => BRANCHES is [.., branch(sorted | in_loop_order, _), ..];
    _ => false;
}

test depends_on_planner: limit(project(aggregate(t(), [col(1)], []), [col(1)], []), 3) => true;
test depends_on_planner: limit(join(left, sorted_t(), u(), link()), 3) => true;
test depends_on_planner: cte(7, t(), limit(cte_scan(7, [col(5)], [col(1)]), 3)) => false;
test depends_on_planner: cte(7, sorted_t(), limit(cte_scan(7, [col(5)], [col(1)]), 3)) => true;
test depends_on_planner: limit(join(right, t(), u(), link()), 3) => true;
test depends_on_planner: limit(order_by(join(right, t(), u(), link()), [key(col(1))]), 3) => false;
test depends_on_planner: aggregate(join(left, sorted_t(), u(), link()), [], [count_as(5)]) => false;

/// Over no rows a bare column is NULL. But if a planner flattens the subquery that computes it, it
/// is computed from NULLs instead.
private fn shows_flattening(PLAN: rel): bool =
    !([GROUPS for computes_bare_column as GROUPS inside PLAN] is []);

private pattern computes_bare_column =
    aggregate(INPUT, [], [.., define(_, bare(COLUMN)), ..]) where !is_stored(INPUT, COLUMN);

/// Whether the column comes straight from a table.
private fn is_stored(PLAN: rel, COLUMN: expr): bool {
    scan | hinted_scan => true;
    row_selector as NODE => is_stored(NODE.source, COLUMN);
    project(INPUT, _, [.., define(COLUMN, col as ORIGINAL), ..]) => is_stored(INPUT, ORIGINAL);
    project(INPUT, _, _) => is_among(COLUMN, outputs(INPUT)) && is_stored(INPUT, COLUMN);
    join(_, LEFT, RIGHT, _) => is_stored(is_among(COLUMN, outputs(LEFT)) ? LEFT : RIGHT, COLUMN);
    _ => false;
}

test fn any_of(INPUT: rel, COLUMN: expr): rel =
    aggregate(INPUT, [], [define(col(8), bare(COLUMN))]);

test depends_on_planner: any_of(join(inner, t(), u(), link()), col(12)) => false;
test depends_on_planner: any_of(selecting(t(), col(2)), col(9)) => false;
test depends_on_planner: any_of(selecting(t(), integer(1)), col(9)) => true;
test depends_on_planner: any_of(aggregate(t(), [col(1), col(2)], []), col(2)) => true;

/// The scan of a filter, without the domains that only repeat what the filter's ORs imply and that
/// no index serves. A planner would count those twice, and take the table for smaller than it is.
fn without_implied_domains(SCAN: rel, PREDICATE: expr): rel {
    scan(constraint: any as CONSTRAINT) as CONSTRAINED
        let IMPLIED = bounds(PREDICATE)
        let [_, ..] as IDLE = [ID for ID in tuple_keys(IMPLIED)
                               where tuple_get(CONSTRAINT, ID) == tuple_get(IMPLIED, ID)
                                   && !can_look_up(SCAN { constraint: null }, set_of([ID]))]
        => CONSTRAINED { constraint: tuple_drop(CONSTRAINT, set_of(IDLE)) };
    _ => SCAN;
}
