/* The first question leaves the value of every unsettled node free, which is sound and usually
 * enough. If that finds a difference, nodes are settled until it is a real input or is gone. */
#include "verify/refute.h"

#include "verify/meanings.h"
#include "verify/model.h"
#include "verify/shapes.h"

#include <string.h>

enum { MOST_PLAIN_ROUNDS = 4, SMALL_NUMBER = 8 };

typedef struct {
    machine *self;
    findings *found;
    formula *before;
    formula *after;
    formula *old_value;
    formula *new_value;
    formula *premises;
    formula *claimed; /* by the meanings of functions */
    formula *differs;
} firing;

static void doubt(firing *state, const char *reason)
{
    findings *found = state->found;
    if (!found->doubt)
        found->doubt = pool_format(state->self->table->memory, "%s", reason);
    found->can_unfold |= !state->self->notes.stays_inexact;
}

static bool is_answer(firing *state, answer given)
{
    if (given == ANSWER_BROKEN)
        doubt(state, pool_format(state->self->memory, "z3 failed: %s", state->found->z3->problem));
    if (given == ANSWER_BROKEN || given == ANSWER_TIME_OUT)
        end_with(state->self, ENDED_TOO_LONG);
    return given == ANSWER_POSSIBLE || given == ANSWER_IMPOSSIBLE;
}

/* A replayed path asks what it asked before, so answers are kept. */
static bool can_hold(firing *state, formula *condition)
{
    static const bool possible = true;
    static const bool impossible = false;
    machine *self = state->self;
    if (self->halted || is_truth(condition, false))
        return false;
    const bool *known =
        map_get(&state->found->answers, pool_format(self->memory, "%zu", condition->id));
    if (known)
        return *known;
    const answer given = solve(state->found->z3, condition, (formula_list){0}, NULL);
    if (!is_answer(state, given))
        return false;
    map_put(self->table->memory, &state->found->answers,
            pool_format(self->table->memory, "%zu", condition->id),
            given == ANSWER_POSSIBLE ? &possible : &impossible);
    return given == ANSWER_POSSIBLE;
}

static formula *both(const firing *state, formula *left, formula *right)
{
    return all_of(state->self->table, FORMULAS(left, right));
}

static void note_lemma(firing *state, const meaning *stated)
{
    EACH(each, state->found->lemmas)
        if (*each == stated)
            return;
    PUSH(state->self->table->memory, state->found->lemmas, stated);
}

static void note_assumed(firing *state, const claim *made)
{
    if (made->result) {
        note_lemma(state, made->stated);
        return;
    }
    const char *name = made->stated->function->symbol.name;
    EACH(each, state->found->assumed)
        if (*each == name)
            return;
    PUSH(state->self->table->memory, state->found->assumed, name);
}

static void take_meanings(firing *state)
{
    machine *self = state->self;
    self->notes.round++;
    self->notes.nodes.count = 0;
    state->old_value = meaning_of(self, state->before);
    state->new_value = meaning_of(self, state->after);
    formula *claimed = bool_formula(self->table, true);
    EACH(made, self->notes.claims)
        claimed = both(state, claimed, claim_condition(self, made));
    state->claimed = claimed;
    const claim goal = {state->found->lemma, FORMULAS(state->before), state->after};
    formula *lemma_holds = goal.stated ? claim_condition(self, &goal) : NULL;
    state->premises = path_condition(self);
    formula *kept =
        both(state, definedness(self, state->new_value),
             equality(self->table, when_defined(state->old_value), when_defined(state->new_value)));
    kept = lemma_holds ? lemma_holds : kept;
    state->differs = both(state, definedness(self, state->old_value), negation(self->table, kept));
}

/* Ties each settled node's value to the unknown one, for the sake of nodes that may equal it. */
static formula *tie_values(const firing *state)
{
    machine *self = state->self;
    formula *tied = bool_formula(self->table, true);
    EACH(node, self->notes.nodes) {
        formula *stated = (*node)->facts.meant;
        formula *free_value = unknown_value(self, *node);
        formula *same = equality(self->table, when_defined(stated), when_defined(free_value));
        tied = both(state, tied,
                    if_else(self->table, definedness(self, stated),
                            both(state, definedness(self, free_value), same),
                            negation(self->table, definedness(self, free_value))));
    }
    return tied;
}

/* That every unsettled node is a variable, which makes a solution a real input. */
static formula *only_variables(const firing *state, bool of_first_kind)
{
    machine *self = state->self;
    formula *all = bool_formula(self->table, true);
    EACH(node, self->notes.nodes) {
        if (count_possible_variants(*node) == 1)
            continue;
        kind_set variables = possible_variables(self, *node);
        variables.count = of_first_kind && variables.count > 0 ? 1 : variables.count;
        formula_list choices = {0};
        EACH(each, variables)
            PUSH(self->memory, choices, is_variant(self->table, *node, (*each)->position));
        all = both(
            state, all,
            both(state, any_of(self->table, choices), definedness(self, (*node)->facts.meant)));
    }
    return all;
}

/* The unsettled node that has the fewest kinds left, or NULL. */
static formula *narrowest_node(const machine *self)
{
    formula *best = NULL;
    EACH(node, self->notes.nodes) {
        const size_t count = count_possible_variants(*node);
        if (count > 1 && (!best || count < count_possible_variants(best)))
            best = *node;
    }
    return best;
}

