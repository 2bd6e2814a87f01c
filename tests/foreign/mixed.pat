// Generated and foreign nodes that hold each other. A generated node cannot tell which kinds lie
// beyond a foreign one, so no walk may pass over it.
module mixed;
include "mixed_host.h";

tree term {
    zero();
    one();
    next(inner: term);
    hold(plain: cargo);
    hold_some(optional: cargo?, list: [cargo]);
}

tree cargo struct "Cargo" kind "$->tag" tag "CARGO_@KIND" {
    empty() build "make_cargo($context, NULL)";
    loaded(load: term) build "make_cargo($context, $load)";
}

fn zeros(TERM: term): int = len([1 for zero inside TERM]);
test zeros: next(hold(loaded(next(zero())))) => 1;
test zeros: next(hold_some(loaded(zero()), [])) => 1;
test zeros: next(hold_some(null, [empty(), loaded(one()), loaded(zero())])) => 1;

fn empties(TERM: term): int = len([1 for empty inside TERM]);
test empties: next(hold(loaded(next(hold(empty()))))) => 1;

fn filled(TERM: term): term =
    TERM replacing {
        zero => one();
        empty => loaded(zero());
    };
test filled:
    next(hold_some(empty(), [loaded(zero())])) => next(hold_some(loaded(zero()), [loaded(one())]));

ruleset counting;
rule count: next(zero) => one();

ruleset loading;
rule load: empty => loaded(next(zero()));

ruleset both repeat = counting then loading;
test both: next(hold(empty())) => next(hold(loaded(one())));
