/* Takes a file's rulesets, and gives each its phases, or its rules in the order they are tried. */
#include "check/in_place.h"
#include "check/passes.h"

#include <stdlib.h>
#include <string.h>

static const char *word_names[] = {"top_down", "once", "repeat", "search", "factory"};
const string_list ruleset_words = {word_names, COUNT_OF(word_names), 0};

typedef struct {
    const rule *rule;
    size_t order;
} ranked_rule;

static int compare_ranks(const void *first, const void *second)
{
    const ranked_rule *left = first;
    const ranked_rule *right = second;
    if (left->rule->priority != right->rule->priority)
        return left->rule->priority > right->rule->priority ? -1 : 1;
    return left->order < right->order ? -1 : left->order > right->order;
}

/* Each rule once, by priority and then as they come. */
static rule_list rank_rules(checker *self, rule_list rules)
{
    map seen = {0};
    ranked_rule *ranked = NEW_ARRAY(self->memory, ranked_rule, rules.count);
    size_t count = 0;
    EACH(each, rules) {
        if (map_get(&seen, (*each)->symbol.name))
            continue;
        map_put(self->memory, &seen, (*each)->symbol.name, *each);
        ranked[count] = (ranked_rule){*each, count};
        count++;
    }
    qsort(ranked, count, sizeof *ranked, compare_ranks);
    rule_list sorted = {0};
    for (size_t i = 0; i < count; i++)
        PUSH(self->memory, sorted, ranked[i].rule);
    return sorted;
}

static void report_unknown_word(checker *self, syntax_name word)
{
    diagnostic *error = error_at(self, word.location, "a ruleset cannot be `%s`", word.text);
    if (!suggest_name(self, error, word.text, ruleset_words))
        add_hint(self->found, error, "it can be %s",
                 join_quoted(self->memory, ruleset_words, "or"));
}

static void read_words(checker *self, ruleset *made, syntax_words words)
{
    bool searches = false;
    bool *const flags[] = {&made->top_down, &made->once, &made->repeat, &searches, &made->factory};
    span locations[COUNT_OF(word_names)] = {0};
    EACH(word, words) {
        const syntax_name name = word->name;
        size_t i = 0;
        while (i < ruleset_words.count && strcmp(word_names[i], name.text) != 0)
            i++;
        if (i == ruleset_words.count) {
            report_unknown_word(self, name);
        } else if (*flags[i]) {
            report_duplicate(self, name, "word", locations[i]);
        } else {
            *flags[i] = true;
            locations[i] = name.location;
            if (flags[i] == &searches)
                made->search = read_search(self, word);
            else if (word->has_parentheses)
                error_at(self, name.location, "`%s` takes no options", name.text);
        }
    }
    if (searches && (made->top_down || made->once))
        add_hint(self->found,
                 error_at(self, locations[!made->top_down], "a search cannot be `%s`",
                          word_names[!made->top_down]),
                 "it tries every rule at every node, in no order; `rounds: N` limits how often");
}

static const entity *usable_member(const checker *self, syntax_name name)
{
    const entity *member = look_up(self, SPACE_RULES, name.text);
    return member && !member->unusable ? member : NULL;
}

static rule_list join_members(checker *self, syntax_names members)
{
    rule_list rules = {0};
    EACH(name, members) {
        const entity *member = usable_member(self, *name);
        if (member && member->sort == NAME_RULE) {
            PUSH(self->memory, rules, member->rule);
        } else if (member && member->ruleset->phases.count == 0) {
            EACH(each, member->ruleset->rules)
                PUSH(self->memory, rules, *each);
        } else if (member) {
            diagnostic *error =
                error_at(self, name->location,
                         "`%s` runs in phases, so its rules cannot be taken out of it", name->text);
            add_hint(self->found, error, "make it a phase of its own, with `then`");
        }
    }
    return rank_rules(self, rules);
}

static const ruleset *make_phase(checker *self, const ruleset *owner, rule_list rules)
{
    const syntax_name name = {
        pool_format(self->memory, "%s_phase_%zu", owner->symbol.name, owner->phases.count + 1),
        owner->symbol.location,
    };
    ruleset *made = NEW(self->memory, ruleset);
    made->symbol = new_symbol(self, name, owner->symbol.whole, NULL);
    made->symbol.allowed = owner->symbol.allowed;
    made->symbol.is_private = owner->symbol.is_private;
    made->symbol.for_tests = owner->symbol.for_tests;
    made->rules = rules;
    made->search = owner->search;
    made->top_down = owner->top_down;
    made->once = owner->once;
    made->is_phase = true;
    PUSH(self->memory, self->current->module.rulesets, made);
    return made;
}

