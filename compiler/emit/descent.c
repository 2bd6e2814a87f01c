#include "emit/descent.h"

#include "emit/deciding.h"
#include "emit/expressions.h"
#include "emit/reach.h"
#include "emit/tree_parts.h"
#include "emit/types.h"
#include "emit/values.h"

#include <assert.h>

typedef struct {
    match_action action;
    tree_decisions wanted;
    const c_expr *search;
    const c_expr *candidate;
    fail_scope *iteration;
    bool is_guarded; /* by a test of the root's contents */
    bool is_mapped;  /* `search` is a pat_inside */
} descent;

/* Asks for a static array, whose name is the same wherever the same rows are wanted. */
static const char *shared_array(fragment *out, const char *element, const char *stem,
                                string_list rows)
{
    emitter *owner = out->owner->lasting;
    const char *content = join_strings(out->owner->memory, rows, ", ");
    const char *wanted = pool_format(out->owner->memory, "%s_%s", owner->module->name, stem);
    const char *key = pool_format(owner->memory, "%s %s", wanted, content);
    const char *name = map_get(&owner->shared_names, key);
    if (!name) {
        name = c_private_name(owner->names, wanted);
        map_put(owner->memory, &owner->shared_names, key, name);
    }
    need(out, "static const %s %s[] = {%s};", element, name, content);
    return name;
}

static uint64_t candidate_bits(const tree_decision *decided)
{
    const kind_set kinds = decided->kinds.count > 0 ? decided->kinds : decided->family->kinds;
    /* A node that holds a foreign one has every bit, so any will do for the omitted kinds. */
    return kinds.count > 0 ? bits_of(kinds) : 1;
}

const char *c_candidates(fragment *out, const tree_decision *decided)
{
    pool *memory = out->owner->memory;
    const char *kinds = "NULL";
    if (decided->kinds.count > 0) {
        string_list flags = {0};
        EACH(member, decided->family->kinds)
            PUSH(memory, flags, kind_set_has(decided->kinds, *member) ? "1" : "0");
        PUSH(memory, flags, "0"); /* for a foreign node of a kind that the binding omits */
        kinds = shared_array(out, "bool",
                             pool_format(memory, "%s_kinds", decided->kinds.items[0]->symbol.name),
                             flags);
    }
    return pool_format(memory, "{%s, %s, %s}", c_descriptor(out, decided->family->type), kinds,
                       c_spelling(c_bits(memory, candidate_bits(decided))));
}

/* Whether it is a generated node, or a list of them. */
static bool has_contents(const type *input)
{
    const type *held = input->tag == TYPE_LIST ? input->element : input;
    return held->tag == TYPE_TREE && !is_foreign(held->tree);
}

static const c_expr *may_hold(codegen *gen, const type *input, const c_expr *root, uint64_t bits)
{
    return input->tag == TYPE_LIST
               ? C_CALL("pat_any_may_hold", untyped_list(root), c_bits(gen->memory, bits))
               : C_CALL("pat_may_hold", root, c_bits(gen->memory, bits));
}

static bool tests_only_kind(const pattern *asked)
{
    if (asked->tag == PATTERN_NAMED)
        return tests_only_kind(asked->named->pattern);
    if (asked->tag == PATTERN_KIND)
        return asked->parts.count == 0;
    bool holds =
        asked->tag == PATTERN_BIND || asked->tag == PATTERN_ALL || asked->tag == PATTERN_EITHER;
    EACH(part, asked->parts)
        holds = holds && tests_only_kind(*part);
    return holds;
}

/* Whether a node of `root` that has one of the `bits` is sure to hold one of the kinds. */
static bool bits_are_exact(pool *memory, const tree *root, kind_set kinds, uint64_t bits)
{
    const tree_list reached = trees_within(memory, root);
    EACH(family, reached) {
        if (is_foreign(*family))
            return false;
        EACH(member, (*family)->kinds)
            if ((bits >> (*member)->bit & 1) && !kind_set_has(kinds, *member))
                return false;
    }
    return true;
}

const c_expr *finds_by_contents(codegen *gen, const expr *comprehension)
{
    const expr *input = comprehension->operands.items[0];
    const match_case *sought = &comprehension->cases.items[0];
    const kind_set kinds = sought->pattern->proved->kinds;
    const uint64_t bits = bits_of(kinds);
    if (!has_contents(input->type) || !bits || sought->clauses.count > 0 ||
        !tests_only_kind(sought->pattern) ||
        !bits_are_exact(gen->memory, innermost_type(input->type)->tree, kinds, bits))
        return NULL;
    return may_hold(gen, input->type, emit_local(gen, input, "root"), bits);
}

static const c_expr *begin_search(codegen *gen, const descent *walk, const type *input,
                                  const c_expr *root, string_list rows, bool impure)
{
    c_exprs arguments =
        C_EXPRS(gen->context, descriptor_of(gen, input), c_address(root),
                atom(gen, shared_array(gen->out, "pat_candidates", "wanted", rows)));
    if (!walk->is_mapped)
        PUSH(gen->memory, arguments, number(gen, rows.count));
    PUSH(gen->memory, arguments, atom(gen, truth(!impure)));
    return walk->is_mapped
               ? declare(gen, "pat_inside *", "search", c_call("pat_inside_begin", arguments))
               : declare(gen, "pat_search *", "search", c_call("pat_search_begin", arguments));
}

