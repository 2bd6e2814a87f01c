#include "emit/tree_parts.h"

#include "emit/types.h"

const char *name_in(const fragment *out, name_role role, const symbol *named)
{
    return c_name(out->owner->names, role, named);
}

void write_doc(fragment *out, const symbol *documented)
{
    if (documented->doc)
        comment(out, documented->doc);
}

const char *helper_name(const fragment *out, const char *before, const symbol *named,
                        const char *after)
{
    const emitter *owner = out->owner;
    return c_private_name(owner->names, pool_format(owner->memory, "%s_%s%s%s", owner->module->name,
                                                    before, named->name, after));
}

const char *define_function(codegen *gen, const char *prefix, const char *result, const char *name)
{
    end_function(gen, pool_format(gen->memory, "%s %s", prefix, result), name);
    blank_line(gen->out);
    return name;
}

const char *record_name(const fragment *out, const kind *owner)
{
    if (!is_foreign(owner->tree))
        return name_in(out, NAME_PLAIN, &owner->symbol);
    return owner->fields.count ? name_in(out, NAME_RECORD, &owner->symbol) : NULL;
}

/* Shared fields come first, so that they lie alike in every kind. */
const field *field_in_struct(const kind *owner, size_t index)
{
    return &owner->fields.items[(own_field_count(owner) + index) % owner->fields.count];
}

void write_members(fragment *out, const kind *owner)
{
    for (size_t i = 0; i < owner->fields.count; i++) {
        const field *part = field_in_struct(owner, i);
        write_doc(out, &part->symbol);
        line(out, "%s;",
             c_declaration(out->owner->memory, c_type(out, part->type),
                           name_in(out, NAME_MEMBER, &part->symbol)));
    }
}

c_exprs add_field_parameters(codegen *gen, const kind *built)
{
    c_exprs parameters = {0};
    EACH(part, built->fields)
        PUSH(gen->memory, parameters,
             c_parameter(gen->c, c_type(gen->out, part->type),
                         name_for(gen, NAME_MEMBER, &part->symbol)));
    return parameters;
}

const c_expr *add_untyped_node(codegen *gen, const tree *family, const char *hint)
{
    return c_cast(c_type(gen->out, family->type), c_parameter(gen->c, "const pat_node *", hint));
}

bool has_builder(const kind *built)
{
    return has_constructor(built) || (is_in_place(built->tree) && has_copy(built));
}

void define_constructor(codegen *gen, const kind *built)
{
    fragment *header = gen->out->owner->header;
    const char *node = c_type(header, built->tree->type);
    const char *name = name_for(gen, NAME_CONSTRUCTOR, &built->symbol);
    codegen *prototype = begin_function(header, NULL);
    add_field_parameters(prototype, built);
    write_prototype(prototype, node, name);
    blank_line(header);
    end_function(gen, node, name);
    blank_line(gen->out);
}

void define_cast(fragment *header, const kind *target)
{
    codegen *gen = begin_plain_function(header);
    const char *record =
        pool_format(gen->memory, "const %s *", name_for(gen, NAME_PLAIN, &target->symbol));
    c_return(gen->c, c_cast(record, add_parameter(gen, target->tree->type, "node")));
    define_function(gen, "static inline", record, name_for(gen, NAME_CAST, &target->symbol));
}

void write_descriptor(fragment *out, const symbol *declared, const char *tag, const char *c_type,
                      const char *details)
{
    line(out, "const pat_type %s = {%s, %s, sizeof(%s), NULL, %s};",
         name_in(out, NAME_DESCRIPTOR, declared), tag, c_text(out, declared->name), c_type,
         details);
}
