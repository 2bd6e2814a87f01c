/* Takes a type or a rule, and yields a random term of it. */
#include "property/model.h"

term *new_term(model *program, term_sort sort)
{
    term *made = NEW(program->memory, term);
    made->sort = sort;
    return made;
}

static term *invent_node(model *program, const model_kind *chosen, size_t depth)
{
    term *made = new_term(program, TERM_NODE);
    made->kind = chosen;
    EACH(each, chosen->fields)
        PUSH(program->memory, made->parts, invent_term(program, each->type, depth));
    return made;
}

const term *invent_term(model *program, const model_type *wanted, size_t depth)
{
    if (wanted->shape == SHAPE_OPTIONAL)
        return chance(program, 30) ? new_term(program, TERM_NULL)
                                   : invent_term(program, wanted->element, depth);
    if (wanted->shape == SHAPE_TREE)
        return depth == 0 ? invent_node(program, wanted->kinds.items[0], 0)
                          : invent_node(program, PICK(program, wanted->kinds), depth - 1);
    term *made = new_term(program, wanted->shape == SHAPE_LIST ? TERM_LIST : TERM_CONSTANT);
    made->type = wanted;
    if (wanted->shape == SHAPE_SCALAR)
        made->constant = below(program, wanted->constant_count);
    for (size_t count = wanted->shape == SHAPE_LIST ? below(program, 4) : 0; count > 0; count--)
        PUSH(program->memory, made->parts, invent_term(program, wanted->element, depth));
    return made;
}

typedef struct {
    model *program;
    size_t row;
    const term *captures[CAPTURE_LIMIT];
    size_t fuel; /* for named patterns, which may use themselves */
} imitator;

static const term *imitate(imitator *state, const form *followed, const model_type *wanted);

static const term *imitate_node(imitator *state, const form *followed)
{
    term *made = invent_node(state->program, followed->kinds[state->row], below(state->program, 2));
    EACH(part, followed->parts)
        made->parts.items[field_position(made->kind, (*part)->field)] =
            imitate(state, (*part)->inner, (*part)->field->type);
    if (made->kind->commutative && chance(state->program, 50)) {
        const term *first = made->parts.items[made->kind->operands[0]];
        made->parts.items[made->kind->operands[0]] = made->parts.items[made->kind->operands[1]];
        made->parts.items[made->kind->operands[1]] = first;
    }
    return made;
}

static const term *imitate_list(imitator *state, const form *followed, const model_type *list)
{
    term *made = new_term(state->program, TERM_LIST);
    EACH(part, followed->parts) {
        if ((*part)->sort != FORM_SPREAD) {
            PUSH(state->program->memory, made->parts, imitate(state, *part, list->element));
            continue;
        }
        const term *run = imitate(state, (*part)->inner, list);
        EACH(element, run->parts)
            PUSH(state->program->memory, made->parts, *element);
    }
    return made;
}

static const term *imitate_chain(imitator *state, const form *followed, const model_type *wanted)
{
    term *made = new_term(state->program, TERM_NULL);
    *made = *imitate(state, followed->parts.items[0], wanted);
    for (size_t i = 1; i < followed->parts.count; i++) {
        const form *step = followed->parts.items[i];
        if (step->sort == FORM_AS)
            state->captures[step->inner->capture] = made;
        const size_t at = step->sort == FORM_WITH_FIELD && made->sort == TERM_NODE
                              ? field_position(made->kind, step->field)
                              : SIZE_MAX;
        if (at == SIZE_MAX)
            continue;
        /* The parts may be those of a capture, which other terms share. */
        const term **parts = NEW_ARRAY(state->program->memory, const term *, made->parts.count);
        for (size_t j = 0; j < made->parts.count; j++)
            parts[j] =
                j == at ? imitate(state, step->inner, step->field->type) : made->parts.items[j];
        term *changed = new_term(state->program, TERM_NODE);
        *changed = *made;
        changed->parts.items = parts;
        made = changed;
    }
    return made;
}

static const term *imitate_capture(imitator *state, const form *followed, const model_type *wanted)
{
    const term **held = &state->captures[followed->capture];
    const bool fits = *held && ((*held)->sort != TERM_NULL || wanted->shape == SHAPE_OPTIONAL);
    if (followed->sort == FORM_CAPTURE || !fits)
        *held = invent_term(state->program, wanted, below(state->program, 2));
    return *held;
}

static const term *imitate(imitator *state, const form *followed, const model_type *wanted)
{
    model *program = state->program;
    switch (chance(program, 4) ? FORM_WILDCARD : followed->sort) {
    case FORM_NULL:
        return new_term(program, TERM_NULL);
    case FORM_LITERAL:
        return followed->literals[state->row];
    case FORM_CAPTURE:
    case FORM_REPEAT:
        return imitate_capture(state, followed, wanted);
    case FORM_KIND:
    case FORM_NODE:
    case FORM_NAMED_NODE:
        return imitate_node(state, followed);
    case FORM_LIST:
        return imitate_list(state, followed, content_of(wanted));
    case FORM_EITHER:
        return imitate(state, PICK(program, followed->parts), wanted);
    case FORM_CHAIN:
        return imitate_chain(state, followed, wanted);
    case FORM_NAMED:
        if (state->fuel > 0)
            return imitate(&(imitator){program, .fuel = state->fuel - 1}, followed->named->body,
                           content_of(wanted));
        break;
    default:
        break;
    }
    return invent_term(program, wanted, below(program, 2));
}

const term *invent_term_for(model *program, const model_rule *target)
{
    imitator state = {program, below(program, target->row_count), .fuel = 2};
    return imitate(&state, target->body.pattern, target->tree);
}
