#include "c/function.h"

static c_statement *new_statement(c_function *out, c_statement_tag tag)
{
    c_statement *made = NEW(out->memory, c_statement);
    made->tag = tag;
    made->origin = out->origin;
    made->outer = out->open;
    return made;
}

static c_statement *add(c_function *out, c_statement_tag tag)
{
    c_statement *added = new_statement(out, tag);
    PUSH(out->memory, out->open->body, added);
    return added;
}

static c_statement *open_body(c_function *out, c_statement_tag tag)
{
    return out->open = add(out, tag);
}

c_function *c_function_new(pool *memory)
{
    c_function *made = NEW(memory, c_function);
    made->memory = memory;
    made->open = made->body = new_statement(made, C_BLOCK);
    return made;
}

const c_expr *c_parameter(c_function *out, const char *type, const char *hint)
{
    const c_expr *added = c_local(out->memory, type, hint);
    PUSH(out->memory, out->parameters, added);
    return added;
}

const c_expr *c_declare(c_function *out, const c_expr *local, const c_expr *value)
{
    c_statement *added = add(out, C_DECLARE);
    added->local = local;
    added->value = value;
    local->variable->is_declared = true;
    return local;
}

const c_expr *c_declare_in(c_statement *block, const c_expr *local, const c_expr *value)
{
    return c_declare(&(c_function){.memory = local->memory, .open = block}, local, value);
}

const c_expr *c_declare_array(c_function *out, const char *type, const char *hint, c_exprs items)
{
    const c_expr *array = c_declare(out, c_local(out->memory, type, hint), c_braces(items));
    array->variable->is_array = true;
    return array;
}

void c_evaluate(c_function *out, const c_expr *value)
{
    add(out, C_EVALUATE)->value = value;
}

void c_assign(c_function *out, const c_expr *target, const c_expr *value)
{
    c_evaluate(out, c_binary(target, "=", value));
}

void c_return(c_function *out, const c_expr *value)
{
    add(out, C_RETURN)->value = value;
}

void c_return_if(c_function *out, const c_expr *condition, const c_expr *value)
{
    c_open_if(out, condition);
    c_return(out, value);
    c_close(out);
}

void c_break(c_function *out)
{
    add(out, C_BREAK);
}

void c_continue(c_function *out)
{
    add(out, C_CONTINUE);
}

void c_comment(c_function *out, const char *content)
{
    add(out, C_COMMENT)->value = c_atom(out->memory, content);
}

c_label *c_label_new(c_function *out, const char *hint)
{
    c_label *made = NEW(out->memory, c_label);
    made->hint = hint;
    return made;
}

void c_goto(c_function *out, c_label *label)
{
    add(out, C_GOTO)->label = label;
}

void c_put_label(c_function *out, c_label *label)
{
    add(out, C_LABEL)->label = label;
}

void c_open_if(c_function *out, const c_expr *condition)
{
    open_body(out, C_IF)->condition = condition;
}

void c_else(c_function *out)
{
    c_statement *test = out->open;
    c_close(out);
    test->otherwise = c_open_aside(out);
}

/* A second pair of parentheses tells compilers that an assignment is meant. */
void c_open_while(c_function *out, const c_expr *condition)
{
    open_body(out, C_WHILE)->condition =
        condition && c_is_assignment(condition) ? C_CALL("", condition) : condition;
}

void c_open_for(c_function *out, const c_expr *counter, const c_expr *first,
                const c_expr *condition)
{
    c_statement *loop = open_body(out, C_FOR);
    loop->local = counter;
    loop->value = first;
    loop->condition = condition;
}

void c_open_switch(c_function *out, const c_expr *value)
{
    open_body(out, C_SWITCH)->condition = value;
}

void c_open_case(c_function *out, c_exprs labels)
{
    open_body(out, C_CASE)->value = c_braces(labels);
}

void c_open_block(c_function *out)
{
    open_body(out, C_BLOCK);
}

void c_open_scope(c_function *out)
{
    open_body(out, C_SCOPE);
}

void c_close(c_function *out)
{
    if (out->open->tag == C_CASE)
        c_break(out);
    out->open->is_closed = true;
    out->open = out->open->outer;
}

c_statement *c_open_aside(c_function *out)
{
    return out->open = new_statement(out, C_BLOCK);
}

void c_insert(c_function *out, const c_statement *aside)
{
    EACH(each, aside->body)
        PUSH(out->memory, out->open->body, *each);
}

void c_insert_first(c_function *out, const c_statement *aside)
{
    const c_statement rest = *out->body;
    out->body->body = aside->body;
    EACH(each, rest.body)
        PUSH(out->memory, out->body->body, *each);
}
