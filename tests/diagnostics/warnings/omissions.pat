import "imported/plan.pat";

rule omits: join(kind: right, left: L, right: R) => join(left, R, L);
rule nulls: join(kind: full, left: L, right: R) => join(left, R, L, null);
rule defaults: sample(INPUT, RATE, _) as NODE where NODE.rate > 1.0 => sample(INPUT, RATE / 2.0);

/// Fails on most plans.
fn rows(PLAN: rel): int {
    values(N) => N;
    limit(_, N) => N;
    (filter | sample) as NODE => rows(NODE.source);
}

// Near misses.
rule keeps: join as NODE with kind == right => NODE { kind: left };
rule knows_it_is_missing: join(full, L, R, null) => join(inner, L, R);
rule decides: join(left, L, R, _) => join(inner, L, R, null);
rule moves_it: join(kind: inner) as NODE => join(left, filter(NODE.left, NODE.on), NODE.right);
rule asks_of_the_whole: sample(source: INPUT) matching is_small => sample(INPUT, 1.0);
rule other_kind: limit(INPUT, 1) => sample(INPUT, 0.5);

/// A case counts even if it covers only some nodes of its kind.
fn weight(E: expr): int {
    number(0) | truth(true) => 0;
    !(number | truth) => 1;
}

/// Fails on purpose.
allow(uncovered_kinds) fn value_of(E: expr): int { number(N) => N; }