/* Leaves come first, so that the first counterexample is a small one. */
static void settle(machine *self, formula *node)
{
    if (!has_kind(self, node, possible_variables(self, node)))
        has_kind(self, node, possible_leaves(self, node));
    settle_kind(self, node);
}

static formula *made_plain(firing *state, formula *condition)
{
    formula_table *table = state->self->table;
    formula *small = both(state, condition, only_variables(state, true));
    const formula_list inputs = state->found->z3->writer.inputs;
    EACH(input, inputs)
        small = all_of(table,
                       FORMULAS(small, less_than(table, int_formula(table, -SMALL_NUMBER), *input),
                                less_than(table, *input, int_formula(table, SMALL_NUMBER))));
    return small;
}

static const char *describe(const firing *state, formula_list shown, string_list values)
{
    enum { BEFORE, OLD_VALUE, AFTER, NEW_VALUE, STAYS_DEFINED, FIRST_VARIABLE };
    pool *memory = state->self->table->memory;
    model_reader reader = {.table = state->self->table};
    for (size_t i = 0; i < shown.count; i++)
        values.items[i] = model_text(&reader, shown.items[i]->type, values.items[i]);
    text out = {.memory = memory};
    text_format(&out, "%s is %s, but becomes %s, which is %s", values.items[BEFORE],
                values.items[OLD_VALUE], values.items[AFTER],
                strcmp(values.items[STAYS_DEFINED], "true") == 0 ? values.items[NEW_VALUE]
                                                                 : "undefined");
    map named = {0};
    for (size_t i = FIRST_VARIABLE; i < shown.count; i += 2) {
        if (!map_get(&named, values.items[i]))
            text_format(&out, "%s %s = %s", named.count == 0 ? ", where" : ",", values.items[i],
                        values.items[i + 1]);
        map_put(memory, &named, values.items[i], values.items[i]);
    }
    return text_string(&out);
}

static void record_counterexample(firing *state, formula *condition)
{
    machine *self = state->self;
    formula_list shown = {0};
    const formula_list firsts =
        FORMULAS(state->before, when_defined(state->old_value), state->after,
                 when_defined(state->new_value), definedness(self, state->new_value));
    EACH(each, firsts)
        PUSH(self->memory, shown, *each);
    EACH(node, self->notes.nodes) {
        if (possible_variables(self, *node).count == 0)
            continue;
        PUSH(self->memory, shown, *node);
        PUSH(self->memory, shown, when_defined((*node)->facts.meant));
    }
    string_list values = {0};
    if (!is_answer(state, solve(state->found->z3, condition, shown, &values)) || values.count == 0)
        return;
    state->found->counterexample = describe(state, shown, values);
    values.count = 0;
    if (solve(state->found->z3, made_plain(state, condition), shown, &values) == ANSWER_POSSIBLE)
        state->found->counterexample = describe(state, shown, values);
}

/* Whether a difference can remain, once all that is known has been told to the solver. */
static formula *open_difference(firing *state)
{
    formula *difference = both(state, state->premises, state->differs);
    if (!can_hold(state, difference))
        return NULL;
    difference = both(state, difference, tie_values(state));
    if (!can_hold(state, difference))
        return NULL;
    EACH(made, state->self->notes.claims)
        note_assumed(state, made);
    difference = both(state, difference, state->claimed);
    return can_hold(state, difference) ? difference : NULL;
}

/* Whether the difference shows with a variable for every unsettled node. */
static bool find_real_input(firing *state, formula *difference)
{
    const run_notes *notes = &state->self->notes;
    formula *real = both(state, difference, only_variables(state, false));
    formula *exact = notes->inexact
                         ? both(state, real, negation(state->self->table, notes->inexact_when))
                         : real;
    if (can_hold(state, exact))
        record_counterexample(state, exact);
    else if (can_hold(state, real))
        doubt(state, notes->inexact);
    else
        return false;
    return true;
}

void examine_firing(machine *self, findings *found, formula *before, formula *after)
{
    firing state = {.self = self, .found = found, .before = before, .after = after};
    if (!found->fires && !(found->fires = can_hold(&state, path_condition(self))))
        return;
    size_t expansions = 0;
    for (size_t round = 0;; round++) {
        take_meanings(&state);
        found->has_value =
            found->has_value ||
            can_hold(&state, both(&state, both(&state, state.premises, state.claimed),
                                  definedness(self, state.old_value)));
        formula *difference = open_difference(&state);
        if (!difference)
            return;
        if (find_real_input(&state, difference))
            return;
        formula *node = narrowest_node(self);
        if (!node || self->halted)
            return;
        /* A node that might have been a variable opens up every kind, so that waits for later. */
        const bool is_wide = possible_variables(self, node).count > 0 &&
                             possible_leaves(self, node).count < count_possible_variants(node);
        expansions += is_wide || round >= MOST_PLAIN_ROUNDS;
        if (expansions > self->unfolding)
            break;
        settle(self, node);
        if (self->notes.inexact && is_truth(self->notes.inexact_when, true) && round > 0)
            break;
    }

    doubt(&state, self->notes.inexact ? self->notes.inexact
                                      : "no small input breaks it, but a larger one may");
}
