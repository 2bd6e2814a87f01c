/* Takes a type, and yields a random pattern for it that is well typed. */
#include "property/model.h"

enum { ALTERNATIVE_ATTEMPTS = 12 };

form *new_form(inventor *state, form_sort sort)
{
    form *made = NEW(state->program->memory, form);
    made->sort = sort;
    return made;
}

static const form *around(inventor *state, form_sort sort, const form *inner)
{
    form *made = new_form(state, sort);
    made->inner = inner;
    return made;
}

static bool is_bound(const inventor *state, size_t id)
{
    EACH(each, state->bound)
        if (each->id == id)
            return true;
    return false;
}

/* NULL if none is bound with that type. */
static const form *invent_repeat(inventor *state, const model_type *subject)
{
    form *made = NULL;
    EACH(each, state->bound) {
        if (each->type == content_of(subject) && (!made || chance(state->program, 50))) {
            made = new_form(state, FORM_REPEAT);
            made->capture = each->id;
        }
    }
    return made;
}

/* NULL if no more may be bound here. */
static const form *invent_binding(inventor *state, const model_type *subject)
{
    model_capture chosen = {state->offered ? CAPTURE_LIMIT : state->next_capture,
                            content_of(subject)};
    if (state->offered)
        EACH(each, *state->offered)
            if (each->type == chosen.type && !is_bound(state, each->id))
                chosen = *each;
    if (chosen.id == CAPTURE_LIMIT)
        return NULL;
    state->next_capture += !state->offered;
    PUSH(state->program->memory, state->bound, chosen);
    form *made = new_form(state, FORM_CAPTURE);
    made->capture = chosen.id;
    return made;
}

static const form *invent_capture(inventor *state, const model_type *subject)
{
    const form *made =
        !state->offered && chance(state->program, 25) ? invent_repeat(state, subject) : NULL;
    made = made ? made : invent_binding(state, subject);
    return made ? made : new_form(state, FORM_WILDCARD);
}

static bool joins_table(inventor *state, form *cell)
{
    if (!state->rule || state->rule->row_count == 1 || !chance(state->program, 50))
        return false;
    cell->from_table = true;
    cell->column = state->rule->columns.count;
    PUSH(state->program->memory, state->rule->columns, cell);
    return true;
}

static const form *invent_literal(inventor *state, const model_type *scalar)
{
    form *made = new_form(state, FORM_LITERAL);
    const bool varies = joins_table(state, made);
    for (size_t row = 0; row < ROW_LIMIT; row++)
        made->literals[row] =
            row == 0 || varies ? invent_term(state->program, scalar, 0) : made->literals[0];
    return made;
}

const form *invent_comparison(inventor *state, const model_type *subject)
{
    const model_type *content = content_of(subject);
    const form *operand = chance(state->program, 50) ? invent_repeat(state, subject) : NULL;
    if (!operand && content->shape == SHAPE_SCALAR)
        operand = invent_literal(state, content);
    if (subject->shape == SHAPE_OPTIONAL && (!operand || chance(state->program, 20)))
        operand = new_form(state, FORM_NULL);
    if (!operand)
        return NULL;
    form *made = new_form(state, FORM_COMPARE);
    const bool may_order = content->ordered && operand->sort != FORM_NULL;
    made->comparison = (relation)below(state->program, may_order ? RELATION_COUNT : LESS);
    made->inner = operand;
    return made;
}

static form *kind_form(inventor *state, form_sort sort, const model_kind *chosen, bool may_vary)
{
    form *made = new_form(state, sort);
    const bool varies = may_vary && chosen->twin && joins_table(state, made);
    for (size_t row = 0; row < ROW_LIMIT; row++)
        made->kinds[row] = varies && row % 2 == 1 ? chosen->twin : chosen;
    return made;
}

static const form *invent_node(inventor *state, const model_type *node, size_t depth)
{
    model *program = state->program;
    const model_kind *chosen = PICK(program, node->kinds);
    if (depth == 0 || chance(program, 5))
        return kind_form(state, FORM_KIND, chosen, true);
    const bool by_name = chance(program, 30);
    form *made = kind_form(state, by_name ? FORM_NAMED_NODE : FORM_NODE, chosen, true);
    const size_t count = chosen->fields.count;
    const size_t first = by_name && count > 0 ? below(program, count) : 0;
    for (size_t i = 0; i < count; i++) {
        if (by_name && i > 0 && chance(program, 50))
            continue;
        form *part = new_form(state, FORM_FIELD);
        part->field = &chosen->fields.items[(first + i) % count];
        part->inner = invent_pattern(state, part->field->type, depth - 1);
        PUSH(program->memory, made->parts, part);
    }
    return made;
}

