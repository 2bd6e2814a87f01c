#include "emit/expressions.h"

#include "emit/accessors.h"
#include "emit/conditions.h"
#include "emit/constants.h"
#include "emit/descent.h"
#include "emit/searching.h"
#include "emit/types.h"
#include "emit/values.h"

#include <assert.h>
#include <string.h>

/* Wider C goes into a local, to be read more easily and to keep brackets shallow. */
enum { WIDEST_INLINE_VALUE = 120 };

c_exprs emit_operands(codegen *gen, const expr *owner)
{
    c_exprs values = {0};
    EACH(operand, owner->operands)
        PUSH(gen->memory, values, emit_expr(gen, *operand));
    return values;
}

static const c_expr *emit_unwrap(codegen *gen, const expr *unwrap)
{
    const expr *optional = unwrap->operands.items[0];
    const c_expr *held = emit_local(gen, optional, "optional");
    miss_expr_if(gen, c_not(c_presence(optional->type, held)), unwrap, false);
    return c_content(optional->type, held);
}

static const c_expr *emit_index(codegen *gen, const expr *index)
{
    const c_expr *list = emit_local(gen, index->operands.items[0], "list");
    const c_expr *at = emit_local(gen, index->operands.items[1], "index");
    miss_expr_if(gen, c_binary(c_cast("uint64_t", at), ">=", c_dot(list, "count")), index, false);
    return c_index(c_dot(list, "items"), at);
}

static const c_expr *built_node(codegen *gen, const expr *value, const char *hint,
                                const c_expr *call)
{
    const c_expr *node = declare_value(gen, value->type, hint, call);
    if (value != gen->fired_result)
        stop_if(gen, c_not(node));
    return node;
}

/* Named fields may be written in any order, and impure calls run in that order. */
static c_exprs operands_as_written(codegen *gen, const expr *construct)
{
    const size_t count = construct->operands.count;
    const expr *const *operands = construct->operands.items;
    const c_exprs values = {NEW_ARRAY(gen->memory, const c_expr *, count), count, count};
    for (size_t done = 0; done < count; done++) {
        size_t next = SIZE_MAX;
        for (size_t i = 0; i < count; i++)
            if (!values.items[i] &&
                (next == SIZE_MAX || operands[i]->location.start < operands[next]->location.start))
                next = i;
        values.items[next] = emit_expr(gen, operands[next]);
    }
    return values;
}

/* A constructor gives NULL once there is an error, so nested calls need only the outer check. */
static const c_expr *construct_call(codegen *gen, const expr *construct)
{
    if (construct->impure)
        return construct_node(gen, construct->kind, operands_as_written(gen, construct));
    c_exprs fields = {0};
    EACH(each, construct->operands) {
        const bool nests =
            (*each)->tag == EXPR_CONSTRUCT && !is_static_node(gen->ruled_kinds, *each);
        const c_expr *value = (nests ? construct_call : emit_expr)(gen, *each);
        if (nests && value->width > WIDEST_INLINE_VALUE / 2)
            value = built_node(gen, *each, (*each)->kind->symbol.name, value);
        PUSH(gen->memory, fields, value);
    }
    return construct_node(gen, construct->kind, fields);
}

/* A condition that is cheap and implies equality, or NULL if the type has none. */
static const c_expr *identical(codegen *gen, const type *of, const c_expr *old, const c_expr *given)
{
    const type *item = of->tag == TYPE_LIST ? of->element : of;
    const bool is_word = item->tag == TYPE_INT || item->tag == TYPE_ENUM ||
                         item->tag == TYPE_TREE ||
                         (item->tag == TYPE_OPTIONAL && item->element->tag == TYPE_TREE);
    if (!is_word)
        return NULL;
    return item == of ? c_binary(old, "==", given)
                      : C_CALL("pat_same_items", untyped_list(old), untyped_list(given),
                               size_of(gen, item));
}

/* `values` holds the node, then the new value of each changed field. A copy that changes nothing is
 * the node itself, which the memo and the driver already know. */
