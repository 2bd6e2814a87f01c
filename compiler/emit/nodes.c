/* Takes a tree that is not foreign, and yields its node structs, casts and constructors. */
#include "emit/trees.h"
#include "emit/types.h"

void declare_generated_tree(fragment *header, const tree *family)
{
    const char *kind_type = name_in(header, NAME_KIND_TYPE, &family->symbol);
    const char *name = name_in(header, NAME_PLAIN, &family->symbol);
    line(header, "typedef enum {");
    EACH(member, family->kinds)
        line(header, "%s,", name_in(header, NAME_CONSTANT, &(*member)->symbol));
    line(header, "} %s;", kind_type);
    blank_line(header);
    write_doc(header, &family->symbol);
    line(header, "typedef struct %s {", name);
    line(header, "%s kind;", kind_type);
    line(header, "uint32_t size;");
    line(header, "uint64_t hash;");
    line(header, "uint64_t contents;");
    line(header, "} %s;", name);
}

static bool is_generated_node(const type *held)
{
    if (held->tag == TYPE_OPTIONAL)
        held = held->element;
    return held->tag == TYPE_TREE && !is_foreign(held->tree);
}

static const c_expr *digest_call(codegen *gen, const c_expr *digest, const type *held,
                                 const c_expr *value)
{
    if (held->tag == TYPE_INT || held->tag == TYPE_BOOL || held->tag == TYPE_ENUM)
        return C_CALL("pat_digest_int", digest, value);
    if (held->tag == TYPE_FLOAT || held->tag == TYPE_STRING)
        return C_CALL(held->tag == TYPE_FLOAT ? "pat_digest_float" : "pat_digest_string", digest,
                      value);
    if (is_generated_node(held))
        return C_CALL("pat_digest_node", digest, value);
    if (held->tag == TYPE_LIST && is_generated_node(held->element))
        return C_CALL("pat_digest_nodes", digest, c_dot(value, "items"), c_dot(value, "count"));
    return C_CALL("pat_digest_value", digest, descriptor_of(gen, held), c_address(value));
}

static void write_constructor(fragment *out, const kind *built)
{
    codegen *gen = begin_function(out, NULL);
    const c_exprs fields = add_field_parameters(gen, built);
    const char *record = name_for(gen, NAME_PLAIN, &built->symbol);
    const char *pointer = pool_format(gen->memory, "%s *", record);
    const c_expr *label = atom(gen, name_for(gen, NAME_CONSTANT, &built->symbol));
    const c_expr *node = declare(
        gen, pointer, "node",
        c_cast(pointer, C_CALL("pat_allocate", gen->context, C_CALL("sizeof", atom(gen, record)))));
    c_return_if(gen->c, c_not(node), atom(gen, "NULL"));
    const c_expr *digest = declare(gen, "pat_digest", "digest", C_CALL("pat_digest_start", label));
    EACH(part, built->fields)
        if (!part->carried)
            c_evaluate(gen->c, digest_call(gen, c_address(digest), part->type,
                                           fields.items[part->position]));
    const c_expr *base = c_arrow(node, "base");
    const c_expr *bit = c_binary(atom(gen, "UINT64_C(1)"), "<<", number(gen, built->bit));
    c_assign(gen->c, c_dot(base, "kind"), label);
    c_assign(gen->c, c_dot(base, "size"), C_CALL("pat_digest_size", c_address(digest)));
    c_assign(gen->c, c_dot(base, "hash"), c_dot(digest, "hash"));
    c_assign(gen->c, c_dot(base, "contents"), c_binary(c_dot(digest, "contents"), "|", bit));
    EACH(part, built->fields)
        c_assign(gen->c, c_arrow(node, name_for(gen, NAME_MEMBER, &part->symbol)),
                 fields.items[part->position]);
    c_return(gen->c, c_address(base));
    define_constructor(gen, built);
}

void emit_generated_kind(emitter *owner, const kind *declared)
{
    fragment *header = owner->header;
    write_doc(header, &declared->symbol);
    line(header, "typedef struct {");
    line(header, "%s base;", name_in(header, NAME_PLAIN, &declared->tree->symbol));
    write_members(header, declared);
    line(header, "} %s;", name_in(header, NAME_PLAIN, &declared->symbol));
    blank_line(header);
    write_constructor(add_fragment(owner), declared);
    define_cast(header, declared);
}
