/* Times finding and firing the one rule that matches, among 10 rules and among 1,000. Each of 1,000
 * terms is for a rule drawn at random, and the terms are tried over and over in one order. */
#include "bench/in_turn.h"
#include "bench/measure.h"
#include "support/random.h"

#include <stdio.h>

enum { TERM_COUNT = 1000, FEW_RULES = 10, TEXT_SIZE = 96 };

typedef struct {
    pat_context *context;
    const pat_ruleset *rules;
    const plain_rule *plain;
    const dispatch_term *terms[TERM_COUNT];
} trial;

static void write_literal(char *term, size_t rule)
{
    snprintf(term, TEXT_SIZE, "op0(leaf(), number(%zu))", rule);
}

static void write_kinds(char *term, size_t rule)
{
    snprintf(term, TEXT_SIZE, "op0(op%zu(leaf(), leaf()), op%zu(leaf(), leaf()))",
             left_operator(rule), right_operator(rule));
}

static void write_string(char *term, size_t rule)
{
    snprintf(term, TEXT_SIZE, "op0(leaf(), word(\"name_%04zu\"))", rule);
}

static void write_commutative(char *term, size_t rule)
{
    snprintf(term, TEXT_SIZE, rule % 2 ? "plus(leaf(), number(%zu))" : "plus(number(%zu), leaf())",
             rule);
}

typedef struct {
    const char *name;
    void (*write)(char *term, size_t rule);
    const pat_ruleset *few;
    const pat_ruleset *many;
    const plain_rule *plain;
} shape;

static const shape shapes[] = {
    {"by literal", write_literal, &dispatch_few_literal_ruleset, &dispatch_many_literal_ruleset,
     literal_rules},
    {"by kinds", write_kinds, &dispatch_few_kinds_ruleset, &dispatch_many_kinds_ruleset,
     kinds_rules},
    {"by string", write_string, &dispatch_few_string_ruleset, &dispatch_many_string_ruleset,
     string_rules},
    {"by literal, commutative", write_commutative, &dispatch_few_commutative_ruleset,
     &dispatch_many_commutative_ruleset, commutative_rules},
};
enum { SHAPE_COUNT = sizeof shapes / sizeof shapes[0] };

static uint64_t run_ruleset(void *state, size_t count)
{
    const trial *tried = state;
    const pat_apply apply = tried->rules->trees[0].apply;
    uint64_t fired = 0;
    for (size_t done = 0; done < count && pat_enter(tried->context, "bench");) {
        for (size_t i = 0; i < TERM_COUNT && done < count; i++, done++)
            fired += apply(tried->context, (const pat_node *)tried->terms[i]) != NULL;
        pat_leave(tried->context);
    }
    return fired;
}

static uint64_t run_in_turn(void *state, size_t count)
{
    const trial *tried = state;
    uint64_t fired = 0;
    for (size_t i = 0; i < count; i++) {
        const dispatch_term *term = tried->terms[i % TERM_COUNT];
        size_t rule = 0;
        while (rule < RULE_COUNT && !tried->plain[rule](term))
            rule++;
        fired += rule < RULE_COUNT;
    }
    return fired;
}

static void prepare(trial *tried, pat_context *context, const shape *timed, bool many)
{
    random_source random = {1};
    *tried = (trial){
        .context = context, .rules = many ? timed->many : timed->few, .plain = timed->plain};
    for (size_t i = 0; i < TERM_COUNT; i++) {
        char term[TEXT_SIZE];
        timed->write(term, random_below(&random, many ? RULE_COUNT : FEW_RULES));
        pat_read(context, &dispatch_term_type, pat_string_of(term, strlen(term)),
                 (void *)&tried->terms[i]);
    }
    require_result(pat_context_status(context) == PAT_OK &&
                       run_ruleset(tried, TERM_COUNT) == TERM_COUNT &&
                       run_in_turn(tried, TERM_COUNT) == TERM_COUNT,
                   timed->name);
}

int main(void)
{
    enum { FEW, MANY, IN_TURN, WORK_COUNT };
    pat_arena *arena = pat_arena_new(NULL, 0);
    pat_context *context = arena ? pat_context_new(arena, NULL) : NULL;
    require_result(context != NULL, "the context");
    double times[SHAPE_COUNT][WORK_COUNT];
    for (size_t i = 0; i < SHAPE_COUNT; i++) {
        trial few;
        trial many;
        prepare(&few, context, &shapes[i], false);
        prepare(&many, context, &shapes[i], true);
        const workload works[] = {{run_ruleset, &few}, {run_ruleset, &many}, {run_in_turn, &many}};
        measure_together(works, WORK_COUNT, times[i]);
    }
    print_heading("Finding the rule that fires among 1,000", "among 10");
    for (size_t i = 0; i < SHAPE_COUNT; i++)
        print_cost(shapes[i].name, times[i][MANY], times[i][FEW], 2);
    print_heading("Finding the rule that fires among 1,000", "in turn");
    for (size_t i = 0; i < SHAPE_COUNT; i++)
        print_speedup(shapes[i].name, times[i][MANY], times[i][IN_TURN], 20);
    pat_context_free(context);
    pat_arena_free(arena);
    return 0;
}