/* The ruleset that is the whole phase, if the owner's words leave it as it is. */
static const ruleset *whole_phase(const checker *self, const ruleset *owner, syntax_names members)
{
    const entity *only = members.count == 1 ? usable_member(self, members.items[0]) : NULL;
    const bool has_strategy = owner->top_down || owner->once || owner->search;
    return only && only->sort == NAME_RULESET && !has_strategy ? only->ruleset : NULL;
}

static void mark_searched(const checker *self, const entity *declared)
{
    EACH(members, declared->syntax->ruleset.phases) {
        EACH(name, *members) {
            const entity *member = usable_member(self, *name);
            if (member && member->sort == NAME_RULESET && !member->ruleset->is_searched) {
                member->ruleset->is_searched = true;
                mark_searched(self, member);
            }
        }
    }
}

/* A node's children are done before it is made, which is the order of one bottom-up phase alone. */
static void check_factory(checker *self, const ruleset *made)
{
    const symbol *named = &made->symbol;
    if (made->top_down || made->once || made->search || made->phases.count > 0) {
        error_at(self, named->location,
                 "`%s` is a `factory`, so it can have no phases and no other strategy",
                 named->name);
        return;
    }
    EACH(each, made->rules) {
        const tree *family = (*each)->tree;
        if (family && obstacle_to_sharing(family)) {
            error_at(self, named->location, "`%s` cannot be a `factory` of `%s`, whose nodes %s",
                     named->name, family->symbol.name, obstacle_to_sharing(family));
            return;
        }
    }
}

static void link_ruleset(checker *self, const entity *declared)
{
    ruleset *made = declared->ruleset;
    enter_declaration(self, declared->syntax, NULL);
    const syntax_phases phases = declared->syntax->ruleset.phases;
    read_words(self, made, declared->syntax->ruleset.words);
    if (made->search)
        mark_searched(self, declared);
    const ruleset *alias = phases.count == 1 ? whole_phase(self, made, phases.items[0]) : NULL;
    if (phases.count <= 1 && !made->repeat &&
        !(alias && (alias->phases.count > 0 || alias->search))) {
        made->rules =
            phases.count == 0 ? rank_rules(self, made->rules) : join_members(self, phases.items[0]);
        return;
    }
    if (phases.count == 0)
        PUSH(self->memory, made->phases, make_phase(self, made, rank_rules(self, made->rules)));
    EACH(members, phases) {
        const ruleset *whole = whole_phase(self, made, *members);
        PUSH(self->memory, made->phases,
             whole ? whole : make_phase(self, made, join_members(self, *members)));
    }
    made->rules = (rule_list){0};
    made->search = NULL;
    made->top_down = made->once = false;
}

static void collect_rules(checker *self)
{
    entity *collector = NULL;
    EACH(each, self->current->entities) {
        entity *declared = *each;
        if (declared->sort == NAME_RULESET && declared->syntax->ruleset.phases.count == 0)
            collector = declared;
        if (declared->sort != NAME_RULE || !collector ||
            (declared->symbol->for_tests && !collector->symbol->for_tests))
            continue;
        PUSH(self->memory, collector->ruleset->rules, declared->rule);
        PUSH(self->memory, declared->callers, (call_site){collector, declared->symbol->location});
    }
}

static void resolve_members(checker *self, entity *declared, graph joins)
{
    enter_declaration(self, declared->syntax, declared);
    EACH(members, declared->syntax->ruleset.phases) {
        EACH(name, *members) {
            entity *member = look_up(self, SPACE_RULES, name->text);
            if (!member) {
                report_unknown(self, *name, "ruleset", 1U << NAME_RULESET | 1U << NAME_RULE);
                continue;
            }
            record_entity(self, name->location, member);
            record_call(self, member, name->location);
            if (member->sort == NAME_RULESET && member->home == self->current && !member->unusable)
                PUSH(self->memory, joins.successors[declared->vertex], member->vertex);
        }
    }
}

void link_rulesets(checker *self)
{
    const entity_list rulesets = number_entities(self, NAME_RULESET);
    const graph joins = new_graph(self->memory, rulesets.count);
    collect_rules(self);
    EACH(each, rulesets)
        resolve_members(self, *each, joins);
    const component_list groups = find_components(self->memory, joins);
    EACH(group, groups) {
        if (is_cycle(joins, *group))
            report_cycle(self, rulesets, *group, "includes itself");
        EACH(vertex, *group)
            link_ruleset(self, rulesets.items[*vertex]);
    }
    EACH(each, rulesets)
        if ((*each)->ruleset->factory)
            check_factory(self, (*each)->ruleset);
}
