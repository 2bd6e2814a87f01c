/* Takes a random program and a term, and rewrites the term by trying one rule after another. */
#include "property/search.h"

typedef struct {
    model *program;
    tally *seen;
    size_t ticks;
} evaluator;

/* Must agree with the functions that print_encoder() writes. */
static void encode(pool *memory, term *fired, const term *encoded)
{
    const size_t heads[] = {
        [TERM_NULL] = 0,
        [TERM_CONSTANT] = encoded->constant + 1,
        [TERM_NODE] = encoded->kind ? encoded->kind->id + 2 : 0,
        [TERM_LIST] = encoded->parts.count + 1,
        [TERM_FIRED] = 1,
    };
    PUSH(memory, fired->record, heads[encoded->sort]);
    EACH(number, encoded->record)
        PUSH(memory, fired->record, *number);
    EACH(part, encoded->parts)
        encode(memory, fired, *part);
}

/* NULL if the rule declines. */
static const term *apply_rule(evaluator *self, const model_rule *tried, const term *node)
{
    pool *memory = self->program->memory;
    for (size_t row = 0; row < tried->row_count && node->kind->tree == tried->tree; row++) {
        search state = {self->program, &self->ticks, self->seen, .row = row};
        if (!solve_case(&state, &tried->body, tried->declines, node))
            continue;
        term *fired = new_term(self->program, TERM_FIRED);
        fired->type = tried->tree;
        PUSH(memory, fired->record, tried->id);
        PUSH(memory, fired->record, row);
        PUSH(memory, fired->record, self->program->top_down ? ++self->ticks : 0);
        EACH(each, tried->body.captures)
            encode(memory, fired, state.captures[each->id]);
        self->seen->firings++;
        self->seen->later_rows += row > 0;
        return fired;
    }
    return NULL;
}

bool fires_plainly(model *program, const model_rule *tried, const term *node)
{
    return apply_rule(&(evaluator){program, &(tally){0}, 0}, tried, node) != NULL;
}

static const term *apply_first_rule(evaluator *self, const term *node)
{
    for (int priority = 1; priority >= -1 && node->sort == TERM_NODE; priority--) {
        EACH(each, self->program->rules) {
            const term *fired = each->priority == priority ? apply_rule(self, each, node) : NULL;
            if (fired)
                return fired;
        }
    }
    return NULL;
}

/* No rule matches what a rule yields, so there is never a replacement to rewrite. */
static const term *rewrite(evaluator *self, const term *value)
{
    const term *fired = self->program->top_down ? apply_first_rule(self, value) : NULL;
    if (fired)
        return fired;
    term *rebuilt = new_term(self->program, value->sort);
    *rebuilt = *value;
    rebuilt->parts.items = NEW_ARRAY(self->program->memory, const term *, value->parts.count);
    for (size_t i = 0; i < value->parts.count; i++)
        rebuilt->parts.items[i] = rewrite(self, value->parts.items[i]);
    fired = self->program->top_down ? NULL : apply_first_rule(self, rebuilt);
    return fired ? fired : rebuilt;
}

const term *rewrite_plainly(model *program, const term *root, tally *seen)
{
    evaluator self = {program, seen, 0};
    size_t firings = 0;
    do {
        firings = seen->firings;
        root = rewrite(&self, root);
    } while (program->repeats && seen->firings != firings);
    return root;
}
