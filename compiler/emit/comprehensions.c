/* List literals and comprehensions. */
#include "emit/descent.h"
#include "emit/expressions.h"
#include "emit/searching.h"
#include "emit/types.h"
#include "emit/values.h"

const char *typed_list(coder *code, const type *list, const char *hint, const char *untyped)
{
    return declare_value(code, list, hint,
                         c_list(code->out, list, format(code, "%s.items", untyped),
                                format(code, "%s.count", untyped)));
}

static const char *item_size(coder *code, const type *list)
{
    return format(code, "sizeof(%s)", c_type(code->out, list->element));
}

/* Evaluates an element, or a spread's list, into a local. */
static const char *part_local(coder *code, const type *list, const expr *part)
{
    const bool is_spread = part->tag == EXPR_SPREAD;
    const char *hint = is_spread ? "part" : "item";
    return as_local(code, is_spread ? list : list->element, hint,
                    emit_named_expr(code, part, hint));
}

/* `most` is how many elements may yet be added, or NULL if that is not known. */
static void add_part(coder *code, const type *list, const char *builder, const expr *part,
                     const char *value, const char *most)
{
    const char *size = item_size(code, list);
    if (part->tag == EXPR_SPREAD)
        stop_if(code, format(code, "!pat_extend(context, &%s, %s.items, %s.count, %s)", builder,
                             value, value, size));
    else if (most)
        stop_if(code, format(code, "!pat_collect(context, &%s, &%s, %s, %s)", builder, value, size,
                             most));
    else
        stop_if(code, format(code, "!pat_push(context, &%s, &%s, %s)", builder, value, size));
}

static void reserve(coder *code, const type *list, const char *builder, const char *count)
{
    stop_if(code, format(code, "!pat_reserve(context, &%s, %s, %s)", builder, count,
                         item_size(code, list)));
}

/* A leading spread is adopted, not copied, so that appending to a list in a loop stays linear. */
static const char *emit_concatenation(coder *code, const expr *list, const char *hint)
{
    string_list values = {0};
    string_list lengths = {0};
    size_t singles = 0;
    EACH(part, list->operands) {
        PUSH(code->memory, values, part_local(code, list->type, *part));
        if ((*part)->tag == EXPR_SPREAD)
            PUSH(code->memory, lengths, format(code, "%s.count", values.items[values.count - 1]));
        else
            singles++;
    }
    const char *builder = declare(code, "pat_builder", "builder", NULL);
    if (list->operands.items[0]->tag != EXPR_SPREAD)
        reserve(code, list->type, builder,
                format(code, "%s + %zu", join_strings(code->memory, lengths, " + "), singles));
    for (size_t i = 0; i < values.count; i++)
        add_part(code, list->type, builder, list->operands.items[i], values.items[i], NULL);
    return typed_list(code, list->type, hint, builder);
}

const char *emit_list(coder *code, const expr *list, const char *hint)
{
    EACH(part, list->operands)
        if ((*part)->tag == EXPR_SPREAD)
            return emit_concatenation(code, list, hint);
    if (list->operands.count == 0)
        return c_list(code->out, list->type, "NULL", "0");
    const string_list values = emit_operands(code, list);
    const char *array = c_declaration(code->memory, c_type(code->out, list->type->element), "*");
    const char *items = declare(code, array, "items",
                                format(code, "(%s)pat_allocate(context, %zu * %s)", array,
                                       values.count, item_size(code, list->type)));
    stop_if(code, format(code, "!%s", items));
    for (size_t i = 0; i < values.count; i++)
        line(code->out, "%s[%zu] = %s;", items, i, values.items[i]);
    return c_list(code->out, list->type, items, format(code, "%zu", values.count));
}

/* One round of a comprehension's loop. A failed step skips the element; a failed result fails the
 * whole comprehension. */
static void collect(coder *code, const expr *comprehension, const char *builder,
                    const char *subject, const char *most, const char *on_match)
{
    const match_case *each = &comprehension->cases.items[0];
    attempt *round = code->fail;
    const bool counted = code->counts_ways;
    code->counts_ways = each->impure;
    code->inner_depth++;
    open_choice *choices = open_first_match(code, steps_on(code, each, subject));
    code->inner_depth--;
    attempt *resumed = code->fail;
    code->fail = round->outer;
    if (on_match)
        line(code->out, "%s", on_match);
    name_captures(code);
    const type *list = comprehension->type;
    add_part(code, list, builder, each->result, part_local(code, list, each->result), most);
    code->fail = resumed;
    if (choices)
        write_jump(code, jump_to(code, round, false));
    close_steps(code, choices);
    code->counts_ways = counted;
}

const char *emit_for_in(coder *code, const expr *comprehension, const char *hint)
{
    const expr *input = comprehension->operands.items[0];
    const match_case *each = &comprehension->cases.items[0];
    const char *list = as_local(code, input->type, "list", emit_expr(code, input));
    const char *count = format(code, "%s.count", list);
    const char *builder = declare(code, "pat_builder", "builder", NULL);
    spend(code, count);

    const loop rounds = open_counted_loop(code, "i", "0", format(code, "< %s", count));
    const bool is_named = each->pattern->tag == PATTERN_BIND && each->pattern->variable->name;
    const char *element = declare_value(code, input->type->element,
                                        is_named ? each->pattern->variable->name : "element",
                                        format(code, "%s.items[%s]", list, rounds.counter));
    collect(code, comprehension, builder, element, format(code, "%s - %s", count, rounds.counter),
            NULL);
    close_loop(code, rounds);
    return typed_list(code, comprehension->type, hint, builder);
}

const char *emit_for_inside(coder *code, const expr *comprehension, const char *hint)
{
    const char *builder = declare(code, "pat_builder", "builder", NULL);
    const descent walk = open_descent(code, comprehension, descent_root(code, comprehension));
    const char *node = typed_candidate(code, &walk, walk.wanted.items[0].family);
    collect(code, comprehension, builder, node, NULL,
            format(code, "pat_search_accept(%s);", walk.search));
    close_descent(code, &walk, "NULL");
    return typed_list(code, comprehension->type, hint, builder);
}
