#include "emit/normalizer_plan.h"

#include "base/graph.h"
#include "emit/effects.h"
#include "emit/reach.h"
#include "emit/tree_parts.h"
#include "ir/traverse.h"

/* A normalizer is one C function, and C compilers take more than linear time over a larger one. */
enum { MOST_RULES_OF_A_KIND = 1200 };

const expr *without_wrap(const expr *value)
{
    const bool wraps_node = value->tag == EXPR_WRAP && value->type->element->tag == TYPE_TREE;
    return wraps_node ? value->operands.items[0] : value;
}

static bool binds_part(const pattern *matched, const variable *wanted)
{
    if (!matched || matched->tag == PATTERN_APPLY)
        return false;
    EACH(part, matched->parts) {
        const bool binds = binds_part(*part, wanted);
        if (binds != (matched->tag == PATTERN_EITHER))
            return binds;
    }
    return matched->tag == PATTERN_EITHER ||
           (matched->tag == PATTERN_BIND && matched->variable == wanted) ||
           binds_part(matched->inner, wanted);
}

bool is_part_of(const pattern *matched, const expr *value)
{
    return value->tag == EXPR_VARIABLE && matched->tag == PATTERN_KIND &&
           binds_part(matched, value->variable);
}

/* Whether the value is built around the capture. */
static bool encloses(const expr *value, const variable *capture)
{
    if (value->tag != EXPR_CONSTRUCT)
        return false;
    EACH(each, value->operands)
        if (((*each)->tag == EXPR_VARIABLE && (*each)->variable == capture) ||
            encloses(*each, capture))
            return true;
    return false;
}

bool may_be_equal(const pattern *matched, const expr *result)
{
    if (matched->tag == PATTERN_BIND)
        return matched->type->tag != TYPE_TREE || !encloses(result, matched->variable);
    if (matched->tag != PATTERN_KIND || result->tag != EXPR_CONSTRUCT)
        return !is_part_of(matched, result);
    if (matched->kind != result->kind)
        return false;
    EACH(part, matched->parts) {
        const field *compared = find_field(matched->kind, (*part)->field_name);
        if (!matched->commutes &&
            !may_be_equal((*part)->inner, result->operands.items[compared->position]))
            return false;
    }
    return true;
}

/* A list of nodes is taken only if it is known to be normal. */
static bool has_plain_lists(const pattern *matched, const expr *result)
{
    result = without_wrap(result);
    if (result->tag != EXPR_CONSTRUCT)
        return result->type->tag == TYPE_TREE || !holds_trees(result->type) ||
               is_part_of(matched, result) || result->tag == EXPR_NULL ||
               (result->tag == EXPR_LIST && result->operands.count == 0);
    EACH(each, result->operands)
        if (!has_plain_lists(matched, *each))
            return false;
    return true;
}

static bool has_plain_branches(const pattern *matched, const expr *result)
{
    if (result->tag != EXPR_CONDITIONAL)
        return has_plain_lists(matched, result);
    return has_plain_branches(matched, result->operands.items[1]) &&
           has_plain_branches(matched, result->operands.items[2]);
}

/* Any other pattern than a kind may need the node itself. */
static bool suits_normalizer(const effects *known, const match_case *variant)
{
    return variant->pattern->tag == PATTERN_KIND && case_is_self_contained(known, variant) &&
           has_plain_branches(variant->pattern, variant->result);
}

typedef struct {
    traversal visit;
    size_t nodes;
} node_counter;

static void count_built(traversal *visit, const expr *met)
{
    ((node_counter *)visit)->nodes += met->type->tag == TYPE_TREE;
}

static void count_matched(traversal *visit, const pattern *met)
{
    ((node_counter *)visit)->nodes +=
        met->tag == PATTERN_KIND || (met->tag == PATTERN_BIND && met->type->tag == TYPE_TREE);
}

static bool shrinks(const match_case *variant)
{
    node_counter built = {{.on_expr = count_built}, 0};
    node_counter matched = {{.on_pattern = count_matched}, 0};
    traverse_expr(&built.visit, variant->result);
    traverse_pattern(&matched.visit, variant->pattern);
    return built.nodes < matched.nodes;
}

/* After an impure call has declined, the driver may ask it again, so no node is normal for sure. */
static bool may_pay(const ruleset *rules)
{
    bool grows = false;
    EACH(each, rules->rules) {
        EACH(variant, (*each)->variants) {
            if (variant->impure)
                return false;
            grows = grows || !shrinks(variant);
        }
    }
    return grows && !rules->top_down && !rules->once && !rules->search;
}

typedef struct {
    pool *memory;
    const effects *known;
    normalizer_plan *plan;
    graph builds;  /* from each kind to those that its rules construct */
    graph ends_in; /* the same, at the root of a result */
    bool *grows;
    bool *is_unsuited;
} planner;

static void add_edges(planner *state, size_t from, const expr *result, bool is_root)
{
    result = without_wrap(result);
    if (is_root && result->tag == EXPR_CONDITIONAL) {
        add_edges(state, from, result->operands.items[1], true);
        add_edges(state, from, result->operands.items[2], true);
    }
    if (result->tag != EXPR_CONSTRUCT)
        return;
    PUSH(state->memory, state->builds.successors[from], result->kind->symbol.index);
    if (is_root)
        PUSH(state->memory, state->ends_in.successors[from], result->kind->symbol.index);
    EACH(each, result->operands)
        add_edges(state, from, *each, false);
}

