/* Takes a ruleset's `search(...)`, and yields its strategy. Refuses what a search cannot do. */
#include "check/in_place.h"
#include "check/passes.h"

#include <string.h>

static const char *option_names[] = {"cost", "nodes", "rounds"};
const string_list search_options = {option_names, COUNT_OF(option_names), 0};

static void check_cost_literal(checker *self, const expr *cost)
{
    if (cost && ((cost->tag == EXPR_INT && cost->integer < 0) ||
                 (cost->tag == EXPR_FLOAT && cost->real < 0)))
        add_hint(self->found, error_at(self, cost->location, "a cost cannot be negative"),
                 "a search could then make a term cheaper by making it larger, without end");
}

static const function *read_cost(checker *self, const syntax_value *value)
{
    if (value->sort != SYNTAX_VALUE_NAME) {
        error_at(self, value->location, "`cost` takes the name of a function");
        return NULL;
    }
    entity *named = look_up(self, SPACE_TERMS, value->name.text);
    if (!named)
        report_unknown(self, value->name, "function", 1U << NAME_FUNCTION);
    else if (named->sort != NAME_FUNCTION)
        report_wrong_sort(self, value->name, named, "a function");
    if (!named || named->sort != NAME_FUNCTION || named->unusable)
        return NULL;
    record_entity(self, value->location, named);
    function *cost = named->function;
    const type_tag from =
        cost->parameters.count == 1 ? cost->parameters.items[0]->type->tag : TYPE_INT;
    const type_tag to = cost->result->tag;
    if (from == TYPE_TREE && (to == TYPE_INT || to == TYPE_FLOAT)) {
        check_cost_literal(self, cost->is_cost ? NULL : cost->body);
        EACH(each, cost->cases)
            check_cost_literal(self, cost->is_cost ? NULL : each->result);
        cost->is_cost = true;
        return cost;
    }
    if (from != TYPE_ERROR && to != TYPE_ERROR)
        add_hint(self->found,
                 error_at(self, value->location,
                          "a cost function takes one node, and gives an `int` or a `float`"),
                 "this is `%s`", function_signature(self, cost));
    return NULL;
}

static size_t read_limit(checker *self, const syntax_option *option)
{
    const syntax_value *value = option->value;
    if (value->sort == SYNTAX_VALUE_INT && value->integer >= 1 && value->integer <= INT32_MAX)
        return (size_t)value->integer;
    error_at(self, value->location, "`%s` takes a whole number from 1 to %d", option->name.text,
             INT32_MAX);
    return 0;
}

static void report_unknown_option(checker *self, syntax_name name)
{
    diagnostic *error = error_at(self, name.location, "`search` has no option `%s`", name.text);
    if (!suggest_name(self, error, name.text, search_options))
        add_hint(self->found, error, "it has %s", join_quoted(self->memory, search_options, "and"));
}

const search_strategy *read_search(checker *self, const syntax_word *word)
{
    search_strategy *made = NEW(self->memory, search_strategy);
    map seen = {0};
    bool needs_cost = true;
    made->location = word->name.location;
    EACH(each, word->options) {
        if (is_repeated(self, &seen, &each->name, "option"))
            continue;
        if (strcmp(each->name.text, "nodes") == 0) {
            made->node_limit = read_limit(self, each);
        } else if (strcmp(each->name.text, "rounds") == 0) {
            made->round_limit = read_limit(self, each);
        } else {
            needs_cost = false;
            if (strcmp(each->name.text, "cost") == 0)
                made->cost = read_cost(self, each->value);
            else
                report_unknown_option(self, each->name);
        }
    }
    if (needs_cost)
        add_hint(self->found, error_at(self, made->location, "a search needs a cost"),
                 "write `search(cost: F)`, where the function F gives a node's own cost");
    return made;
}

typedef struct {
    const search_strategy *strategy;
    const char *name;
    rule_list rules;
} checked_search;

static void refuse_impurity(checker *self, const checked_search *search, const entity *used)
{
    const bool is_cost = used->sort == NAME_FUNCTION && used->function == search->strategy->cost;
    bool is_member = false;
    EACH(each, search->rules)
        is_member |= used->sort == NAME_RULE && used->rule == *each;
    if (!is_cost && !is_member)
        return;
    diagnostic *error =
        error_at(self, search->strategy->location, "`%s` is impure, so `%s` cannot search with it",
                 used->symbol->name, search->name);
    note_impure_calls(self, error, used);
    add_hint(self->found, error,
             "a search tries a node any number of times and shares it among all its uses, so %s",
             is_cost ? "its cost must depend on it alone" : "a rule must depend on the node alone");
}

static const kind *unbuildable_parent(const tree *family)
{
    EACH(member, family->kinds) {
        if (has_constructor(*member) || has_copy(*member))
            continue;
        EACH(part, (*member)->fields)
            if (holds_trees(part->type) && !find_binding(family->bindings, "mutate"))
                return *member;
    }
    return NULL;
}

static void refuse_tree(checker *self, const checked_search *search, const tree *family)
{
    const span location = search->strategy->location;
    const kind *unbuildable = unbuildable_parent(family);
    if (obstacle_to_sharing(family))
        add_hint(self->found,
                 error_at(self, location, "`%s` cannot search `%s`, whose nodes %s", search->name,
                          family->symbol.name, obstacle_to_sharing(family)),
                 "a search keeps many versions of a term at once, which share their equal parts");
    else if (unbuildable)
        add_hint(self->found,
                 error_at(self, location, "`%s` cannot search `%s`, since `%s` cannot be built",
                          search->name, family->symbol.name, unbuildable->symbol.name),
                 "a search builds nodes anew around their cheapest children; give `%s` a `build`",
                 unbuildable->symbol.name);
}

static bool meets_tree(checker *self, const checked_search *search, const tree *family)
{
    EACH(each, search->rules)
        if ((*each)->tree && can_hold(self, (*each)->tree->type, family))
            return true;
    return can_hold(self, search->strategy->cost->parameters.items[0]->type, family);
}

static void refuse_idle_cost(checker *self, const checked_search *search)
{
    const function *cost = search->strategy->cost;
    const type *priced = cost->parameters.items[0]->type;
    EACH(each, search->rules)
        if (!(*each)->tree || can_hold(self, priced, (*each)->tree) ||
            can_hold(self, (*each)->tree->type, priced->tree))
            return;
    if (search->rules.count > 0)
        error_at(self, search->strategy->location,
                 "`%s` is a cost of `%s`, but the rules of `%s` rewrite `%s`", cost->symbol.name,
                 priced->tree->symbol.name, search->name,
                 search->rules.items[0]->tree->symbol.name);
}

static void check_search(checker *self, const checked_search *search)
{
    refuse_idle_cost(self, search);
    EACH(each, self->names->entities)
        if ((*each)->impure)
            refuse_impurity(self, search, *each);
    EACH(owner, self->modules)
        EACH(family, (*owner)->module.trees)
            if (is_foreign(*family) && meets_tree(self, search, *family))
                refuse_tree(self, search, *family);
}

void check_searches(checker *self)
{
    EACH(each, self->names->entities) {
        if ((*each)->sort != NAME_RULESET)
            continue;
        const ruleset *declared = (*each)->ruleset;
        const ruleset *first = declared->phases.count > 0 && declared->phases.items[0]->is_phase
                                   ? declared->phases.items[0]
                                   : declared;
        if (first->search && first->search->cost)
            check_search(
                self, &(checked_search){first->search, declared->symbol.name,
                                        all_rules(self->memory, &self->result->program, declared)});
    }
}
