#include "emit/types.h"

#include "emit/names.h"

#include <float.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* NULL for a type that no module declares. */
static const symbol *declaration_of(const type *named)
{
    if (named->tag == TYPE_TREE)
        return &named->tree->symbol;
    if (named->tag == TYPE_ENUM)
        return &named->enumeration->symbol;
    if (named->tag == TYPE_OPAQUE && named->opaque->symbol.module)
        return &named->opaque->symbol;
    return NULL;
}

/* What the names of a type's list, optional and descriptor begin with. */
static const char *stem_of(const emitter *owner, const type *named)
{
    if (named->tag == TYPE_LIST || named->tag == TYPE_OPTIONAL)
        return pool_format(owner->memory, "%s_%s", stem_of(owner, named->element),
                           named->tag == TYPE_LIST ? "list" : "optional");
    if (declaration_of(named))
        return c_name(owner->names, NAME_PLAIN, declaration_of(named));
    return pool_format(owner->memory, "pat_%s", type_text(owner->memory, named));
}

static bool is_pointer_optional(const type *optional)
{
    return optional->element->tag == TYPE_TREE;
}

/* Any module may need a list or an optional, so each defines it unless another has. */
static text begin_definition(pool *memory, const char *name)
{
    text code = {.memory = memory};
    text_format(&code, "#ifndef PAT_HAS_%s\n#define PAT_HAS_%s\n", name, name);
    return code;
}

static const char *items_type(unit *out, const type *element)
{
    const char *item = c_type(out, element);
    if (item[strlen(item) - 1] == '*')
        return pool_format(out->owner->memory, "%sconst *", item);
    return pool_format(out->owner->memory, "const %s *", item);
}

static const char *list_definition(unit *out, const char *name, const type *element)
{
    pool *memory = out->owner->memory;
    const char *item = c_type(out, element);
    const char *items = items_type(out, element);
    text code = begin_definition(memory, name);
    text_format(&code, "typedef struct {\n    %sitems;\n    size_t count;\n} %s;\n\n", items, name);
    text_format(&code, "PAT_INLINE %s %s_of(%sitems, size_t count)\n", name, name, items);
    text_format(&code, "{\n    const %s list = {items, count};\n    return list;\n}\n\n", name);
    text_format(&code, "PAT_INLINE %s\n%s_copy(pat_context *context, %sitems, size_t count)\n{\n",
                name, name, items);
    text_format(&code,
                "    const pat_list copy = pat_copy_items(context, items, count, sizeof(%s));\n",
                item);
    text_format(&code, "    return %s_of((%s)copy.items, copy.count);\n}\n#endif\n\n", name, items);
    return text_string(&code);
}

static const char *optional_definition(unit *out, const char *name, const type *content)
{
    pool *memory = out->owner->memory;
    const char *value = c_declaration(memory, c_type(out, content), "value");
    text code = begin_definition(memory, name);
    text_format(&code, "typedef struct {\n    %s;\n    bool present;\n} %s;\n\n", value, name);
    text_format(&code, "PAT_INLINE %s %s_of(%s)\n{\n", name, name, value);
    text_format(&code, "    const %s optional = {value, true};\n    return optional;\n}\n\n", name);
    text_format(&code, "PAT_INLINE %s %s_null(void)\n{\n", name, name);
    text_format(&code, "    %s optional;\n    memset((void *)&optional, 0, sizeof optional);\n",
                name);
    text_add(&code, "    return optional;\n}\n#endif\n\n");
    return text_string(&code);
}

/* True the first time that `out` asks for `name`, unless the module's header has it already. */
static bool lacks(unit *out, const char *name)
{
    if (map_get(&out->needed, name) || map_get(&out->owner->header->needed, name))
        return false;
    map_put(out->owner->memory, &out->needed, name, name);
    return true;
}

void define_list_type(unit *out, const type *element)
{
    const char *name = pool_format(out->owner->memory, "%s_list", stem_of(out->owner, element));
    need(out, "%s", list_definition(out, name, element));
}

static const char *compound_type(unit *out, const type *compound)
{
    const char *name = stem_of(out->owner, compound);
    const bool is_list = compound->tag == TYPE_LIST;
    if ((is_list && declaration_of(compound->element)) || !lacks(out, name))
        return name;
    need(out, "%s",
         is_list ? list_definition(out, name, compound->element)
                 : optional_definition(out, name, compound->element));
    return name;
}