static normalizer *new_normalizer(pool *memory, const kind *built)
{
    normalizer *made = NEW(memory, normalizer);
    made->built = built;
    EACH(each, built->fields) {
        variable *parameter = NEW(memory, variable);
        *parameter = (variable){.name = each->symbol.name, .type = each->type};
        PUSH(memory, made->fields, parameter);
    }
    return made;
}

static void add_variant(planner *state, const rule *owner, const match_case *variant)
{
    const kind *built = variant->pattern->kind;
    const size_t index = built->symbol.index;
    normalizer **own = &state->plan->of_kind[index];
    if (!*own)
        *own = new_normalizer(state->memory, built);
    rule *alone = NEW(state->memory, rule);
    *alone = *owner;
    alone->variants = (case_list){0};
    PUSH(state->memory, alone->variants, *variant);
    PUSH(state->memory, (*own)->rules, alone);
    state->grows[index] |= !shrinks(variant);
    state->is_unsuited[index] |= (*own)->rules.count > MOST_RULES_OF_A_KIND;
    add_edges(state, index, variant->result, true);
}

static void add_rule(planner *state, const rule *added)
{
    EACH(variant, added->variants) {
        const bool suits = suits_normalizer(state->known, variant);
        const kind_set kinds = matched_kinds(added, variant);
        state->plan->ruled_bits |= bits_of(kinds);
        EACH(member, kinds)
            state->is_unsuited[(*member)->symbol.index] |= !suits;
        if (suits)
            add_variant(state, added, variant);
    }
}

static void drop_unsuited(planner *state)
{
    for (size_t i = 0; i < state->builds.count; i++) {
        if (!state->is_unsuited[i])
            continue;
        state->plan->of_kind[i] = NULL;
        state->builds.successors[i].count = state->ends_in.successors[i].count = 0;
    }
}

/* Sets `recurses` for the kinds on a cycle, and `is_reached` for those and all that they lead to.
 * Gives whether a rule on a cycle does not shrink its term. */
static bool find_cycles(const planner *state, bool *recurses, bool *is_reached)
{
    const component_list components = find_components(state->memory, state->builds);
    bool grows = false;
    for (size_t i = components.count; i-- > 0;) {
        const bool is_loop = is_cycle(state->builds, components.items[i]);
        EACH(member, components.items[i]) {
            grows |= is_loop && state->grows[*member];
            recurses[*member] = is_loop;
            is_reached[*member] |= is_loop;
            EACH(next, state->builds.successors[*member])
                is_reached[*next] |= is_reached[*member];
        }
    }
    return grows;
}

static bool leaves_garbage(const planner *state, const normalizer *asked)
{
    EACH(each, asked->rules)
        if (rule_leaves_garbage(state->known, state->plan->ruled_kinds, asked->built,
                                (*each)->variants.items))
            return true;
    return false;
}

static void find_groups(const planner *state)
{
    bool *recurses = NEW_ARRAY(state->memory, bool, state->builds.count);
    bool *is_wanted = NEW_ARRAY(state->memory, bool, state->builds.count);
    if (!find_cycles(state, recurses, is_wanted))
        return;
    const component_list components = find_components(state->memory, state->ends_in);
    EACH(component, components) {
        if (!is_wanted[component->items[0]] || !state->plan->of_kind[component->items[0]])
            continue;
        normalizer_group *group = NEW(state->memory, normalizer_group);
        EACH(index, *component) {
            normalizer *member = state->plan->of_kind[*index];
            member->group = group;
            member->entry = group->members.count;
            PUSH(state->memory, group->members, member);
            group->leaves_garbage |= recurses[*index] && leaves_garbage(state, member);
        }
        PUSH(state->memory, state->plan->groups, group);
    }
}

const normalizer_plan *plan_normalizers(const emitter *owner, const ruleset *rules)
{
    if (!may_pay(rules))
        return NULL;
    pool *memory = owner->memory;
    const size_t count = owner->program->symbol_count;
    normalizer_plan *plan = NEW(memory, normalizer_plan);
    plan->ruled_kinds = find_ruled_kinds(memory, owner->program, rules->rules);
    plan->of_kind = NEW_ARRAY(memory, normalizer *, count);
    planner state = {.memory = memory,
                     .known = owner->effects,
                     .plan = plan,
                     .builds = new_graph(memory, count),
                     .ends_in = new_graph(memory, count),
                     .grows = NEW_ARRAY(memory, bool, count),
                     .is_unsuited = NEW_ARRAY(memory, bool, count)};
    EACH(each, rules->rules)
        add_rule(&state, *each);
    drop_unsuited(&state);
    find_groups(&state);
    return plan->groups.count > 0 ? plan : NULL;
}

const normalizer *normalizer_of(const normalizer_plan *plan, const kind *built)
{
    const normalizer *found = plan->of_kind[built->symbol.index];
    return found && found->group ? found : NULL;
}
