/* Takes a seed, and yields a random program: trees, functions, named patterns and one ruleset. */
#include "property/model.h"

static const model_type *pick_plain_type(model *program)
{
    if (chance(program, 55))
        return tree_at(program, chance(program, 80) ? 0 : 1);
    return content_of(PICK(program, program->types));
}

/* NULL if the clause that was tried does not suit the captures. */
static const form *invent_clause(inventor *state)
{
    model *program = state->program;
    if (state->rule && program->top_down && chance(program, 15))
        return new_form(state, FORM_WHERE_TICK);
    if (state->bound.count == 0)
        return NULL;
    const model_capture subject = PICK(program, state->bound);
    const size_t roll =
        subject.type->shape == SHAPE_SCALAR && chance(program, 50) ? 0 : below(program, 3);
    form *made = new_form(state, roll == 0 ? FORM_WHERE : roll == 1 ? FORM_WHERE_IS : FORM_LET);
    made->capture = subject.id;
    if (made->sort == FORM_WHERE) {
        made->inner = invent_comparison(state, subject.type);
    } else if (made->sort == FORM_WHERE_IS) {
        made->inner = invent_private_pattern(state, subject.type, 1);
    } else {
        made->function = chance(program, 40) ? pick_function(program, subject.type) : NULL;
        made->inner =
            invent_pattern(state, made->function ? made->function->result : subject.type, 1);
    }
    return made->inner ? made : NULL;
}

static model_case invent_case(inventor *state, const form *matched)
{
    model *program = state->program;
    model_case made = {.pattern = matched};
    while (made.clauses.count < 3 && chance(program, 45) && !chance(program, program->plainness)) {
        const form *added = invent_clause(state);
        if (added)
            PUSH(program->memory, made.clauses, added);
    }
    made.captures = state->bound;
    return made;
}

/* It uses only earlier functions and patterns, so it ends. Some have no case for some values. */
static void add_function(model *program)
{
    model_function *made = NEW(program->memory, model_function);
    made->id = program->functions.count;
    made->parameter = pick_plain_type(program);
    made->result = program->types.items[made->id % 2 == 0 ? 1 : 2 * below(program, 2)];
    const size_t count = 1 + below(program, chance(program, 20) ? 14 : 4);
    for (size_t i = 0; i < count; i++) {
        inventor state = {.program = program};
        const bool is_default = i + 1 == count && chance(program, 70);
        model_case each =
            is_default ? (model_case){.pattern = new_form(&state, FORM_WILDCARD)}
                       : invent_case(&state, invent_typed_pattern(&state, made->parameter, 1));
        each.result = invent_term(program, made->result, 0);
        PUSH(program->memory, made->cases, each);
    }
    PUSH(program->memory, program->functions, made);
}

static void add_pattern(model *program)
{
    model_pattern *made = NEW(program->memory, model_pattern);
    made->id = program->patterns.count;
    made->type = chance(program, 75) ? tree_at(program, below(program, TREE_COUNT))
                                     : program->types.items[below(program, SCALAR_COUNT)];
    inventor state = {.program = program,
                      .defining = made->type->shape == SHAPE_TREE ? made : NULL};
    made->body = invent_typed_pattern(&state, made->type, 1 + below(program, 2));
    PUSH(program->memory, program->patterns, made);
}

/* A rule that the decision tree cannot file under any kind. NULL if no function suits it. */
static const form *invent_rootless(inventor *state, const model_type *node)
{
    form *made = new_form(state, FORM_CHAIN);
    form *step = new_form(state, FORM_WITH_CALL);
    step->function = pick_function(state->program, node);
    if (!step->function)
        return NULL;
    step->inner = invent_comparison(state, step->function->result);
    form *head = new_form(state, FORM_NOT_FIRED);
    head->type = node;
    PUSH(state->program->memory, made->parts, head);
    PUSH(state->program->memory, made->parts, step);
    return made;
}

static void add_rule(model *program, bool may_be_rootless)
{
    model_rule made = {
        .id = program->rules.count,
        .tree = tree_at(program, chance(program, 85) ? 0 : 1),
        .priority = chance(program, 15) ? (int)below(program, 3) - 1 : 0,
        .row_count = chance(program, 15) ? 2 + below(program, ROW_LIMIT - 1) : 1,
    };
    inventor state = {.program = program, .rule = &made};
    const form *matched =
        may_be_rootless && chance(program, 8) ? invent_rootless(&state, made.tree) : NULL;
    if (!matched && program->crowded && program->crowded->tree == made.tree)
        matched = invent_sparse_node(&state, program->crowded, program->crowded_depth);
    matched = matched ? matched : invent_typed_pattern(&state, made.tree, 2 + below(program, 2));
    made.body = invent_case(&state, matched);
    if (state.bound.count > 0 && chance(program, 25)) {
        const model_capture subject = PICK(program, state.bound);
        form *declines = new_form(&state, chance(program, 50) ? FORM_FAILS_IF : FORM_SAME_IF);
        declines->capture = subject.id;
        declines->inner = invent_private_pattern(&state, subject.type, 1);
        made.declines = declines;
    }
    if (made.columns.count == 0)
        made.row_count = 1;
    PUSH(program->memory, program->rules, made);
}

/* A rule that fires on most nodes of its kind would hide those after it. */
static bool is_greedy(model *program, const model_rule *tried)
{
    enum { SAMPLES = 40, MOST_FIRINGS = 2 };
    size_t firings = 0;
    for (size_t i = 0; i < SAMPLES; i++)
        firings += fires_plainly(program, tried, invent_term(program, tried->tree, 2));
    return firings > MOST_FIRINGS;
}

model *invent_program(pool *memory, uint64_t seed)
{
    static const size_t plainnesses[] = {0, 20, 60, 95};
    model *program = NEW(memory, model);
    program->memory = memory;
    program->random.state = seed;
    program->top_down = seed % 3 != 0;
    program->repeats = seed % 2 == 0;
    invent_types(program);
    program->crowded = seed % 5 >= 3 ? add_wide_kind(program) : NULL;
    program->crowded_depth = seed % 10 == 4 ? 1 + seed / 10 % 2 : 0;
    for (size_t i = 0; i < 4; i++) {
        add_function(program);
        add_pattern(program);
        add_function(program);
    }
    program->plainness = plainnesses[seed % COUNT_OF(plainnesses)];
    /* An index of nested kinds is deep, and is chosen only for many rules. */
    const size_t least =
        (program->crowded ? 50 : 15) + 200 * program->crowded_depth * program->crowded_depth;
    const size_t count = least + below(program, 30 + program->plainness / 2);
    while (program->rules.count < count) {
        const bool is_late = program->rules.count * 4 > count * 3;
        add_rule(program, is_late && !program->crowded);
        if (!is_late && is_greedy(program, &program->rules.items[program->rules.count - 1]) &&
            chance(program, 95))
            program->rules.count--;
    }
    return program;
}
