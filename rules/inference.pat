// Inference over equalities: what is known of a column is true of the columns that it equals.
import "costs.pat";
import "filters.pat";
import "logic.pat";

/// The domains that the equalities in CONDITION give columns of TO from those of FROM, where they
/// are news.
private fn carried(FROM: rel, TO: rel, CONDITION: expr): tuple_domain {
    _ let KNOWN = domains(FROM)
        where !tuple_is_all(KNOWN)
        let TARGETS = outputs(TO)
        => tuple_intersect_all(
            [tuple_of(TARGET, ALLOWED)
             for eq(col(id: SOURCE) as A, col(id: TARGET) as B) in conjuncts(CONDITION)
             where set_contains(TARGETS, TARGET) && tuple_has(KNOWN, SOURCE) && share_domains(A, B)
             let ALLOWED = domain_with_null(tuple_get(KNOWN, SOURCE), false)
             where !guarantees(TO, TARGET, ALLOWED)]);
    _ => tuple_all();
}

ruleset domain_inference;

/// A right row outside the domain of the left column that it must equal matches nothing, and these
/// joins have no use for a right row that matches nothing.
rule carry_domains_right:
    join(inner | left | semi | anti, LEFT, RIGHT, (eq | and) as ON) as JOIN
    => JOIN { right: constrained(RIGHT, carried(LEFT, RIGHT, ON)) };

test carry_domains_right:
    join(left, t_where(tuple_domain("1: {NULL, 7}")), u(), link())
    => join(left, t_where(tuple_domain("1: {NULL, 7}")), u_where(tuple_domain("11: {7}")), link());
test carry_domains_right: join(full, t_where(tuple_domain("1: {7}")), u(), link()) unchanged;
test carry_domains_right:
    join(inner, t_where(tuple_domain("1: {7}")), u(), lt(col(1), col(11))) unchanged;
test carry_domains_right:
    join(inner, t_where(tuple_domain("1: {7}")), limit(u(), 3), link()) unchanged;
test carry_domains_right:
    join(
        inner,
        t_where(tuple_domain("1: {7}")),
        scan("u", [col(11, texts)]),
        eq(col(1), col(11, texts)))
    unchanged;

/// The mirror image, for the joins that have no use for a left row that matches nothing.
rule carry_domains_left:
    join(inner | semi, LEFT, RIGHT, (eq | and) as ON) as JOIN
    => JOIN { left: constrained(LEFT, carried(RIGHT, LEFT, ON)) };

test carry_domains_left:
    join(semi, t(), u_where(tuple_domain("11: {7}")), link())
    => join(semi, t_where(tuple_domain("1: {7}")), u_where(tuple_domain("11: {7}")), link());
test carry_domains_left: join(left, t(), u_where(tuple_domain("11: {7}")), link()) unchanged;
test carry_domains_left: join(anti, t(), u_where(tuple_domain("11: {7}")), link()) unchanged;

/// A filter rejects the rows in which a column lies outside the domain of one that it must equal.
rule carry_domains_within_filter:
    filter(INPUT, PREDICATE) as FILTER
    where conjuncts(PREDICATE) is [.., eq(col, col), ..]
    => FILTER { source: constrained(INPUT, carried(INPUT, INPUT, PREDICATE)) };

test carry_domains_within_filter:
    filter(t_where(tuple_domain("1: {3, 7}")), eq(col(2), col(1)))
    => filter(t_where(tuple_domain("1: {3, 7}; 2: {3, 7}")), eq(col(2), col(1)));
test carry_domains_within_filter:
    filter(t_where(tuple_domain("1: {3, 7}")), or([eq(col(2), col(1)), col(2)])) unchanged;

/// Whether indexes let the engine run each alternative of an OR as lookups from either input. It
/// plans that well as it stands, and can be misled by terms drawn out of it.
private fn is_indexed_both_ways(LEFT: rel, RIGHT: rel, ANY: expr): bool {
    _ let [_, ..] as SHARED = common_factors(ANY)
        => is_indexed_for(LEFT, and(SHARED)) && is_indexed_for(RIGHT, and(SHARED));
    _ => false;
}

/// AND distributes over OR. An equality that all alternatives share makes this an equi-join.
rule factor_join_condition:
    join(_, LEFT, RIGHT, (and | or) as ON) as JOIN
    let [..BEFORE, or as ANY, ..AFTER] = conjuncts(ON)
    let [_, ..] as FACTORS = common_factors(ANY)
    where !is_indexed_both_ways(LEFT, RIGHT, ANY)
    => JOIN { on: conjunction([..BEFORE, factored(ANY, FACTORS), ..AFTER]) };