static const form *invent_list(inventor *state, const model_type *list, size_t depth)
{
    model *program = state->program;
    form *made = new_form(state, FORM_LIST);
    for (size_t count = below(program, 5); count > 0; count--) {
        const form *part = NULL;
        if (chance(program, 40))
            part = around(state, FORM_SPREAD,
                          chance(program, 50) ? invent_capture(state, list)
                                              : new_form(state, FORM_WILDCARD));
        else
            part = invent_pattern(state, list->element, depth > 0 ? depth - 1 : 0);
        PUSH(program->memory, made->parts, part);
    }
    return made;
}

static const form *invent_structure(inventor *state, const model_type *subject, size_t depth)
{
    if (subject->shape == SHAPE_OPTIONAL && chance(state->program, 35))
        return new_form(state, chance(state->program, 50) ? FORM_NULL : FORM_ANY);
    const model_type *content = content_of(subject);
    if (content->shape == SHAPE_SCALAR)
        return invent_literal(state, content);
    return content->shape == SHAPE_TREE ? invent_node(state, content, depth)
                                        : invent_list(state, content, depth);
}

const form *invent_sparse_node(inventor *state, const model_kind *chosen, size_t depth)
{
    model *program = state->program;
    form *made = kind_form(state, FORM_NODE, chosen, false);
    const size_t scalar = below(program, 2);
    const size_t operand = chosen->operands[below(program, 2)];
    for (size_t i = 0; i < chosen->fields.count; i++) {
        form *part = new_form(state, FORM_FIELD);
        part->field = &chosen->fields.items[i];
        if (depth > 0 && i == operand)
            part->inner = invent_sparse_node(state, chosen, depth - 1);
        else if (depth == 0 && (i == scalar || i == operand))
            part->inner = invent_structure(state, part->field->type, chance(program, 4));
        else
            part->inner = invent_capture(state, part->field->type);
        PUSH(program->memory, made->parts, part);
    }
    return made;
}

typedef const form *pattern_maker(inventor *state, const model_type *subject, size_t depth);

/* Later alternatives are made again until one binds what the first did. */
static const form *invent_either(inventor *state, const model_type *subject, size_t depth,
                                 pattern_maker *make)
{
    pool *memory = state->program->memory;
    const size_t before = state->bound.count;
    form *made = new_form(state, FORM_EITHER);
    PUSH(memory, made->parts, make(state, subject, depth));
    capture_list shared = {0};
    for (size_t i = before; i < state->bound.count; i++)
        PUSH(memory, shared, state->bound.items[i]);

    const capture_list *outer = state->offered;
    state->offered = &shared;
    const size_t wanted = 2 + below(state->program, 2);
    for (int attempt = 0; attempt < ALTERNATIVE_ATTEMPTS && made->parts.count < wanted; attempt++) {
        state->bound.count = before;
        const form *part = make(state, subject, depth);
        if (state->bound.count == before + shared.count)
            PUSH(memory, made->parts, part);
    }
    state->offered = outer;
    state->bound.count = before;
    EACH(each, shared)
        PUSH(memory, state->bound, *each);
    return made->parts.count > 1 ? made : made->parts.items[0];
}

const form *invent_private_pattern(inventor *state, const model_type *subject, size_t depth)
{
    const size_t before = state->bound.count;
    const capture_list *outer = state->offered;
    state->offered = NULL;
    const form *made = chance(state->program, 15) ? invent_repeat(state, subject) : NULL;
    if (!made)
        made = chance(state->program, 30) ? invent_either(state, subject, depth, invent_structure)
                                          : invent_structure(state, subject, depth);
    state->offered = outer;
    state->bound.count = before;
    return made;
}

const model_function *pick_function(model *program, const model_type *parameter)
{
    const model_function *chosen = NULL;
    EACH(each, program->functions)
        if ((*each)->parameter == parameter && (!chosen || chance(program, 50)))
            chosen = *each;
    return chosen;
}

static const form *invent_named(inventor *state, const model_type *subject, bool at_root)
{
    const model_pattern *chosen = NULL;
    EACH(each, state->program->patterns)
        if ((*each)->type == content_of(subject) && (!chosen || chance(state->program, 50)))
            chosen = *each;
    if (!at_root && state->defining && state->defining->type == content_of(subject))
        chosen = state->defining;
    if (!chosen)
        return NULL;
    form *made = new_form(state, FORM_NAMED);
    made->named = chosen;
    return made;
}

