/* Takes a module's rulesets, and yields for each its decision trees, the descriptor that the
 * runtime's driver runs, and typed entry points. */
#include "emit/accessors.h"
#include "emit/declarations.h"
#include "emit/descent.h"
#include "emit/exploring.h"
#include "emit/normalizers.h"
#include "emit/reach.h"
#include "emit/rules.h"
#include "emit/tree_parts.h"
#include "emit/types.h"

static bool reaches_all(pool *memory, const tree *root, tree_list wanted)
{
    const tree_list reached = trees_within(memory, root);
    EACH(each, wanted)
        if (!lists_tree(reached, *each))
            return false;
    return true;
}

static void add_visible_trees(pool *memory, tree_list *trees, const module *viewer, map *seen)
{
    if (map_get(seen, viewer->name))
        return;
    map_put(memory, seen, viewer->name, viewer);
    EACH(imported, viewer->build_imports)
        add_visible_trees(memory, trees, *imported, seen);
    EACH(each, viewer->trees)
        PUSH(memory, *trees, *each);
}

/* The tree that the plain entry point takes: the first declared that can hold all that the rules
 * rewrite, so that adding a rule rarely changes its signature. */
static const tree *main_tree(pool *memory, tree_list visible, tree_list rewritten)
{
    EACH(each, visible)
        if (reaches_all(memory, *each, rewritten))
            return *each;
    return rewritten.count > 0 ? rewritten.items[0] : NULL;
}

static void define_entry_in_place(fragment *out, const char *name, const char *descriptor,
                                  const tree *family)
{
    codegen *gen = begin_function(out, NULL);
    const char *array =
        pool_format(gen->memory, "%s **", name_for(gen, NAME_PLAIN, &family->symbol));
    const c_expr *nodes = c_cast("void *", c_parameter(gen->c, array, "nodes"));
    c_return(gen->c, C_CALL("pat_rewrite_in_place", gen->context, atom(gen, descriptor),
                            descriptor_of(gen, family->type), c_cast("const pat_node **", nodes),
                            c_parameter(gen->c, "size_t", "count")));
    blank_line(out);
    end_function(gen, "PAT_INLINE pat_status", name);
}

/* An entry is inline, so that a host links the driver only if it calls one. */
static void define_entry(fragment *out, const char *name, const char *descriptor,
                         const tree *family)
{
    if (is_in_place(family)) {
        define_entry_in_place(out, name, descriptor, family);
        return;
    }
    codegen *gen = begin_function(out, NULL);
    const char *node = c_type(out, family->type);
    const c_expr *root = c_parameter(gen->c, node, "root");
    const c_expr *result = c_parameter(gen->c, c_declaration(gen->memory, node, "*"), "result");
    const c_expr *rewritten = declare(gen, "const pat_node *", "rewritten", NULL);
    const c_expr *status =
        declare(gen, "pat_status", "status",
                C_CALL(is_plain_tree(gen, family) ? "pat_rewrite_plain" : "pat_rewrite",
                       gen->context, atom(gen, descriptor), descriptor_of(gen, family->type),
                       as_pat_node(root), c_address(rewritten)));
    c_assign(gen->c, c_prefix("*", result), c_cast(node, rewritten));
    c_return(gen->c, status);
    blank_line(out);
    end_function(gen, "PAT_INLINE pat_status", name);
}

static void define_factory(fragment *out, const ruleset *rules, const char *descriptor,
                           const tree *family)
{
    const char *node = c_type(out, family->type);
    EACH(member, family->kinds) {
        if (!has_constructor(*member))
            continue;
        codegen *gen = begin_function(out, NULL);
        const c_expr *made = construct_node(gen, *member, add_field_parameters(gen, *member));
        c_return(gen->c, c_cast(node, C_CALL("pat_settle", gen->context, atom(gen, descriptor),
                                             descriptor_of(gen, family->type), as_pat_node(made))));
        blank_line(out);
        end_function(gen, pool_format(gen->memory, "PAT_INLINE %s", node),
                     c_entry_name(out->owner->names, rules, &(*member)->symbol));
    }
}

