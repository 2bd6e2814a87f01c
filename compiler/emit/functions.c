/* Takes a module's functions, and yields their prototypes and definitions. A function that loops,
 * recurses or memoizes opens a frame, which keeps the budgets, when it finds that it needs one.
 * Functions whose tail calls lead back to each other share one body. */
#include "emit/accessors.h"
#include "emit/call_graph.h"
#include "emit/deciding.h"
#include "emit/declarations.h"
#include "emit/effects.h"
#include "emit/expressions.h"
#include "emit/prototypes.h"
#include "emit/tail_calls.h"
#include "emit/tree_parts.h"
#include "emit/types.h"
#include "emit/values.h"

typedef struct {
    match_action action;
    const tail_group *group;
    tail_body code;        /* has an entry for each of the group's members */
    const c_expr **memos;  /* the address of each `memo fn`'s descriptor */
    const c_expr *pending; /* the pointer to the chain of memo entries that await it, or NULL */
    fail_scope *whole;
    bool is_analysis;
} group_body;

static bool ends_in_call(const expr *tail)
{
    if (tail->tag == EXPR_LET)
        return ends_in_call(tail->cases.items[0].result);
    for (size_t i = first_tail_operand(tail); i < tail->operands.count; i++)
        if (ends_in_call(tail->operands.items[i]))
            return true;
    return tail->tag == EXPR_CALL;
}

static void emit_tail_call(codegen *gen, const group_body *body, const expr *call)
{
    const tail_body *code = &body->code;
    for (size_t i = 0; i < body->group->members.count && !body->is_analysis; i++) {
        if (body->group->members.items[i] == call->function) {
            emit_jump(gen, code, i, emit_operands(gen, call));
            return;
        }
    }
    if (code->result && !code->mark)
        c_return(gen->c,
                 function_call(gen, call->function, emit_operands(gen, call), code->result));
    else if (!code->result && has_worker(gen->out->owner, call->function))
        emit_return(gen, code, worker_call(gen, call->function, emit_operands(gen, call)));
    else
        emit_return(gen, code, emit_expr(gen, call));
}

static void emit_tail(codegen *gen, const group_body *body, const expr *tail)
{
    set_origin(gen, tail->location);
    if (tail->tag == EXPR_CALL) {
        emit_tail_call(gen, body, tail);
        return;
    }
    if (tail->tag == EXPR_LET) {
        const let_search search = open_let(gen, tail);
        emit_tail(gen, body, tail->cases.items[0].result);
        close_let(gen, search);
        return;
    }
    if (!ends_in_call(tail) && tail->tag != EXPR_CONDITIONAL) {
        emit_return(gen, &body->code, emit_expr(gen, tail));
        return;
    }
    const bool is_and = tail->tag == EXPR_OPERATOR && tail->op == OP_AND;
    const c_expr *first = emit_expr(gen, tail->operands.items[0]);
    c_open_if(gen->c, is_and ? c_not(first) : first);
    if (tail->tag == EXPR_CONDITIONAL)
        emit_tail(gen, body, tail->operands.items[1]);
    else
        emit_return(gen, &body->code, atom(gen, is_and ? "false" : "true"));
    c_close(gen->c);
    emit_tail(gen, body, tail->operands.items[tail->operands.count - 1]);
}

/* The function has committed to the case, so a failure in its result fails the call. */
static void commit_to_case(codegen *gen, const match_action *action, const row *matched)
{
    const group_body *body = (const group_body *)action;
    fail_scope *resumed = gen->fail;
    gen->fail = body->whole;
    name_captures(gen);
    emit_tail(gen, body, matched->origin->result);
    gen->fail = resumed;
}

static bool is_memo_by_node(const function *asked)
{
    return asked->memo && asked->parameters.count == 1 &&
           asked->parameters.items[0]->type->tag == TYPE_TREE;
}

/* The initializer of a pat_memo_function. */
static const char *memo_members(codegen *gen, const function *memoized)
{
    string_list types = {0};
    EACH(parameter, memoized->parameters)
        PUSH(gen->memory, types, c_descriptor(gen->out, (*parameter)->type));
    const char *list = "NULL";
    if (types.count > 0) {
        list = helper_name(gen->out, "", &memoized->symbol, "_parameters");
        need(gen->out, "static const pat_type *const %s[] = {%s};", list,
             join_strings(gen->memory, types, ", "));
    }
    return pool_format(gen->memory, "{%s, %zu, sizeof(%s)}", list, types.count,
                       c_type(gen->out, memoized->result));
}