static const form *invent_property_test(inventor *state, const model_type *property, size_t depth)
{
    const form *compared = chance(state->program, 50) ? invent_comparison(state, property) : NULL;
    return compared ? compared : invent_pattern(state, property, depth > 0 ? depth - 1 : 0);
}

/* A field that the head's every kind has, or NULL. */
static const model_field *pick_field(model *program, const form *head)
{
    const form *first = head->sort == FORM_EITHER ? head->parts.items[0] : head;
    if (!first->kinds[0] || first->kinds[0]->fields.count == 0)
        return NULL;
    const model_field *chosen = &PICK(program, first->kinds[0]->fields);
    if (head->sort == FORM_EITHER)
        EACH(part, head->parts)
            if (!(*part)->kinds[0] || field_position((*part)->kinds[0], chosen) == SIZE_MAX)
                return NULL;
    return chosen;
}

/* NULL if the step that was tried does not suit the head. */
static const form *invent_step(inventor *state, const form *head, const model_type *subject,
                               size_t depth)
{
    model *program = state->program;
    if (chance(program, 30)) {
        const form *bound = invent_capture(state, subject);
        return bound->sort == FORM_WILDCARD ? NULL : around(state, FORM_AS, bound);
    }
    if (state->rule && program->top_down && chance(program, 15)) {
        form *ticking = new_form(state, FORM_MATCHING_TICK);
        ticking->type = content_of(subject);
        return ticking;
    }
    form *made = new_form(state, FORM_WITH_FIELD);
    made->field = chance(program, 65) ? pick_field(program, head) : NULL;
    made->function = made->field ? NULL : pick_function(program, content_of(subject));
    if (made->field) {
        made->inner = invent_property_test(state, made->field->type, depth);
    } else if (!made->function) {
        return NULL;
    } else if (made->function->result->constant_count == 2) {
        made->sort = FORM_MATCHING;
    } else {
        made->sort = FORM_WITH_CALL;
        made->inner = invent_property_test(state, made->function->result, 0);
    }
    return made;
}

static const form *add_steps(inventor *state, const form *head, const model_type *subject,
                             size_t depth)
{
    form *made = new_form(state, FORM_CHAIN);
    PUSH(state->program->memory, made->parts, head);
    for (size_t count = 1 + below(state->program, 2); count > 0; count--) {
        const form *step = invent_step(state, head, subject, depth);
        if (step)
            PUSH(state->program->memory, made->parts, step);
    }
    return made->parts.count > 1 ? made : head;
}

static const form *invent_bare_kind(inventor *state, const model_type *subject, size_t depth)
{
    (void)depth;
    return kind_form(state, FORM_KIND, PICK(state->program, content_of(subject)->kinds), true);
}

const form *invent_typed_pattern(inventor *state, const model_type *subject, size_t depth)
{
    model *program = state->program;
    if (chance(program, program->plainness))
        return invent_structure(state, subject, depth);
    const size_t roll = below(program, 100);
    const form *head = roll < 10 ? invent_named(state, subject, true) : NULL;
    if (roll >= 10 && roll < 30)
        head = invent_either(state, subject, depth, invent_structure);
    else if (roll >= 30 && roll < 40 && content_of(subject)->shape == SHAPE_TREE)
        head = invent_either(state, subject, 0, invent_bare_kind);
    head = head ? head : invent_structure(state, subject, depth);
    const bool is_bare = head->sort == FORM_KIND || head->sort == FORM_EITHER;
    return chance(program, is_bare ? 60 : 25) ? add_steps(state, head, subject, depth) : head;
}

const form *invent_pattern(inventor *state, const model_type *subject, size_t depth)
{
    model *program = state->program;
    const size_t roll = below(program, 100);
    if (roll < 22 || (state->offered && state->offered->count > 0 && roll < 50))
        return invent_capture(state, subject);
    if (roll < 36)
        return new_form(state, FORM_WILDCARD);
    if (roll >= 60 || chance(program, program->plainness))
        return invent_typed_pattern(state, subject, depth);
    if (roll < 44)
        return around(state, FORM_NOT, invent_private_pattern(state, subject, depth));
    if (roll < 49)
        return invent_either(state, subject, depth > 0 ? depth - 1 : 0, invent_typed_pattern);
    const form *named = roll < 54 ? invent_named(state, subject, false) : NULL;
    if (named)
        return named;
    const form *head =
        chance(program, 50) ? new_form(state, FORM_ANY) : invent_capture(state, subject);
    return add_steps(state, head, subject, depth);
}