test factor_join_condition:
    join(inner, t(), u(), or([and([link(), col(2)]), and([link(), col(12)])]))
    => join(inner, t(), u(), and([link(), or([and([col(2)]), and([col(12)])])]));
test factor_join_condition:
    join(
        inner,
        scan("keyed", [col(1), col(2)]),
        scan("keyed", [col(11), col(12)]),
        or([and([link(), col(2)]), and([link(), col(12)])]))
    unchanged;

/// A row outside the bounds of an OR satisfies none of its alternatives. The OR itself stays.
rule constrain_inputs_by_alternatives:
    join(inner, LEFT, RIGHT, (and | or) as ON) as JOIN
    let [_, ..] as BOUNDS = [bounds(ANY)
                             for or as ANY in conjuncts(ON)
                             where !tuple_is_all(bounds(ANY))
                                 && !is_indexed_both_ways(LEFT, RIGHT, ANY)]
    => constrained_part(JOIN, tuple_intersect_all(BOUNDS));

test constrain_inputs_by_alternatives:
    join(inner, t(), u(), either_pair())
    => join(
        inner,
        t_where(tuple_domain("1: {1, 3}")),
        u_where(tuple_domain("11: {2, 4}")),
        either_pair());
test constrain_inputs_by_alternatives: join(left, t(), u(), either_pair()) unchanged;
test constrain_inputs_by_alternatives:
    join(
        inner,
        scan("keyed", [col(1), col(2)]),
        scan("keyed", [col(11)]),
        or([and([link(), eq(col(2), integer(1))]), and([link(), eq(col(2), integer(2))])]))
    unchanged;

test fn either_pair(): expr =
    or([
        and([eq(col(1), integer(1)), eq(col(11), integer(2))]),
        and([eq(col(1), integer(3)), eq(col(11), integer(4))]),
    ]);

/// Copies of the TERMS that read one column, for a column of TARGET that the CONDITIONS make the
/// very same value. Domains are left to the rules above.
private fn analogues(TERMS: [expr], CONDITIONS: [expr], TARGET: int_set): [expr] =
    let EQUALITIES = [E for eq(col, col) as E in CONDITIONS]
    in [inlined(TERM, [define(A, B)])
        for !eq(col, col) as TERM in TERMS
        where as_restriction(TERM) == null && is_copyable(TERM)
        let READ = reads(TERM)
        where len(READ) == 1
        let [.., eq(col(id: ID) as A, col as B), ..] = EQUALITIES
        where set_contains(READ, ID)
            && is_among(B, TARGET)
            && share_domains(A, B)
            && is_exact(A)
            && is_exact(B)
        where treats_equals_alike(TERM) && treats_equals_alike(inlined(TERM, [define(A, B)]))];

ruleset term_inference;

/// Equal values of one exact type are the same value, so a term on one holds of the other. The
/// terms move down in the same step, so that none is copied twice.
rule copy_terms_across_inner_join:
    filter(join(inner, _, _, ON) as JOIN, PREDICATE matching is_movable)
    let TERMS = conjuncts(PREDICATE)
    let [_, ..] as COPIES = analogues(TERMS, [..TERMS, ..conjuncts(ON)], outputs(JOIN))
    => distribute(JOIN, [..TERMS, ..COPIES]);

test copy_terms_across_inner_join:
    filter(join(inner, t(), u(), link()), odd(col(11)))
    => join(inner, filter(t(), odd(col(1))), filter(u(), odd(col(11))), link());
test copy_terms_across_inner_join:
    filter(join(inner, t(), u(), eq(col(1), col(11, reals))), odd(col(1))) unchanged;
test copy_terms_across_inner_join:
    filter(join(inner, t(), u(), eq(col(1, numbers), col(11, numbers))), odd(col(1, numbers)))
    unchanged;
test copy_terms_across_inner_join:
    filter(join(inner, t(), u(), link()), lt(col(1), dice())) unchanged;

/// A left row that passes the filter can match only right rows that pass its copy.
rule copy_terms_into_right_input:
    filter(join(left | semi | anti, LEFT, RIGHT, ON) as JOIN, PREDICATE)
    let MOVED = movable(PREDICATE, outputs(RIGHT))
    let [_, ..] as COPIES = analogues(MOVED, conjuncts(ON), outputs(RIGHT))
    => with_rest(
        JOIN { left: filtered(LEFT, MOVED), right: filtered(RIGHT, COPIES) },
        PREDICATE,
        MOVED);

test copy_terms_into_right_input:
    filter(join(left, t(), u(), link()), odd(col(1)))
    => join(left, filter(t(), odd(col(1))), filter(u(), odd(col(11))), link());
test copy_terms_into_right_input:
    filter(join(left, t(), u(), link()), is_null(negate(col(11)))) unchanged;
