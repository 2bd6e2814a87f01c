/* Takes an enum or a tree, and yields the pat_type through which the runtime handles its values. */
#include "emit/accessors.h"
#include "emit/reach.h"
#include "emit/trees.h"
#include "emit/types.h"

void emit_enum_descriptor(emitter *owner, const enumeration *declared)
{
    fragment *out = add_fragment(owner);
    const char *members = helper_name(out, "", &declared->symbol, "_members");
    const char *table = helper_name(out, "", &declared->symbol, "_enum");
    string_list names = {0};
    EACH(member, declared->members)
        PUSH(owner->memory, names, c_text(out, member->name));
    list_line(out, pool_format(owner->memory, "static const char *const %s[] = {", members), names,
              "};");
    line(out, "static const pat_enum %s = {%s, %zu};", table, members, names.count);
    write_descriptor(out, &declared->symbol, "PAT_TYPE_ENUM", c_type(out, declared->type),
                     pool_format(owner->memory, "NULL, &%s, NULL", table));
}

static const char *write_fields(fragment *out, const kind *owner, const char *record)
{
    if (!owner->fields.count)
        return "NULL";
    pool *memory = out->owner->memory;
    const char *table = helper_name(out, "", &owner->symbol, "_fields");
    line(out, "static const pat_field %s[] = {", table);
    EACH(part, owner->fields) {
        const expr *preset = part->default_value;
        list_line(out, "{",
                  STRINGS(c_text(out, part->symbol.name), c_descriptor(out, part->type),
                          pool_format(memory, "offsetof(%s, %s)", record,
                                      name_in(out, NAME_MEMBER, &part->symbol)),
                          preset ? c_text(out, span_text(memory, preset->location)) : "NULL",
                          truth(part->carried)),
                  "},");
    }
    line(out, "};");
    blank_line(out);
    return table;
}

static const char *write_build(fragment *out, const kind *owner, const char *record)
{
    if (!has_builder(owner))
        return "NULL";
    codegen *gen = begin_function(out, NULL);
    const char *pointer = pool_format(gen->memory, "const %s *", record ? record : "void");
    const c_expr *fields = declare(gen, pointer, "fields",
                                   c_cast(pointer, c_parameter(gen->c, "const void *", "record")));
    c_exprs arguments = {0};
    EACH(part, owner->fields)
        PUSH(gen->memory, arguments, c_arrow(fields, name_for(gen, NAME_MEMBER, &part->symbol)));
    c_return(gen->c, as_pat_node(construct_node(gen, owner, arguments)));
    return define_function(gen, "static", "const pat_node *",
                           helper_name(out, "build_", &owner->symbol, ""));
}

static const char *write_unpack(fragment *out, const kind *owner, const char *record)
{
    if (!is_foreign(owner->tree))
        return "NULL";
    codegen *gen = begin_function(out, NULL);
    const c_expr *node = add_untyped_node(gen, owner->tree, "node");
    const char *pointer = pool_format(gen->memory, "%s *", record ? record : "void");
    const c_expr *fields =
        declare(gen, pointer, "fields", c_cast(pointer, c_parameter(gen->c, "void *", "record")));
    EACH(part, owner->fields) {
        const c_expr *member = c_arrow(fields, name_for(gen, NAME_MEMBER, &part->symbol));
        const char *getter = name_for(gen, NAME_GETTER, &part->symbol);
        if (has_cursor(part))
            c_evaluate(gen->c, C_CALL(getter, gen->context, node, c_address(member)));
        else
            c_assign(gen->c, member, C_CALL(getter, gen->context, node));
    }
    c_return(gen->c, c_not(has_error(gen)));
    return define_function(gen, "static", "bool", helper_name(out, "unpack_", &owner->symbol, ""));
}

/* Writes what the kind's pat_kind points at, and gives that struct's members. */
static string_list describe_kind(fragment *out, const kind *owner)
{
    pool *memory = out->owner->memory;
    const char *record = record_name(out, owner);
    string_list members = {0};
    PUSH(memory, members, c_text(out, owner->symbol.name));
    PUSH(memory, members, record ? pool_format(memory, "sizeof(%s)", record) : "0");
    PUSH(memory, members, write_fields(out, owner, record));
    PUSH(memory, members, pool_format(memory, "%zu", owner->fields.count));
    PUSH(memory, members, write_build(out, owner, record));
    PUSH(memory, members, write_unpack(out, owner, record));
    PUSH(memory, members, write_child_setter(out, owner));
    PUSH(memory, members, write_change(out, owner));
    PUSH(memory, members, truth(has_copy(owner)));
    PUSH(memory, members, truth(find_binding(owner->bindings, "walk")));
    PUSH(memory, members, truth(owner->is_scope));
    return members;
}

static const char *write_kind_index(fragment *out, const tree *family)
{
    if (!is_foreign(family))
        return "NULL";
    codegen *gen = begin_function(out, NULL);
    c_open_switch(gen->c, kind_of_node(gen, family, add_untyped_node(gen, family, "node")));
    EACH(member, family->kinds) {
        c_open_case(gen->c, C_EXPRS(atom(gen, c_kind_label(out, *member))));
        c_return(gen->c, number(gen, (*member)->position));
        c_close(gen->c);
    }
    c_close(gen->c);
    c_return(gen->c, number(gen, family->kinds.count));
    return define_function(gen, "static", "size_t",
                           helper_name(out, "", &family->symbol, "_kind_index"));
}

/* Gives the three members of the pat_tree that say what its kinds hold. */
static const char *describe_children(fragment *out, const tree *family)
{
    pool *memory = out->owner->memory;
    size_t child_fields = 0;
    EACH(member, family->kinds)
        EACH(each, (*member)->fields)
            child_fields += tree_held_by(each) != NULL;
    const tree_list within = trees_within(memory, family);
    string_list rows = {0};
    for (size_t i = 1; i < within.count; i++)
        PUSH(memory, rows, c_descriptor(out, within.items[i]->type));
    const char *stem = name_in(out, NAME_PLAIN, &family->symbol);
    return pool_format(memory, "%s, %zu", define_table(out, "pat_type *const", stem, "held", rows),
                       child_fields);
}

void emit_tree_descriptor(emitter *owner, const tree *family)
{
    fragment *out = add_fragment(owner);
    VECTOR(string_list) kinds = {0};
    EACH(member, family->kinds)
        PUSH(owner->memory, kinds, describe_kind(out, *member));
    const char *kind_index = write_kind_index(out, family);
    const char *walked = write_walked_kind(out, family);
    const char *equal = write_host_operation(out, family, "equal");
    const char *in_place = write_in_place(out, family);
    const char *map_children = write_map_children(out, family);
    const char *kind_table = helper_name(out, "", &family->symbol, "_kinds");
    const char *table = helper_name(out, "", &family->symbol, "_tree");
    line(out, "static const pat_kind %s[] = {", kind_table);
    EACH(members, kinds)
        list_line(out, "{", *members, "},");
    line(out, "};");
    blank_line(out);
    const char *children = describe_children(out, family);
    line(out, "static const pat_tree %s = {%s, %zu, %s, %s, %s, %s, %s, %s, %s};", table,
         kind_table, kinds.count, kind_index, walked, equal, in_place, truth(family->has_identity),
         children, map_children);
    write_descriptor(out, &family->symbol, "PAT_TYPE_TREE", c_type(out, family->type),
                     pool_format(owner->memory, "&%s, NULL, NULL", table));
}
