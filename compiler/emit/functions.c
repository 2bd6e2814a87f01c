/* Takes a module's functions, and yields their prototypes and definitions. A function that loops,
 * recurses or memoizes is a static body inside a public frame that keeps the budgets. */
#include "emit/declarations.h"
#include "emit/function_bodies.h"
#include "emit/names.h"
#include "emit/types.h"

typedef struct {
    string_list declarations; /* of the C parameters after the context */
    string_list locals;       /* that hold the function's own parameters */
    const char *result;
} parameter_list;

static void add_result(coder *code, parameter_list *list, const function *owner)
{
    const char *pointer = c_declaration(code->memory, c_type(code->out, owner->result), "*");
    PUSH(code->memory, list->declarations, add_parameter(code, pointer, "result", &list->result));
}

static parameter_list add_parameters(coder *code, const function *owner)
{
    parameter_list list = {0};
    EACH(each, owner->parameters) {
        const char *name;
        PUSH(code->memory, list.declarations,
             add_parameter(code, c_type(code->out, (*each)->type), (*each)->name, &name));
        PUSH(code->memory, list.locals, name);
    }
    add_result(code, &list, owner);
    return list;
}

static const char *signature(coder *code, const char *name, const parameter_list *list)
{
    return format(code, "bool %s(pat_context *context, %s)", name,
                  join_strings(code->memory, list->declarations, ", "));
}

static const char *public_name(const emitter *owner, const function *named)
{
    return c_name(owner->names, NAME_PLAIN, &named->symbol);
}

static void declare_function(emitter *owner, const function *declared_function)
{
    coder *code = begin_function(owner, "");
    const parameter_list list = add_parameters(code, declared_function);
    blank_line(owner->header);
    append_unit(owner->header, code->out);
    introduce(owner->header, &declared_function->symbol);
    if (declared_function->is_extern)
        comment(owner->header, "The host defines this.");
    line(owner->header, "%s;", signature(code, public_name(owner, declared_function), &list));
}

static bool any_memo(const tail_group *group)
{
    EACH(member, group->members)
        if ((*member)->memo)
            return true;
    return false;
}

static void emit_frame(unit *out, const group_coder *state, size_t at, const char *body)
{
    const tail_group *group = state->group;
    const function *member = group->members.items[at];
    coder *code = begin_function(out->owner, "return false;");
    const parameter_list list = add_parameters(code, member);
    emit_recall(code, member, &state->entries[at], list.locals, list.result);
    fail_if(code, format(code, "!pat_enter(context, %s)", c_text(code->out, member->symbol.name)));
    string_list arguments = list.locals;
    if (group->members.count > 1) {
        arguments = (string_list){0};
        PUSH(code->memory, arguments, format(code, "%zu", at));
        PUSH(code->memory, arguments, argument_array(code, list.locals));
    }
    PUSH(code->memory, arguments, list.result);
    const char *pending = any_memo(group) ? declare(code, "pat_memo *", "pending", NULL) : NULL;
    if (pending)
        PUSH(code->memory, arguments, format(code, "&%s", pending));
    const char *succeeded =
        declare(code, "bool", "succeeded",
                format(code, "%s(context, %s)", body, join_strings(code->memory, arguments, ", ")));
    if (pending)
        line(code->out, "pat_memo_store(context, %s, %s ? (const void *)%s : NULL, sizeof *%s);",
             pending, succeeded, list.result, list.result);
    line(code->out, "pat_leave(context);");
    line(code->out, "return %s;", succeeded);
    blank_line(out);
    end_function(code, out, signature(code, public_name(out->owner, member), &list));
}

static void enter_member(coder *code, const function *member, const member_entry *entry,
                         const char *arguments)
{
    for (size_t i = 0; i < entry->parameters.count; i++) {
        const char *local_name = entry->parameters.items[i];
        line(code->out, "memcpy((void *)&%s, %s[%zu], sizeof(%s));", local_name, arguments, i,
             c_type(code->out, member->parameters.items[i]->type));
    }
    line(code->out, "goto %s;", entry->label);
}

/* The body of several functions holds the parameters of all, and is told which to start with. */
static parameter_list add_shared_parameters(coder *code, const group_coder *state)
{
    const tail_group *group = state->group;
    parameter_list list = {0};
    const char *first;
    const char *arguments;
    PUSH(code->memory, list.declarations, add_parameter(code, "size_t", "first", &first));
    PUSH(code->memory, list.declarations,
         add_parameter(code, "const void *const *", "arguments", &arguments));
    add_result(code, &list, group->members.items[0]);
    for (size_t i = 0; i < group->members.count; i++)
        EACH(each, group->members.items[i]->parameters)
            PUSH(code->memory, state->entries[i].parameters,
                 declare_value(code, (*each)->type, (*each)->name, NULL));
    for (size_t i = 0; i < group->members.count; i++) {
        const scope block = open_block(code, "if (%s == %zu)", first, i);
        enter_member(code, group->members.items[i], &state->entries[i], arguments);
        close_block(code, block);
    }
    return list;
}

static void emit_members(coder *code, group_coder *state)
{
    const bool is_shared = state->group->members.count > 1;
    for (size_t i = 0; i < state->group->members.count; i++) {
        if (state->group->loops)
            place_label(code, state->entries[i].label);
        const scope block = open_scope(code);
        if (is_shared)
            line(code->out, "{");
        emit_member(code, state, i);
        if (is_shared)
            close_block(code, block);
    }
}

static void define_group(emitter *owner, const tail_group *group)
{
    const function *first = group->members.items[0];
    coder *code = begin_function(owner, "return false;");
    group_coder state = {.group = group,
                         .entries = NEW_ARRAY(owner->memory, member_entry, group->members.count)};
    for (size_t i = 0; i < group->members.count && group->loops; i++)
        state.entries[i].label =
            fresh_name(code, format(code, "start_%s", group->members.items[i]->symbol.name));
    if (any_memo(group))
        state.pending = fresh_name(code, "pending");
    parameter_list list = group->members.count > 1 ? add_shared_parameters(code, &state)
                                                   : add_parameters(code, first);
    if (group->members.count == 1)
        state.entries[0].parameters = list.locals;
    if (state.pending)
        PUSH(code->memory, list.declarations, format(code, "pat_memo **%s", state.pending));
    state.result = list.result;
    emit_members(code, &state);

    unit *out = add_unit(owner);
    EACH(member, group->members)
        quote_source(out, (*member)->symbol.whole);
    const char *name = public_name(owner, first);
    if (!code->needs_frame && !state.pending && !owner->calls->runs_deep[first->symbol.index]) {
        end_function(code, out, signature(code, name, &list));
        return;
    }
    const char *body = c_private_name(owner->names, format(code, "%s_body", name));
    end_function(code, out, format(code, "static %s", signature(code, body, &list)));
    for (size_t i = 0; i < group->members.count; i++)
        emit_frame(out, &state, i, body);
}

void emit_functions(emitter *owner)
{
    EACH(each, owner->module->functions) {
        declare_function(owner, *each);
        const tail_group *group = owner->calls->groups[(*each)->symbol.index];
        if (!(*each)->is_extern && group->members.items[0] == *each)
            define_group(owner, group);
    }
}
