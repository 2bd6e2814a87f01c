// Rules that draw fresh numbers, for which a shared subtree must behave as if it were written out.
module fresh;
import "sample.pat";
include "runtime/cells.h";

tree node
    struct "cell" kind "$->tag" tag "CELL_@KIND" get "$->@field"
    build "new_@kind($context, $fields)"
{
    atom(value: int);
    nest(first: node);
    fork(first: node, second: node?);
}

/// Its kind has the same bit as one of `term`.
tree parcel {
    packed(content: term);
}

extern impure fn draw(): int;

allow(unused_function) fn lost(P: parcel): [parcel] = [X for packed as X inside P where draw() < 0];

fn drawn_leaf(): term = leaf(draw());

allow(unused_function) fn renumbered(T: term): term = T replacing { leaf(0) => drawn_leaf(); };
allow(unused_function) fn lucky(T: term): [int] = [N for leaf(N) inside T where draw() % 3 == 0];

ruleset numbering;

rule number: leaf(0) => drawn_leaf();
rule unwrap: wrap(X) => X;

ruleset unwrap_only = unwrap;
ruleset numbering_top_down top_down = numbering;
ruleset numbering_once once = numbering;
ruleset numbering_rounds repeat = numbering then labels;

ruleset gambling;

/// Declines most of the time, so a node that it has passed over is not settled.
rule gamble: leaf(0) where draw() % 7 == 0 => drawn_leaf();
rule unmark: mark(X) => maybe(X);

ruleset gambling_once once = gambling;
ruleset gambling_top_down_once top_down once = gambling;
ruleset gambling_top_down top_down = gambling;
ruleset gambling_rounds repeat = gambling then labels;

ruleset numbering_cells;

rule number_atom: atom(0) => atom(draw());
