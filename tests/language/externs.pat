// Extern functions and types, and the order in which impure calls run. Each test has a new host.
import "imported/terms.pat";
include "externs_host.h";

extern type span = "host_span" equal "host_span_equal($, $other)" hash "host_span_hash($)";
extern type handle = "unsigned";

/// Fails for a table that the host's catalog lacks.
extern fn table_rows(TABLE: string): int;
extern fn first_even(L: [int]): int?;
extern fn negated(E: expr): expr;
extern fn make_span(LOW: int, HIGH: int): span;
extern fn width(S: span): int;
extern fn open_handle(N: int): handle;

/// 1, then 2, and so on.
extern impure fn next(): int;

rule count_rows: scan(T) => values(table_rows(T));
test count_rows: scan("orders") => values(1500);
test count_rows: scan("nowhere") unchanged;

test first_even: [1, 4, 6] => 4;
test first_even: [1] => null;
test negated: column("a") => not(column("a"));

tree held {
    held(range: span, owner: handle, spare: span?);
}

fn widths(N: int): [int] =
    [width(S) for S in unique([make_span(0, N), make_span(N, 0), make_span(1, 9)])];
test widths: 3 => [3, 8];

fn same_holder(N: int): [bool] =
    [
        held(make_span(0, N), open_handle(N)) == held(make_span(N, 0), open_handle(N)),
        held(make_span(0, N), open_handle(N)) == held(make_span(0, N), open_handle(N + 1)),
        held(make_span(0, N), open_handle(N), make_span(0, N)) is held(S, _, S),
    ];
test same_holder: 3 => [true, false, true];

fn left_to_right(N: int): [int] = [next(), next() * 10 + next(), N + next()];
test left_to_right: 0 => [1, 23, 4];

fn difference(A: int, B: int): int = A - B;
fn arguments(N: int): int = difference(next(), next()) + N;
test arguments: 0 => -1;

fn fields(T: string): rel = limit(limit(scan(T), next()), next());
test fields: "t" => limit(limit(scan("t"), 1), 2);

fn only_when_reached(B: bool): [int] = [B ? next() : 0, B && next() > 0 ? 1 : 0, next()];
test only_when_reached: false => [0, 0, 1];
test only_when_reached: true => [1, 1, 3];

fn even_if_unused(N: int): int {
    _ let _ = next() let _ = next() => next() + N;
}
test even_if_unused: 0 => 3;

fn once_a_let(N: int): [int] {
    _ let ID = next() => [ID, ID, N];
}
test once_a_let: 0 => [1, 1, 0];

fn each_attempt(L: [int]): int {
    [.., X, ..] where next() == X => X * 100 + next();
    _ => next();
}
test each_attempt: [9, 9, 3] => 304;
test each_attempt: [9, 9] => 3;

// The first case reaches its call before the test that fails it, and the second never does.
fn ticket(E: expr): int = E == E ? next() : 0;
fn in_step_order(E: expr): int {
    lt(any with ticket > 0, truth) => -1;
    lt(truth, any with ticket > 0) => -2;
    lt(any with ticket matching T, _) => T;
    _ => 0;
}
test in_step_order: lt(number(0), number(0)) => 2;

pattern ticketed = any with ticket > 1;
fn through_a_pattern(E: expr): [bool] = [E is ticketed, E is ticketed];
test through_a_pattern: number(0) => [false, true];

fn each_element(E: expr): [int] = [next() for number inside and([E, E])];
test each_element: not(number(0)) => [1, 2];

fn each_replacement(E: expr): expr = and([E, E]) replacing { number => number(next()); };
test each_replacement: not(number(0)) => and([not(number(1)), not(number(2))]);

ruleset numbering;
rule number_column: column => number(next());
rule number_truth: not(number) => number(next());
test numbering:
    lt(not(column("a")), and([column("b"), column("c")]))
    => lt(number(2), and([number(3), number(4)]));

fn named_fields(T: string): rel = limit(count: next(), source: limit(scan(T), next()));
test named_fields: "t" => limit(limit(scan("t"), 2), 1);

// Both orders are tried, even where nothing tells them apart.
fn each_order(E: expr): int {
    add(_, _) where next() == 0 => 0;
    _ => next();
}
test each_order: add(number(1), number(1)) => 3;
