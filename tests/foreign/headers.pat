module headers;
include "headers_host.h";

tree item struct "node" kind "$->type" tag "T_@Kind" {
    leaf(weight: float, marked: bool = false) struct "Leaf" build "make_leaf($context, $fields)";
    tuple(items: [item] cell "cell" next "$cell->next" item "$cell->data.pointer")
        struct "Tuple"
        build "make_tuple($context, $fields)"
        set "$slot = $value";

    // These have no constructors.
    block(
        statements: [item]
            get "$->first"
            next "$cell->sibling"
            set "replace_statement($, $cell, $value)")
        struct "Block";
    row_of_ints(numbers: [int] count "$->count") struct "RowOfInts";
    words(words: [string] cell "cell" next "$cell->next" item "$cell->data.word") struct "Words";
}

pattern pair = block([FIRST, SECOND]);
pattern repeats = block([.., leaf(WEIGHT, _), .., leaf(WEIGHT, _), ..]);
pattern ends_in = row_of_ints([..REST, LAST]);
pattern greeting = words(["hello", ..REST]);

ruleset tidy;

rule flatten: tuple([..A, tuple(B), ..C]) => tuple([..A, ..B, ..C]);
rule mark: leaf(W, false) where W > 1.5 => leaf(W, true);

test flatten: tuple([leaf(1.0), leaf(0.5)]) unchanged;
test tidy:
    tuple([leaf(1.0), tuple([tuple([]), leaf(2.0)]), leaf(0.5)])
    => tuple([leaf(1.0), leaf(2.0, true), leaf(0.5)]);