const char *c_type(unit *out, const type *spelled)
{
    switch (spelled->tag) {
    case TYPE_ERROR:
    case TYPE_INT:
        break;
    case TYPE_FLOAT:
        return "double";
    case TYPE_BOOL:
        return "bool";
    case TYPE_STRING:
        return "pat_string";
    case TYPE_ENUM:
        return stem_of(out->owner, spelled);
    case TYPE_TREE:
        return pool_format(out->owner->memory, "const %s *", stem_of(out->owner, spelled));
    case TYPE_LIST:
        return compound_type(out, spelled);
    case TYPE_OPTIONAL:
        return is_pointer_optional(spelled) ? c_type(out, spelled->element)
                                            : compound_type(out, spelled);
    case TYPE_OPAQUE:
        return declaration_of(spelled) ? stem_of(out->owner, spelled) : spelled->opaque->c_type;
    }
    return "int64_t";
}

const char *c_descriptor(unit *out, const type *described)
{
    pool *memory = out->owner->memory;
    if (declaration_of(described))
        return pool_format(memory, "&%s",
                           c_name(out->owner->names, NAME_DESCRIPTOR, declaration_of(described)));
    if (described->tag == TYPE_OPAQUE)
        return pool_format(memory, "&%s", described->opaque->descriptor);
    const char *stem = stem_of(out->owner, described);
    if (described->tag == TYPE_LIST || described->tag == TYPE_OPTIONAL) {
        const char *element = c_descriptor(out, described->element);
        need(
            out,
            "static const pat_type %s_type = {\n    %s, \"%s\", sizeof(%s), %s, NULL, NULL, NULL};",
            stem, described->tag == TYPE_LIST ? "PAT_TYPE_LIST" : "PAT_TYPE_OPTIONAL",
            type_text(memory, described), c_type(out, described), element);
    }
    return pool_format(memory, "&%s_type", stem);
}

/* Whether a cast can stand before `code` without parentheses. */
static bool is_path(const char *code)
{
    return code[strcspn(code, " ?+")] == '\0';
}

const char *c_list(unit *out, const type *list, const char *items, const char *count)
{
    pool *memory = out->owner->memory;
    const char *name = c_type(out, list);
    if (strcmp(items, "NULL") == 0)
        return pool_format(memory, "%s_of(NULL, %s)", name, count);
    const char *operand = is_path(items) ? items : pool_format(memory, "(%s)", items);
    return pool_format(memory, "%s_of((%s)%s, %s)", name, items_type(out, list->element), operand,
                       count);
}

const char *c_null(unit *out, const type *optional)
{
    if (is_pointer_optional(optional))
        return "NULL";
    return pool_format(out->owner->memory, "%s_null()", c_type(out, optional));
}

const char *c_wrap(unit *out, const type *optional, const char *content)
{
    if (is_pointer_optional(optional))
        return content;
    return pool_format(out->owner->memory, "%s_of(%s)", c_type(out, optional), content);
}

static const char *member_of(pool *memory, const char *value, const char *member)
{
    if (value[0] == '*')
        return pool_format(memory, "(%s).%s", value, member);
    return pool_format(memory, "%s.%s", value, member);
}

const char *c_content(unit *out, const type *optional, const char *value)
{
    return is_pointer_optional(optional) ? value : member_of(out->owner->memory, value, "value");
}

const char *c_presence(unit *out, const type *optional, const char *value, bool present)
{
    pool *memory = out->owner->memory;
    if (is_pointer_optional(optional))
        return pool_format(memory, "%s %s NULL", value, present ? "!=" : "==");
    return pool_format(memory, "%s%s", present ? "" : "!", member_of(memory, value, "present"));
}

static const char *int_constant(pool *memory, int64_t value)
{
    if (value == INT64_MIN)
        return "INT64_MIN";
    if (value > INT32_MIN && value <= INT32_MAX)
        return pool_format(memory, "%" PRId64, value);
    return pool_format(memory, "INT64_C(%" PRId64 ")", value);
}

/* The shortest digits that read back as `value`. */
static const char *float_constant(pool *memory, double value)
{
    const char *digits = NULL;
    for (int precision = DBL_DIG; precision <= DBL_DECIMAL_DIG; precision++) {
        digits = pool_format(memory, "%.*g", precision, value);
        if (strtod(digits, NULL) == value)
            break;
    }
    return strpbrk(digits, ".e") ? digits : pool_format(memory, "%s.0", digits);
}

const char *c_constant(unit *out, const expr *constant)
{
    pool *memory = out->owner->memory;
    switch (constant->tag) {
    case EXPR_INT:
        return int_constant(memory, constant->integer);
    case EXPR_FLOAT:
        return float_constant(memory, constant->real);
    case EXPR_BOOL:
        return constant->integer ? "true" : "false";
    case EXPR_STRING:
        return pool_format(memory, "pat_string_of(%s, %zu)", c_string(out, constant->string),
                           constant->string.length);
    case EXPR_MEMBER:
        return c_name(out->owner->names, NAME_CONSTANT,
                      &constant->type->enumeration->members.items[constant->integer]);
    case EXPR_WRAP:
        return c_wrap(out, constant->type, c_constant(out, constant->operands.items[0]));
    default:
        return c_null(out, constant->type);
    }
}
