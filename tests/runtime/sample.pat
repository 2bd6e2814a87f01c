// Trees with a field of every layout, and rules that exercise the driver.
module sample;

enum colour { red, green, blue }

tree term {
    leaf(value: int);
    wrap(inner: term);
    mark(inner: term);
    pair(left: term, right: term);
    many(items: [term]);
    maybe(inner: term?);
    grid(rows: [[term?]], extra: [term]?);
    boxed(box: box);
    data(
        name: string,
        weight: float = 1.5,
        flag: bool = false,
        colour: colour = green,
        count: int?,
        ids: [int]?,
        set: int_set?);
    nothing();
}

tree box {
    box(content: term, label: label);
}

tree label {
    label(text: string);
}

/// Counts its calls, and is never true.
extern fn probe(NODE: term): bool;

fn leaves(T: term): [int] = [N for leaf(N) inside T];
allow(unused_function) fn negatives(T: term): [int] = [N for leaf(N) inside T where N < 0];
allow(unused_function) fn texts(L: [[term?]]): [string] = [S for label(S) inside L];
fn doubled(T: term): term = T replacing { leaf(N) => leaf(N * 2); };
allow(unused_function) fn doubled_rows(L: [[term?]]): [[term?]] = L replacing { leaf(N) => leaf(N * 2); };

allow(unused_function) fn has_positive(T: term): bool = !([N for leaf(N) inside T where N > 0] is []);
allow(unused_function) fn is_probed(T: term): bool = !([X for wrap(X) inside T where probe(X)] is []);

fn height(T: term): int {
    wrap(INNER) => height(INNER) + 1;
    _ => 0;
}

memo fn weight_of(T: term): int {
    pair(A, B) => wrapping_add(weight_of(A), weight_of(B));
    _ where !probe(T) => 1;
    _ => 0;
}

memo fn paths(ROWS: int, STEPS: [int], NAME: string?): int =
    ROWS <= 0 ? 1 : sum([paths(ROWS - S, [T for T in STEPS], NAME) for S in STEPS]);

fn counted(N: int, SO_FAR: [term]): [term] = N == 0 ? SO_FAR : counted(N - 1, [..SO_FAR, leaf(N)]);

allow(unused_function) fn forever(N: int): int = forever(N);

ruleset simplify;

rule add_leaves: pair(leaf(A), leaf(B)) => leaf(A + B);
rule cancel_wraps: wrap(wrap(X)) => X;
rule sink_mark: mark(pair(A, B)) => pair(mark(A), mark(B));
rule mark_leaf: mark(leaf(N)) => leaf(N + 1);
rule lone_item: many([X]) => X;
rule drop_zero: many([..BEFORE, leaf(0), ..AFTER]) => many([..BEFORE, ..AFTER]);
rule shorten: label("long") => label("short");

ruleset simplify_top_down top_down = simplify;
ruleset simplify_once once = simplify;
ruleset simplify_top_down_once top_down once = simplify;

ruleset counting;

rule count_down: leaf(N) where N > 0 => leaf(N - 1);

ruleset labels;

rule rename: label("old") => label("new");

ruleset probing;

rule probe_all: _ as NODE where probe(NODE) => nothing();
rule lift_wrap: mark(wrap(X)) => wrap(mark(X));

ruleset splitting;

rule split: leaf(N) where N > 0 let HALF = leaf(N - 1) => pair(HALF, HALF);

ruleset splitting_top_down_once top_down once = splitting;

ruleset wrap_to_mark;

allow(loop) rule to_mark: wrap(X) => mark(X);

ruleset mark_to_wrap;

allow(loop) rule to_wrap: mark(X) => wrap(X);

ruleset peeling;

rule peel: mark(maybe(X)) => wrap(X);

ruleset in_phases = wrap_to_mark then peeling;
ruleset in_rounds repeat = wrap_to_mark then peeling;
ruleset endless_rounds repeat = wrap_to_mark then mark_to_wrap;
ruleset endless = labels, wrap_to_mark, mark_to_wrap;

ruleset growing;

rule grow: leaf(N) => wrap(leaf(N + 1));

ruleset swelling;

rule swell: data as D => D { name: concat(D.name, D.name) };

ruleset exploding;

rule explode:
    many([.., leaf(A), .., leaf(B), .., leaf(C), .., leaf(D), .., leaf(E), ..])
    where A + B + C + D + E < 0
    => nothing();

ruleset stalling = wrap_to_mark, exploding;

ruleset recursing;

rule measure: mark(X) => leaf(height(X));

ruleset busy;

/// Uses every table and builder that a rule can.
rule summarize:
    mark(many(ITEMS) as ALL)
    let IDS = leaves(doubled(ALL))
    let SET = set_union_all([set_of(GROUP) for GROUP in group_by(IDS, [I % 3 for I in IDS])])
    => pair(
        many(sort(unique([..without(ITEMS, [leaf(1)]), ..counted(20, [])]))),
        data(lower(concat("A", "B")), 0.5, true, red, weight_of(ALL) + paths(5, [1, 2], "a"),
            reverse(set_members(SET)), set_subtract(set_union(SET, set_of([900])), set_of([2]))));

ruleset everything = busy then simplify_top_down then labels;

ruleset simple factory = simplify;
ruleset probed factory = probing;
ruleset restless factory = endless;