static const c_expr *memo_descriptor(codegen *gen, const function *memoized)
{
    const char *members = memo_members(gen, memoized);
    const char *name = helper_name(gen->out, "", &memoized->symbol, "_memo");
    need(gen->out, "static const pat_memo_function %s = %s;", name, members);
    return c_address(atom(gen, name));
}

/* An array of the addresses of these locals. */
static const c_expr *argument_array(codegen *gen, c_exprs locals)
{
    c_exprs addresses = {0};
    EACH(each, locals)
        PUSH(gen->memory, addresses, c_address(*each));
    return locals.count == 0 ? atom(gen, "NULL")
                             : c_declare_array(gen->c, "const void *const", "arguments", addresses);
}

static const c_expr *size_behind(const c_expr *pointer)
{
    return c_prefix("sizeof ", c_prefix("*", pointer));
}

static void emit_memo_lookup(codegen *gen, const group_body *body, size_t at)
{
    const function *memoized = body->group->members.items[at];
    const c_exprs parameters = body->code.entries.items[at].locals;
    const c_expr *result = body->code.result;
    body->memos[at] = memo_descriptor(gen, memoized);
    const bool by_node = is_memo_by_node(memoized);
    const c_expr *key = by_node ? parameters.items[0] : argument_array(gen, parameters);
    const c_expr *entry = declare(
        gen, "pat_memo *", "memo",
        C_CALL(by_node ? "pat_memo_of_node" : "pat_memo_of", gen->context, body->memos[at], key));
    stop_if(gen, c_not(entry));
    c_return_if(gen->c, c_binary(c_arrow(entry, "state"), "!=", atom(gen, "PAT_MEMO_UNKNOWN")),
                C_CALL("pat_memo_load", entry, c_cast("void *", result), size_behind(result)));
    c_assign(gen->c, c_arrow(entry, "waiting"), c_prefix("*", body->pending));
    c_assign(gen->c, c_prefix("*", body->pending), entry);
}

static void emit_member(codegen *gen, const group_body *body, size_t at)
{
    const function *defined = body->group->members.items[at];
    const c_exprs parameters = open_entry(gen, &body->code, at);
    if (!body->code.result)
        stop_if(gen, c_not(C_CALL("pat_step", gen->context,
                                  atom(gen, c_text(gen->out, defined->symbol.name)))));
    else if (body->group->loops)
        spend(gen, number(gen, 1));
    if (defined->memo && !body->is_analysis)
        emit_memo_lookup(gen, body, at);
    if (defined->body) {
        emit_tail(gen, body, defined->body);
    } else if (defined->cases.count > 0) {
        const tree_decision decided =
            decide_cases(gen->memory, defined->parameters.items[0]->type, defined->cases);
        hold_occurrence(gen, decided.root, parameters.items[0]);
        emit_decision(gen, decided.decision, &body->action);
    }
    fail_to(gen, body->whole, false);
    close_entry(gen, &body->code, at);
}

/* Gives the local that says whether the call succeeded. */
static const c_expr *call_body(codegen *gen, const group_body *body, const char *name,
                               c_exprs arguments, const c_expr *result)
{
    PUSH(gen->memory, arguments, result);
    const c_expr *pending = body->pending ? declare(gen, "pat_memo *", "pending", NULL) : NULL;
    if (pending)
        PUSH(gen->memory, arguments, c_address(pending));
    const c_expr *succeeded = declare(gen, "bool", "succeeded", c_call(name, arguments));
    if (pending)
        c_evaluate(gen->c, C_CALL("pat_memo_store", gen->context, pending,
                                  c_conditional(succeeded, c_cast("const void *", result),
                                                atom(gen, "NULL")),
                                  size_behind(result)));
    return succeeded;
}

static const c_expr *call_worker(codegen *gen, const function *framed, c_exprs arguments,
                                 const c_expr *result)
{
    gen->calls_workers = true;
    const c_expr *node =
        declare_value(gen, framed->result, "node", worker_call(gen, framed, arguments));
    c_open_if(gen->c, node);
    c_assign(gen->c, c_prefix("*", result), node);
    c_close(gen->c);
    return c_binary(node, "!=", atom(gen, "NULL"));
}

