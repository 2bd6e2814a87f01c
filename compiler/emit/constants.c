#include "emit/constants.h"

#include "emit/tree_parts.h"
#include "emit/types.h"

#include <pat/generated.h>

static bool is_word(const expr *asked)
{
    return asked->tag == EXPR_INT || asked->tag == EXPR_BOOL || asked->tag == EXPR_MEMBER;
}

bool is_static_node(const bool *ruled_kinds, const expr *asked)
{
    if (!ruled_kinds || asked->tag != EXPR_CONSTRUCT || ruled_kinds[asked->kind->symbol.index])
        return false;
    EACH(each, asked->operands)
        if (!is_word(*each) && !is_static_node(ruled_kinds, *each))
            return false;
    return true;
}

typedef struct {
    pat_node_header header;
    const char *base; /* its member of the tree's type */
} defined_node;

/* Equal constants have one name, and each file that uses it has a definition of its own. */
static const char *name_of(fragment *out, const kind *built, const char *members)
{
    emitter *owner = out->owner->lasting;
    const char *name = map_get(&owner->shared_names, members);
    if (!name) {
        name = helper_name(out, "constant_", &built->symbol, "");
        map_put(owner->memory, &owner->shared_names, pool_format(owner->memory, "%s", members),
                name);
    }
    return name;
}

/* The header is what the kind's constructor would compute. */
static defined_node define_node(fragment *out, const expr *constant)
{
    pool *memory = out->owner->memory;
    const kind *built = constant->kind;
    const char **values = NEW_ARRAY(memory, const char *, built->fields.count);
    pat_digest digest = pat_digest_start((uint32_t)built->position);
    EACH(part, built->fields) {
        const expr *value = constant->operands.items[part->position];
        const defined_node child = is_word(value) ? (defined_node){0} : define_node(out, value);
        values[part->position] = child.base ? pool_format(memory, "&%s", child.base)
                                            : c_spelling(c_constant(out, value));
        if (!part->carried && child.base)
            pat_digest_node(&digest, &child.header);
        else if (!part->carried)
            pat_digest_int(&digest, value->integer);
    }
    const pat_node_header header = {(uint32_t)built->position, pat_digest_size(&digest),
                                    digest.hash, digest.contents | UINT64_C(1) << built->bit};
    text members = {.memory = memory};
    text_format(&members, "{%s, %u, %s, %s}", name_in(out, NAME_CONSTANT, &built->symbol),
                (unsigned)header.size, c_spelling(c_bits(memory, header.hash)),
                c_spelling(c_bits(memory, header.contents)));
    for (size_t i = 0; i < built->fields.count; i++)
        text_format(&members, ", %s", values[field_in_struct(built, i)->position]);
    const char *name = name_of(out, built, text_string(&members));
    need(out, "static const %s %s = {%s};", name_in(out, NAME_PLAIN, &built->symbol), name,
         text_string(&members));
    return (defined_node){header, pool_format(memory, "%s.base", name)};
}

const c_expr *static_node(codegen *gen, const expr *constant)
{
    return c_address(atom(gen, define_node(gen->out, constant).base));
}