static const c_expr *update_call(codegen *gen, const expr *update, const kind *owner,
                                 c_exprs values)
{
    const kind_set only = {&owner, 1, 1};
    const c_expr *node = values.items[0];
    c_exprs fields = {0};
    c_exprs unchanged = {0};
    EACH(each, owner->fields) {
        const char *name = each->symbol.name;
        const c_expr *given = NULL;
        for (size_t i = 0; i < update->field_names.count; i++)
            if (strcmp(update->field_names.items[i], name) == 0)
                given = values.items[i + 1];
        PUSH(gen->memory, fields, given ? given : field_value(gen, only, name, node));
        const c_expr *same =
            given && !is_foreign(owner->tree)
                ? identical(gen, each->type, field_value(gen, only, name, node), given)
                : NULL;
        if (same)
            PUSH(gen->memory, unchanged, same);
    }
    if (has_copy(owner))
        return update_node(gen, owner, node, fields);
    const c_expr *copy = construct_node(gen, owner, fields);
    const bool can_tell = unchanged.count > 0 && unchanged.count == update->field_names.count;
    return can_tell ? c_conditional(c_chain("&&", unchanged), node, copy) : copy;
}

static const c_expr *emit_update(codegen *gen, const expr *update, const char *hint)
{
    c_exprs values = {0};
    for (size_t i = 0; i < update->operands.count; i++)
        PUSH(gen->memory, values,
             emit_local(gen, update->operands.items[i],
                        i == 0 ? "original" : update->field_names.items[i - 1]));
    assert(values.count > 0);
    const kind_set owners = update->owners;
    if (owners.count == 1)
        return built_node(gen, update, hint, update_call(gen, update, owners.items[0], values));
    const c_expr *copy = declare_value(gen, update->type, hint, NULL);
    EACH(owner, owners) {
        c_open_if(gen->c, kind_test(gen, *owner, values.items[0]));
        c_assign(gen->c, copy, update_call(gen, update, *owner, values));
        c_close(gen->c);
    }
    stop_if(gen, c_not(copy));
    return copy;
}

static const c_expr *emit_field(codegen *gen, const expr *read)
{
    const expr *owner = read->operands.items[0];
    const c_expr *node =
        read->owners.count > 1 ? emit_local(gen, owner, "node") : emit_expr(gen, owner);
    return field_value(gen, read->owners, read->field_names.items[0], node);
}

static const c_expr *search_once(codegen *gen, step_list steps, const char *hint)
{
    const c_expr *found = declare(gen, "bool", hint, atom(gen, "false"));
    fail_scope *search = open_fail_scope(gen, "decided");
    open_choice *choices = open_first_match(gen, steps);
    c_assign(gen->c, found, atom(gen, "true"));
    if (choices)
        fail_to(gen, search, false);
    close_matches(gen, choices);
    close_fail_scope(gen);
    return found;
}

/* `[X for P as X inside E] is []` is settled by the first match, and no later one could fail. */
static bool asks_for_no_match(const expr *is)
{
    const expr *list = is->operands.items[0];
    const match_case *asked = &is->cases.items[0];
    return list->tag == EXPR_FOR_INSIDE && !list->impure &&
           list->cases.items[0].result->tag == EXPR_VARIABLE &&
           asked->pattern->tag == PATTERN_LIST && asked->pattern->parts.count == 0;
}

static const c_expr *emit_is(codegen *gen, const expr *is, const char *hint)
{
    const expr *operand = is->operands.items[0];
    const c_expr *has_match = asks_for_no_match(is) ? finds_by_contents(gen, operand) : NULL;
    if (has_match)
        return c_not(has_match);
    const c_expr *subject = asks_for_no_match(is) ? emit_for_inside(gen, operand, "first", true)
                                                  : emit_local(gen, operand, "subject");
    const step_list steps = steps_on(gen, &is->cases.items[0], subject);
    const bool counted = gen->counts_ways;
    gen->counts_ways = is->cases.items[0].impure;
    gen->inner_depth++;
    const c_expr *found =
        are_conditions(gen, steps) ? steps_condition(gen, steps) : search_once(gen, steps, hint);
    gen->inner_depth--;
    gen->counts_ways = counted;
    return found;
}

let_search open_let(codegen *gen, const expr *let)
{
    const match_case *tried = &let->cases.items[0];
    const pattern *matched = tried->pattern;
    const bool is_named = matched->tag == PATTERN_BIND && matched->variable->name;
    const c_expr *subject =
        emit_local(gen, let->operands.items[0], is_named ? matched->variable->name : "subject");
    let_search search = {.let = let, .counted = gen->counts_ways};
    fail_scope *attempt = open_fail_scope(gen, "unmatched");
    gen->counts_ways = tried->impure;
    gen->inner_depth++;
    search.choices = open_first_match(gen, steps_on(gen, tried, subject));
    gen->inner_depth--;
    search.resumed = gen->fail;
    gen->fail = attempt->outer;
    name_captures(gen);
    return search;
}

