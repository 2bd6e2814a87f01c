// What sqllint reports. Each check is a pattern that captures, as AT, the place to point at;
// lint.c gives it its message.
module checks;
import "postgres.pat";

fn location_of(NODE: node): int? {
    (a_const | column_ref | param_ref | func_call | sub_link | res_target) as LEAF => LEAF.location;
    range_var(named(AT)) => AT;
    _ => null;
}

/// The first place inside a node, since some kinds have none of their own.
fn start(NODE: node): int = [AT for any with location_of matching any as AT inside NODE][0];

fn operands(NODE: node): [node] {
    a_expr(lexpr: any as LEFT, rexpr: any as RIGHT) => [LEFT, RIGHT];
    _ => [];
}

fn starts_with_wildcard(TEXT: string): bool = starts_with(TEXT, "%") || starts_with(TEXT, "_");

pattern null_literal = a_const(isnull: true) | type_cast(a_const(isnull: true));

pattern comparison =
    a_expr(operation: operator, name: [string("=" | "<>" | "<" | "<=" | ">" | ">=")]);

pattern null_comparison =
    comparison with location matching (AT) with operands matching ([.., null_literal, ..]);

pattern self_comparison =
    comparison with location matching (AT)
               with operands matching ([column_ref(fields: NAME), column_ref(fields: NAME)]);

pattern not_in_subquery = bool_expr(not, [sub_link(is_any: true)], AT);

pattern not_in_null =
    a_expr(in, [string("<>")], _, list([.., null_literal with start matching AT, ..]), _);

pattern leading_wildcard =
    a_expr(
        operation: like | ilike,
        rexpr: a_const(text: any matching starts_with_wildcard, location: AT));

pattern empty_between =
    a_expr(
        operation: between,
        rexpr: list([a_const(integer: any as LOW), a_const with integer < LOW]),
        location: AT);

pattern division_by_zero = a_expr(operator, [string("/" | "%")], _, a_const(integer: 0), AT);

pattern delete_without_where = delete_stmt(relation: named(AT), where_clause: null);

pattern update_without_where = update_stmt(relation: named(AT), where_clause: null);

pattern repeated_assignment =
    update_stmt(target_list: [.., res_target(NAME, [], _, _), .., res_target(NAME, [], _, AT), ..]);

pattern insert_without_columns = insert_stmt(relation: named(AT), cols: [], select_stmt: any);

pattern star_in_view =
    view_stmt(
        select_stmt(select(target_list: [.., res_target(val: column_ref([.., a_star], AT)), ..])));

pattern natural_join = join_expr(is_natural: true, rarg: any with start matching AT);

pattern limit_without_order_by =
    select(sort_clause: [], limit_count: !(null | null_literal) with start matching AT);

pattern implicit_cross_join =
    select(from_clause: [range_var, .., range_var(named(AT)), ..], where_clause: null);

pattern order_by_random =
    select(sort_clause: [
        ..,
        sort_by(func_call(funcname: [.., string("random")], location: AT)),
        ..]);