static void define_entries(fragment *out, const ruleset *rules, const char *descriptor,
                           tree_list visible)
{
    const emitter *owner = out->owner;
    tree_list rewritten = {0};
    const rule_list all = all_rules(owner->memory, owner->program, rules);
    EACH(each, all)
        add_tree(owner->memory, &rewritten, (*each)->tree);
    const tree *usual = main_tree(owner->memory, visible, rewritten);
    if (!usual)
        return;
    define_entry(out, c_name(owner->names, NAME_PLAIN, &rules->symbol), descriptor, usual);
    add_tree(owner->memory, &rewritten, usual);
    EACH(each, visible) {
        if (!lists_tree(rewritten, *each))
            continue;
        define_entry(out, c_entry_name(owner->names, rules, &(*each)->symbol), descriptor, *each);
        if (rules->factory)
            define_factory(out, rules, descriptor, *each);
    }
}

static const char *define_trees(fragment *out, const ruleset *rules, const char *stem)
{
    pool *memory = out->owner->memory;
    pool *scratch = pool_new();
    const tree_decisions decided = decide_rules(scratch, rules->rules);
    const normalizer_plan *direct = emit_normalizers(out->owner, rules, stem);
    string_list rows = {0};
    EACH(each, decided) {
        const char *apply = c_private_name(
            out->owner->names, pool_format(memory, "%s_at_%s", stem, each->family->symbol.name));
        comment(out, pool_format(memory, "The first rule of `%s` that fires at this node.",
                                 rules->symbol.name));
        emit_apply(out, apply, each);
        blank_line(out);
        PUSH(memory, rows,
             pool_format(memory, "{%s, %s, %s}", c_candidates(out, each), apply,
                         write_normalize(out, direct, each->family, apply)));
    }
    pool_free(scratch);
    return define_table(out, "pat_tree_rules", stem, "trees", rows);
}

static void define_ruleset(emitter *owner, const ruleset *rules, tree_list visible)
{
    fragment *out = add_fragment(owner);
    const char *stem = pool_format(owner->memory, "%s_%s", owner->module->name, rules->symbol.name);
    const char *name = c_name(owner->names, NAME_DESCRIPTOR, &rules->symbol);
    const char *address = descriptor_address(out, "pat_ruleset", &rules->symbol);
    string_list members = {0};
    EACH(each, rules->rules)
        PUSH(owner->memory, members, rule_address(out, *each));
    string_list phases = {0};
    EACH(each, rules->phases)
        PUSH(owner->memory, phases, descriptor_address(out, "pat_ruleset", &(*each)->symbol));
    const char *trees = define_trees(out, rules, stem);
    const char *listed = define_table(out, "pat_rule *const", stem, "rules", members);
    const char *search = define_search(out, rules, stem);
    line(out, "const pat_ruleset %s = {%s, %s, %s, %s, %s, %s, %s, %s};", name,
         c_text(out, rules->symbol.name), truth(rules->top_down), truth(rules->once),
         rules->repeat ? "pat_run_recursive_pass" : "NULL", trees, listed,
         define_table(out, "pat_ruleset *const", stem, "phases", phases), search);
    if (rules->is_phase || rules->symbol.is_private)
        return;
    fragment *declared = new_fragment(owner);
    line(declared, "extern const pat_ruleset %s;", name);
    define_entries(declared, rules, address, visible);
    add_to_header(declared, &rules->symbol);
}

void emit_rulesets(emitter *owner)
{
    tree_list visible = {0};
    add_visible_trees(owner->memory, &visible, owner->module, &(map){0});
    EACH(each, owner->module->rulesets)
        if (is_emitted(owner, &(*each)->symbol))
            define_ruleset(owner, *each, visible);
}