void close_let(codegen *gen, let_search search)
{
    gen->fail = search.resumed;
    close_matches(gen, search.choices);
    gen->counts_ways = search.counted;
    close_fail_scope(gen);
    if (reports_misses(gen))
        gen->report_miss(gen, (miss){MISS_FAILURE, search.let->location, NULL});
    fail_to(gen, gen->fail, false);
}

static const c_expr *emit_let(codegen *gen, const expr *let, const char *hint)
{
    const c_expr *result = declare_value(gen, let->type, hint, NULL);
    c_label *done = c_label_new(gen->c, "computed");
    const let_search search = open_let(gen, let);
    c_assign(gen->c, result, emit_expr(gen, let->cases.items[0].result));
    c_goto(gen->c, done);
    close_let(gen, search);
    c_put_label(gen->c, done);
    return result;
}

static const char *hint_or(const char *hint, const char *fallback)
{
    return hint ? hint : fallback;
}

static const c_expr *emit_by_tag(codegen *gen, const expr *value, const char *hint)
{
    switch (value->tag) {
    case EXPR_INT:
    case EXPR_FLOAT:
    case EXPR_BOOL:
    case EXPR_STRING:
    case EXPR_MEMBER:
    case EXPR_NULL:
        return c_constant(gen->out, value);
    case EXPR_VARIABLE:
        return variable_value(gen, value->variable);
    case EXPR_WRAP:
        return c_wrap(gen->out, value->type, emit_expr(gen, value->operands.items[0]));
    case EXPR_UNWRAP:
        return emit_unwrap(gen, value);
    case EXPR_OPERATOR:
        return emit_operator(gen, value, hint_or(hint, "holds"));
    case EXPR_CONDITIONAL:
        return emit_conditional(gen, value, hint_or(hint, "chosen"));
    case EXPR_CALL:
        return emit_call(gen, value, hint_or(hint, value->function->symbol.name));
    case EXPR_BUILTIN:
        return emit_builtin(gen, value, hint_or(hint, result_noun(value->builtin)));
    case EXPR_CONSTRUCT:
        if (is_static_node(gen->ruled_kinds, value))
            return static_node(gen, value);
        return built_node(gen, value, hint_or(hint, value->kind->symbol.name),
                          construct_call(gen, value));
    case EXPR_FIELD:
        return emit_field(gen, value);
    case EXPR_UPDATE:
        return emit_update(gen, value, hint_or(hint, "changed"));
    case EXPR_LIST:
        return emit_list(gen, value, hint_or(hint, "list"));
    case EXPR_SPREAD:
        return emit_local(gen, value->operands.items[0], hint_or(hint, "part"));
    case EXPR_INDEX:
        return emit_index(gen, value);
    case EXPR_IS:
        return emit_is(gen, value, hint_or(hint, "matches"));
    case EXPR_LET:
        return emit_let(gen, value, hint_or(hint, "value"));
    case EXPR_TRY:
        return emit_try(gen, value, hint_or(hint, "rewritten"));
    case EXPR_FOR_IN:
        return emit_for_in(gen, value, hint_or(hint, "list"));
    case EXPR_FOR_INSIDE:
        return emit_for_inside(gen, value, hint_or(hint, "found"), false);
    case EXPR_REPLACING:
        break;
    }
    return emit_replacing(gen, value, hint_or(hint, "replaced"));
}

/* Without a hint, the value goes into a local only if it is wide. */
const c_expr *emit_local(codegen *gen, const expr *value, const char *hint)
{
    const c_origin outer = gen->c->origin;
    set_origin(gen, value->location);
    const c_expr *written = emit_by_tag(gen, value, hint);
    if (hint || (written->width > WIDEST_INLINE_VALUE && !is_constant(value)))
        written = as_local(gen, value->type, hint_or(hint, "value"), written);
    gen->c->origin = outer;
    return written;
}

const c_expr *emit_expr(codegen *gen, const expr *value)
{
    return emit_local(gen, value, NULL);
}