static const c_expr *end_search(const descent *walk, const c_expr *result)
{
    return walk->is_mapped ? C_CALL("pat_inside_end", walk->search)
                           : C_CALL("pat_search_end", walk->search, result);
}

/* Opens the loop over the nodes in `root` that `searched`'s cases may match. If `goes_on` is not
 * NULL, the loop ends once that is false. */
static descent open_descent(codegen *gen, const expr *searched, const c_expr *root,
                            const c_expr *goes_on)
{
    const type *input = searched->operands.items[0]->type;
    const tree *family = innermost_type(input)->tree;
    descent walk = {.is_guarded = has_contents(input),
                    .is_mapped = searched->tag == EXPR_FOR_INSIDE && family &&
                                 is_mappable(gen->memory, family)};
    string_list rows = {0};
    uint64_t bits = 0;
    bool impure = false;
    EACH(each, searched->cases) {
        impure |= each->impure;
        if (is_decided(walk.wanted, each->pattern->type->tree))
            continue;
        const tree_decision decided =
            decide_cases(gen->memory, each->pattern->type, searched->cases);
        PUSH(gen->memory, walk.wanted, decided);
        PUSH(gen->memory, rows, c_candidates(gen->out, &decided));
        bits |= candidate_bits(&decided);
    }
    /* Most searches are for rare kinds, and a generated root says at once that it has none. */
    if (walk.is_guarded)
        c_open_if(gen->c, may_hold(gen, input, root, bits));
    gen->needs_frame = true;
    walk.search = begin_search(gen, &walk, input, root, rows, impure);
    stop_if(gen, c_not(walk.search));
    walk.candidate = declare(gen, "const pat_node *", "candidate", NULL);
    fail_scope *ending = NEW(gen->memory, fail_scope);
    *ending = (fail_scope){gen->fail, .cleanup = end_search(&walk, atom(gen, "NULL"))};
    gen->fail = ending;
    const c_expr *next =
        c_binary(walk.candidate, "=",
                 C_CALL(walk.is_mapped ? "pat_inside_next" : "pat_search_next", walk.search));
    walk.iteration = open_while(gen, goes_on ? c_binary(goes_on, "&&", next) : next);
    return walk;
}

static const c_expr *typed_candidate(codegen *gen, const descent *walk, const tree *family)
{
    return declare_value(gen, family->type, family->symbol.name,
                         c_cast(c_type(gen->out, family->type), walk->candidate));
}

static void close_descent(codegen *gen, const descent *walk, const c_expr *result)
{
    close_loop(gen);
    gen->fail = gen->fail->outer;
    c_evaluate(gen->c, end_search(walk, result));
    stop_if(gen, has_error(gen));
    if (walk->is_guarded)
        c_close(gen->c);
}

const c_expr *emit_for_inside(codegen *gen, const expr *comprehension, const char *hint,
                              bool first_only)
{
    const c_expr *builder = declare(gen, "pat_builder", "builder", NULL);
    const c_expr *is_empty = c_binary(c_dot(builder, "count"), "==", number(gen, 0));
    const descent walk =
        open_descent(gen, comprehension, emit_local(gen, comprehension->operands.items[0], "root"),
                     first_only ? is_empty : NULL);
    assert(walk.wanted.count == 1);
    collect_match(gen, comprehension, builder,
                  typed_candidate(gen, &walk, walk.wanted.items[0].family), NULL,
                  C_CALL(walk.is_mapped ? "pat_inside_accept" : "pat_search_accept", walk.search));
    close_descent(gen, &walk, atom(gen, "NULL"));
    return typed_list(gen, comprehension->type, hint, builder);
}

static void replace_candidate(codegen *gen, const match_action *action, const row *matched)
{
    const descent *walk = (const descent *)action;
    fail_scope *resumed = gen->fail;
    gen->fail = walk->iteration->outer;
    name_captures(gen);
    const c_expr *node = emit_local(gen, matched->origin->result, "replacement");
    c_evaluate(gen->c, C_CALL("pat_search_replace", walk->search, as_pat_node(node)));
    fail_to(gen, walk->iteration, false);
    gen->fail = resumed;
}

const c_expr *emit_replacing(codegen *gen, const expr *replacing, const char *hint)
{
    const c_expr *root = emit_local(gen, replacing->operands.items[0], "root");
    const c_expr *result = declare_value(gen, replacing->type, hint, root);
    descent walk = open_descent(gen, replacing, root, NULL);
    walk.action.on_match = replace_candidate;
    gen->inner_depth++;
    for (size_t i = 0; i < walk.wanted.count; i++) {
        const tree_decision *decided = &walk.wanted.items[i];
        if (walk.wanted.count > 1)
            c_open_if(gen->c,
                      c_binary(C_CALL("pat_search_which", walk.search), "==", number(gen, i)));
        hold_occurrence(gen, decided->root, typed_candidate(gen, &walk, decided->family));
        emit_decision(gen, decided->decision, &walk.action);
        if (walk.wanted.count > 1)
            c_close(gen->c);
    }
    gen->inner_depth--;
    close_descent(gen, &walk, c_address(result));
    return result;
}
