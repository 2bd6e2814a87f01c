extern type money = "Money" equals "same($, $other)" hash "hash($other)";
extern type nothing = "";

tree expr struct "@Kind" kind "$->tag" kind "$->type" values "A" {
    number(value: int get "$->@feld") tag "" colour "red";
    add(left: expr get "$->left; abort()", right: expr get "$->right // the second") tag "ADD";
    call(name: string get "name($, \"x)", arguments: [expr] count "size($]") tag "f(\n)";
    negate(operand: expr get "first($node" set "$slot = $valeu") tag "@field";
}
