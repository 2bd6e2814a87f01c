#include "emit/accessors.h"

#include "emit/trees.h"
#include "emit/types.h"

const char *c_kind_of(unit *out, const tree *family, const char *node)
{
    pool *memory = out->owner->memory;
    if (is_foreign(family))
        return pool_format(memory, "%s(context, %s)", name_in(out, NAME_KIND_OF, &family->symbol),
                           node);
    return node[0] == '*' || node[0] == '&' || node[0] == '('
               ? pool_format(memory, "(%s)->kind", node)
               : pool_format(memory, "%s->kind", node);
}

const char *c_kind_label(unit *out, const kind *labelled)
{
    return name_in(out, NAME_CONSTANT, &labelled->symbol);
}

const char *c_field(unit *out, const kind *owner, const field *read, const char *node)
{
    pool *memory = out->owner->memory;
    if (is_foreign(owner->tree))
        return pool_format(memory, "%s(context, %s)", name_in(out, NAME_GETTER, &read->symbol),
                           node);
    return pool_format(memory, "%s(%s)->%s", name_in(out, NAME_CAST, &owner->symbol), node,
                       name_in(out, NAME_MEMBER, &read->symbol));
}

const char *c_shared_field(unit *out, const kind *model, const field *read, const char *node)
{
    return pool_format(out->owner->memory, "PAT_FIELD(%s, %s, %s, %s)", c_type(out, read->type),
                       node, name_in(out, NAME_PLAIN, &model->symbol),
                       name_in(out, NAME_MEMBER, &read->symbol));
}

const char *c_construct(unit *out, const kind *built, string_list fields)
{
    pool *memory = out->owner->memory;
    return pool_format(memory, "%s(context%s%s)", name_in(out, NAME_CONSTRUCTOR, &built->symbol),
                       fields.count ? ", " : "", join_strings(memory, fields, ", "));
}

bool has_cursor(const field *read)
{
    return find_binding(read->bindings, "item") != NULL;
}

/* C++ lets a jump pass a declaration only if it has no initializer. */
void declare_cursor(unit *out, const kind *owner, const field *read, const char *node,
                    const char *name)
{
    (void)owner;
    line(out, "%s %s;", name_in(out, NAME_CURSOR, &read->symbol), name);
    line(out, "%s(context, %s, &%s);", name_in(out, NAME_CURSOR_OPEN, &read->symbol), node, name);
}

const char *c_cursor_count(unit *out, const field *read, const char *cursor, const char *limit)
{
    return pool_format(out->owner->memory, "%s(context, &%s, %s)",
                       name_in(out, NAME_CURSOR_COUNT, &read->symbol), cursor, limit);
}

const char *c_cursor_element(unit *out, const field *read, const char *cursor, const char *index)
{
    return pool_format(out->owner->memory, "%s(context, &%s, %s)",
                       name_in(out, NAME_CURSOR_AT, &read->symbol), cursor, index);
}

const char *c_cursor_list(unit *out, const kind *owner, const field *read, const char *node,
                          const char *result)
{
    (void)owner;
    return pool_format(out->owner->memory, "%s(context, %s, %s)",
                       name_in(out, NAME_GETTER, &read->symbol), node, result);
}