/* A result that is known needs no frame, and saves no registers. */
static void emit_recall(fragment *out, const function *memoized, const c_expr *descriptor,
                        const char *frame_name)
{
    codegen *gen = begin_function(out, NULL);
    const c_exprs arguments = add_parameters(gen, memoized);
    const c_expr *result = arguments.items[1];
    c_return_if(gen->c,
                C_CALL("pat_memo_recall", gen->context, descriptor, arguments.items[0],
                       c_cast("void *", result), size_behind(result)),
                atom(gen, "true"));
    c_return(gen->c, c_call(frame_name, after_context(gen, arguments)));
    end_function(gen, "bool", function_name(gen, memoized));
}

/* Writes the function that calls `framed` again, inside a frame. Gives its name. */
static const char *write_frame(fragment *out, const function *framed)
{
    codegen *gen = begin_function(out, "false");
    const c_exprs arguments = after_context(gen, add_parameters(gen, framed));
    const c_expr *name = atom(gen, c_text(out, framed->symbol.name));
    fail_if(gen, c_not(C_CALL("pat_enter_again", gen->context, name)), false);
    const c_expr *succeeded =
        declare(gen, "bool", "succeeded", c_call(function_name(gen, framed), arguments));
    c_evaluate(gen->c, C_CALL("pat_leave", gen->context));
    c_return(gen->c, succeeded);
    return define_function(gen, "PAT_SELDOM static", "bool",
                           helper_name(out, "", &framed->symbol, "_in_frame"));
}

/* Makes the function that is being written, whose parameters are `arguments`, start with a step. */
static void require_frame(codegen *gen, const function *framed, c_exprs arguments)
{
    const char *wrapper = write_frame(gen->out, framed);
    const c_statement *check = c_open_aside(gen->c);
    c_return_if(gen->c, C_CALL("pat_needs_frame", gen->context),
                c_call(wrapper, after_context(gen, arguments)));
    c_close(gen->c);
    c_insert_first(gen->c, check);
}

static void emit_entry(fragment *out, const group_body *body, size_t at, const char *body_name)
{
    const function *entered = body->group->members.items[at];
    codegen *gen = begin_function(out, "false");
    const bool recalls = is_memo_by_node(entered);
    const char *name =
        recalls ? helper_name(out, "", &entered->symbol, "_anew") : function_name(gen, entered);
    c_exprs arguments = add_parameters(gen, entered);
    blank_line(out);
    require_frame(gen, entered, arguments);
    const c_expr *result = arguments.items[--arguments.count];
    c_return(gen->c, body_name ? call_body(gen, body, body_name,
                                           entry_arguments(gen, &body->code, at, arguments), result)
                               : call_worker(gen, entered, arguments, result));
    if (recalls)
        emit_recall(out, entered, body->memos[at],
                    define_function(gen, "PAT_OUT_OF_LINE static", "bool", name));
    else
        end_function(gen, "bool", name);
}

/* The runtime calls the body, with the arguments that it has stored. */
static const char *write_computation(fragment *out, const function *analysis, const char *body_name)
{
    codegen *gen = begin_function(out, NULL);
    const c_expr *entry = c_parameter(gen->c, "const pat_memo *", "entry");
    c_exprs arguments = {0};
    for (size_t i = 0; i < analysis->parameters.count; i++)
        PUSH(gen->memory, arguments,
             c_prefix("*", c_cast(c_items_type(out, analysis->parameters.items[i]->type),
                                  C_CALL("pat_memo_argument", entry, number(gen, i)))));
    const char *result = c_declaration(gen->memory, c_type(out, analysis->result), "*");
    PUSH(gen->memory, arguments, c_cast(result, c_parameter(gen->c, "void *", "result")));
    c_return(gen->c, c_call(body_name, after_context(gen, arguments)));
    blank_line(out);
    return define_function(gen, "static", "bool",
                           helper_name(out, "compute_", &analysis->symbol, ""));
}

