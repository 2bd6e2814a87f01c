module unions;
include "unions_host.h";

enum operator { plus, times }

tree expr
    struct "Expr"
    kind "$->tag"
    tag "TAG_@KIND"
    get "$->as.@kind.@field"
    build "make_@kind($context, $fields)"
    set "$slot = $value"
{
    number(value: int get "$->as.number") tag "UNIONS_NUMBER";
    name(name: string, table: string?, width: int? present "$->as.name.has_width");
    binary(op: operator values "OP_PLUS, OP_TIMES", left: expr, right: expr);
    call(
        function: string length "$->as.call.function_length",
        arguments: [expr] count "$->as.call.arity",
        filter: expr?);
}

/// A generated tree may hold foreign nodes.
tree statement {
    print(values: [expr]);
    when(condition: expr, body: statement);
}

pattern scaled = binary(times, number(FACTOR), OPERAND);

fn names(E: expr): [string] = [N for name(name: N) inside E];

fn zeroed(E: expr): expr = E replacing { name => number(0); };

test names:
    call("f", [name("a"), binary(plus, name("b"), number(1))], name("c")) => ["a", "b", "c"];
test zeroed: call("f", [name("a"), number(2)]) => call("f", [number(0), number(2)]);

ruleset simplify;

rule fold_plus: binary(plus, number(A), number(B)) => number(A + B);
rule double: binary(plus, X, X) => binary(times, number(2), X);
rule drop_zero:
    call("sum", [..BEFORE, number(0), ..AFTER], _) as SUM => SUM { arguments: [..BEFORE, ..AFTER] };
rule drop_filter: call(filter: number(1)) as CALL => CALL { filter: null };
rule qualify: name(table: null) as NAME with width > 8 => NAME { table: "wide" };

test fold_plus: binary(times, number(1), number(2)) unchanged;
test double:
    binary(plus, name("a", "t"), name("a", "t")) => binary(times, number(2), name("a", "t"));
test double: binary(plus, name("a", "t"), name("a")) unchanged;
test qualify: name("a", null, 9) => name("a", "wide", 9);
test qualify: name("a") unchanged;
test simplify:
    call("sum", [name("a"), binary(plus, number(1), number(-1)), name("b")], number(1))
    => call("sum", [name("a"), name("b")]);
test simplify:
    when(binary(plus, number(1), number(2)), print([call("sum", [number(0)])]))
    => when(number(3), print([call("sum", [])]));
