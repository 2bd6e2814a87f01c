// A capture has the narrowest type that is proved.
import "imported/terms.pat";

fn one_kind(PLAN: rel): rel {
    limit with source matching project as CHILD => CHILD.source;
    _ => PLAN;
}
test one_kind: limit(project(scan("t"), []), 1) => scan("t");

// `count` and `source` lie at different places in the two kinds.
fn read_shared(PLAN: rel): int {
    (limit | offset) as CUT => CUT.count;
    _ => -1;
}
test read_shared: limit(scan("t"), 1) => 1;
test read_shared: offset(2, scan("t")) => 2;

rule change_shared: (limit | offset) as CUT => CUT { count: CUT.count + 1, source: values(0) };
test change_shared: limit(scan("t"), 1) => limit(values(0), 2);
test change_shared: offset(2, scan("t")) => offset(3, values(0));

fn shared_property(PLAN: rel): bool = PLAN is ((limit | offset) with count > 1);
test shared_property: offset(2, scan("t")) => true;
test shared_property: limit(scan("t"), 1) => false;

fn joined(PLAN: rel): int {
    filter(limit as CUT, _) | project(offset as CUT, _) => CUT.count;
    _ => -1;
}
test joined: filter(limit(scan("t"), 1), truth(true)) => 1;
test joined: project(offset(2, scan("t")), []) => 2;

pattern cut = limit | offset;
fn by_named_pattern(PLAN: rel): int {
    cut as CUT => CUT.count;
    _ => -1;
}
test by_named_pattern: offset(2, scan("t")) => 2;

fn by_constructor(N: int): int {
    _ let NODE = N > 0 ? limit(scan("t"), N) : offset(0, scan("t")) => NODE.count;
}
test by_constructor: 4 => 4;
test by_constructor: -4 => 0;

fn by_update(PLAN: rel): int {
    limit as L => L { source: values(1) } { count: 9 }.count;
    _ => -1;
}
test by_update: limit(scan("t"), 1) => 9;

fn by_elements(PLAN: rel): [int] = [CUT.count for CUT in [C for cut as C inside PLAN]];
test by_elements: union([limit(scan("t"), 1), offset(2, scan("t"))]) => [1, 2];

fn by_case(PLAN: rel): int {
    cut => PLAN.count;
    _ => -1;
}
test by_case: offset(2, scan("t")) => 2;

fn by_is(PLAN: rel): [int] =
    [
        PLAN is cut ? PLAN.count : -1,
        PLAN is values && PLAN.rows > 0 ? 1 : 0,
        !(PLAN is values) || PLAN.rows > 0 ? 1 : 0,
    ];
test by_is: limit(scan("t"), 5) => [5, 0, 1];
test by_is: values(0) => [-1, 0, 0];
test by_is: values(1) => [-1, 1, 1];

rule by_where: filter(INPUT, _) where INPUT is cut => INPUT.source;
test by_where: filter(offset(1, scan("t")), truth(true)) => scan("t");

rule by_let: project(INPUT, _) let limit(count: 0) = INPUT => INPUT { count: 1 };
test by_let: project(limit(scan("t"), 0), []) => limit(scan("t"), 1);

fn by_negation(PLAN: rel): rel {
    !(scan | values | join | union) as NODE => NODE.source;
    _ => PLAN;
}
test by_negation: offset(1, scan("t")) => scan("t");
test by_negation: values(1) unchanged;

fn in_an_optional(PLAN: rel): expr {
    join(on: (lt | ge) as C) => C.right;
    _ => truth(false);
}
test in_an_optional: join(inner, values(0), values(0), ge(number(1), number(2))) => number(2);
test in_an_optional: join(inner, values(0), values(0)) => truth(false);

// A tree of one kind is a record.
tree point {
    point(x: int, y: int = 7);
}
fn moved(P: point): point = P { x: P.x + P.y };
test moved: point(1) => point(y: 7, x: 8);

// A member is found by the type that is expected of it.
enum hand { right, left }
fn hand_of(KIND: join_kind): hand? {
    left => left;
    right => right;
    _ => null;
}
test hand_of: left => left;
test hand_of: right => right;
test hand_of: inner => null;

fn by_other_operand(H: hand): [bool] = [left == H, H == left, contains([right], H), [left] == [H]];
test by_other_operand: left => [true, true, false, true];
test by_other_operand: right => [false, false, true, false];

// A wider test takes nothing away from what is known.
fn stays_narrow(PLAN: rel): int {
    join(left: (filter | limit) as A, right: (limit | offset) as A with count matching N) => N;
    values as V where V is (values | scan) && V is !cut => V.rows;
    _ => -1;
}
test stays_narrow: join(inner, limit(scan("t"), 2), limit(scan("t"), 2)) => 2;
test stays_narrow: values(3) => 3;