static void emit_analysis_entry(fragment *out, const function *analysis, const char *body_name)
{
    const char *compute = write_computation(out, analysis, body_name);
    const char *name = helper_name(out, "", &analysis->symbol, "_analysis");
    codegen *gen = begin_function(out, NULL);
    line(out, "static const pat_analysis %s = {%s, %s, %s};", name, memo_members(gen, analysis),
         c_text(out, analysis->symbol.name), compute);
    c_exprs arguments = add_parameters(gen, analysis);
    const c_expr *result = arguments.items[--arguments.count];
    c_return(gen->c, C_CALL("pat_analyze", gen->context, c_address(atom(gen, name)),
                            argument_array(gen, arguments), c_cast("void *", result)));
    blank_line(out);
    end_function(gen, "bool", function_name(gen, analysis));
}

static bool leaves_garbage(const emitter *owner, const tail_group *group)
{
    EACH(each, group->members)
        if (owner->calls->recurses[(*each)->symbol.index] &&
            function_leaves_garbage(owner->effects, *each))
            return true;
    return false;
}

static void begin_group(codegen *gen, group_body *body)
{
    const emitter *owner = gen->out->owner;
    const function *first = body->group->members.items[0];
    const bool is_self_contained = owner->effects->is_self_contained[first->symbol.index];
    bool memoizes = false;
    EACH(each, body->group->members) {
        add_entry(gen, &body->code, (*each)->symbol.name, (*each)->parameters);
        quote_source(gen->out, (*each)->symbol.whole);
        memoizes |= (*each)->memo;
    }
    gen->calls_workers = is_self_contained && owner->calls->runs_deep[first->symbol.index];
    gen->ruled_kinds = is_self_contained ? owner->effects->ruled_kinds : NULL;
    gen->needs_frame = memoizes || owner->calls->runs_deep[first->symbol.index];
    open_tail_body(gen, &body->code, is_self_contained && leaves_garbage(owner, body->group));
    if (memoizes && !body->is_analysis)
        body->pending = c_parameter(gen->c, "pat_memo **", "pending");
}

/* Gives the name of the body, or NULL if frames are to call workers. */
static const char *end_body(codegen *gen, const group_body *body)
{
    const tail_group *group = body->group;
    if (body->code.result) {
        const char *name = helper_name(gen->out, "", &group->members.items[0]->symbol, "_body");
        end_function(gen, "static bool", name);
        return name;
    }
    string_list names = {0};
    EACH(each, group->members)
        PUSH(gen->memory, names, worker_name(gen->out, *each));
    end_with_entries(gen, &body->code, names);
    return NULL;
}

static void define_group(emitter *owner, const tail_group *group)
{
    const function *first = group->members.items[0];
    const bool returns_node = has_worker(owner, first);
    codegen *gen = begin_function(add_fragment(owner), returns_node ? "NULL" : "false");
    group_body body = {.action.on_match = commit_to_case,
                       .group = group,
                       .code = {.type = first->result, .returns_node = returns_node},
                       .memos = NEW_ARRAY(gen->memory, const c_expr *, group->members.count),
                       .whole = gen->fail,
                       .is_analysis = is_analysis(gen->memory, first)};
    begin_group(gen, &body);
    for (size_t i = 0; i < group->members.count; i++)
        emit_member(gen, &body, i);
    close_tail_body(gen, &body.code);
    if (group->members.count == 1 && !returns_node && !first->memo && !body.is_analysis) {
        c_exprs arguments = gen->c->parameters;
        if (gen->needs_frame)
            require_frame(gen, first, (c_exprs){arguments.items + 1, arguments.count - 1, 0});
        end_function(gen, "bool", function_name(gen, first));
        return;
    }
    const char *name = end_body(gen, &body);
    if (body.is_analysis)
        emit_analysis_entry(gen->out, first, name);
    for (size_t i = 0; !body.is_analysis && i < group->members.count; i++)
        emit_entry(gen->out, &body, i, name);
}

/* The host defines an extern, and so needs even a private one's prototype. */
static void declare_function(emitter *owner, const function *declared)
{
    if (declared->symbol.is_private && !declared->is_extern)
        return;
    fragment *out = new_fragment(owner);
    if (declared->is_extern)
        comment(out, "The host defines this.");
    write_function_prototype(out, declared);
    add_to_header(out, &declared->symbol);
}

void emit_functions(emitter *owner)
{
    EACH(each, owner->module->functions) {
        if (!is_emitted(owner, &(*each)->symbol))
            continue;
        declare_function(owner, *each);
        const tail_group *group = owner->calls->groups[(*each)->symbol.index];
        if (!(*each)->is_extern && group->members.items[0] == *each)
            define_group(owner, group);
    }
}
