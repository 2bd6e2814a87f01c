#include "verify/prove.h"

#include "verify/interpret.h"
#include "verify/refute.h"
#include "verify/shapes.h"

#include <errno.h>
#include <string.h>

/* Later tries mostly look for a counterexample, which if there is one lies on an early path. */
enum { MOST_UNFOLDING = 2, MOST_PATHS_ON_LATER_TRIES = 200 };

typedef struct {
    acceptor base;
    const match_case *variant;
    formula *node;
    formula *result;
} firing_acceptor;

/* A rule fires with the first way to match whose result neither fails nor equals the node. */
static bool accept_firing(machine *self, acceptor *state, const environment *bound)
{
    firing_acceptor *firing = (firing_acceptor *)state;
    firing->result = evaluate(self, firing->variant->result, bound);
    return firing->result && !are_equal(self, firing->node, firing->result);
}

/* What `variant` rewrites the node to, or with no variant, what the function of the lemma does. */
static formula *rewrite(machine *self, const findings *found, const match_case *variant,
                        formula *node)
{
    if (found->lemma)
        return run_function(self, found->lemma->function, FORMULAS(node));
    firing_acceptor firing = {{accept_firing}, variant, node, NULL};
    return search_case(self, variant, node, NULL, &firing.base) ? firing.result : NULL;
}

static void explore(machine *self, findings *found, const type *rewritten,
                    const match_case *variant)
{
    formula *node = unknown(self->table, rewritten, "node", (formula_list){0});
    size_t tried = 0;
    exploration paths;
    begin_paths(self, &paths);
    do {
        self->memory = pool_emptied(self->memory);
        self->notes = (run_notes){0};
        formula *result = rewrite(self, found, variant, node);
        if (result && result != node)
            examine_firing(self, found, node, result);
        if (found->counterexample || (self->unfolding > 0 && ++tried > MOST_PATHS_ON_LATER_TRIES))
            end_with(self, ENDED_TOO_LONG);
    } while (next_path(self));
}

/* By induction on the calls: the function's body is run once, and its own calls have the meaning.
 */
static void prove_lemmas(machine *self, findings *found)
{
    for (size_t i = 0; i < found->lemmas.count && !self->halted && !found->doubt; i++) {
        findings of_lemma = *found;
        const function *defined = (of_lemma.lemma = found->lemmas.items[i])->function;
        explore(self, &of_lemma, defined->result, NULL);
        found->lemmas = of_lemma.lemmas;
        found->assumed = of_lemma.assumed;
        found->answers = of_lemma.answers;
        const char *problem = of_lemma.counterexample ? of_lemma.counterexample : of_lemma.doubt;
        found->can_unfold |= problem != NULL;
        self->halted &= !of_lemma.counterexample;
        if (problem)
            found->doubt = pool_format(self->table->memory, "the meaning of `%s` is not proved: %s",
                                       defined->symbol.name, problem);
    }
}

static const char *proof_limits(pool *memory, const machine *self, const findings *found)
{
    string_list limits = {0};
    if (self->cut_a_list)
        PUSH(memory, limits, pool_format(memory, "for lists up to length %zu", self->longest_list));
    if (found->assumed.count > 0)
        PUSH(memory, limits,
             pool_format(memory, "assuming the meaning of `%s`",
                         join_strings(memory, found->assumed, "` and `")));
    return join_strings(memory, limits, ", ");
}

static verdict judge(pool *memory, const machine *self, const findings *found, double seconds)
{
    if (found->counterexample)
        return (verdict){RULE_WRONG, pool_format(memory, "%s", found->counterexample)};
    if (found->doubt)
        return (verdict){RULE_UNKNOWN, pool_format(memory, "%s", found->doubt)};
    if (self->halted)
        return (verdict){RULE_UNKNOWN, pool_format(memory, "time-out after %g s", seconds)};
    const char *scope = self->cut_a_list
                            ? pool_format(memory, " on lists up to length %zu", self->longest_list)
                            : "";
    if (!found->fires)
        return (verdict){RULE_UNKNOWN, pool_format(memory, "it can never fire%s", scope)};
    if (!found->has_value)
        return (verdict){
            RULE_UNKNOWN,
            pool_format(memory, "no node that it fires at has a defined value%s", scope)};
    return (verdict){RULE_PROVED, proof_limits(memory, self, found)};
}

/* Follows recursion further only while that is what stands in the way. A try that settles nothing
 * leaves the first one's reason, which is the plainest. */
static verdict prove_with(pool *memory, machine blank, solver *z3, const rule *proved,
                          double seconds)
{
    verdict first = {RULE_UNKNOWN, NULL};
    map answers = {0};
    for (; blank.unfolding <= MOST_UNFOLDING; blank.unfolding++) {
        machine self = blank;
        self.memory = pool_new();
        findings found = {.z3 = z3, .answers = answers};
        /* Each row of a table is proved by itself, whatever the rows before it take. */
        EACH(variant, proved->variants)
            if (!self.halted)
                explore(&self, &found, proved->tree->type, variant);
        prove_lemmas(&self, &found);
        const verdict reached = judge(memory, &self, &found, seconds);
        pool_free(self.memory);
        if (reached.tag != RULE_UNKNOWN)
            return reached;
        first = first.detail ? first : reached;
        if (self.halted || !found.can_unfold)
            break;
        answers = found.answers;
    }
    return first;
}

verdict prove_rule(pool *memory, const reach *reached, const rule *proved,
                   const proof_options *options)
{
    if (!proved->tree->means)
        return (verdict){RULE_UNKNOWN, pool_format(memory, "the tree `%s` has no meaning",
                                                   proved->tree->symbol.name)};
    formula_table table = {.memory = pool_new()};
    const machine blank = {.table = &table,
                           .longest_list = options->longest_list,
                           .deadline = seconds_now() + options->seconds,
                           .reach = reached};
    solver z3;
    verdict result = {SOLVER_MISSING, NULL};
    if (start_solver(&z3, new_smt_writer(&table, reached->wraps), options->solver,
                     blank.deadline)) {
        result = prove_with(memory, blank, &z3, proved, options->seconds);
        stop_solver(&z3);
    } else {
        result.detail = strerror(errno);
    }
    pool_free(table.memory);
    return result;
}
