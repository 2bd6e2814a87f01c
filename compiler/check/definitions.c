/* Takes a file's functions and meanings, and yields their checked bodies. */
#include "check/checker.h"

static void check_function(checker *self, entity *declared)
{
    const syntax_function *written = &declared->syntax->function;
    function *made = declared->function;
    enter_declaration(self, declared->syntax, declared);
    EACH(parameter, made->parameters)
        push_capture(self, (capture *)*parameter, CAPTURE_BOUND);
    if (written->body) {
        made->body = check_expr(self, written->body, made->result);
        return;
    }
    if (made->is_extern)
        return;
    const variable *first = made->parameters.count > 0 ? made->parameters.items[0] : NULL;
    if (!first) {
        diagnostic *error =
            error_at(self, made->symbol.place, "`%s` has no parameter for its cases to match",
                     made->symbol.name);
        add_hint(self->found, error, "give it a body of the form `= EXPRESSION;`");
    } else if (written->cases.count == 0) {
        error_at(self, made->symbol.place, "`%s` has no cases", made->symbol.name);
    }
    EACH(each, written->cases)
        PUSH(self->memory, made->cases,
             check_case(self, each, first ? first->type : self->error_type, made->result, first));
}

/* The type that the meaning's result must have. */
static const type *meant_by(checker *self, const type *node, const syntax_pattern *written)
{
    if (is_error(self, node))
        return node;
    const bool is_name =
        written->sort == SYNTAX_PATTERN_VALUE && written->value.sort == SYNTAX_VALUE_NAME;
    const entity *term = is_name ? look_up(self, SPACE_TERMS, written->value.name.text) : NULL;
    if (node->tag != TYPE_TREE ||
        (written->sort != SYNTAX_PATTERN_NODE && (!term || term->sort != NAME_KIND))) {
        error_at(self, written->place, "a meaning is given to one kind, as in `add(A, B)`");
        return self->error_type;
    }
    if (node->tree->means)
        return node->tree->means;
    diagnostic *error =
        error_at(self, written->place, "`%s` does not say what it means", node->tree->symbol.name);
    add_note(self->found, error, node->tree->symbol.place, "it is declared here");
    add_hint(self->found, error, "declare it as `tree %s means int { ... }`, or with `bool`",
             node->tree->symbol.name);
    return self->error_type;
}

static void add_meaning(checker *self, match_case definition)
{
    const pattern *matched = definition.pattern;
    const char *name = matched->kind->symbol.name;
    const pattern *earlier = map_get(&self->meanings, name);
    if (earlier) {
        diagnostic *error = error_at(self, matched->place, "`%s` has a meaning already", name);
        add_note(self->found, error, earlier->place, "it is given here");
    } else if (covers_kind(matched)) {
        map_put(self->memory, &self->meanings, name, matched);
    }
    PUSH(self->memory, self->unit->module.meanings, (meaning){matched->kind, definition});
}

static void check_meaning(checker *self, const syntax_decl *declaration)
{
    const syntax_case written = {.place = declaration->place,
                                 .pattern = declaration->meaning.pattern,
                                 .result = declaration->meaning.value};
    enter_declaration(self, declaration, NULL);
    const type *node = infer_pattern_type(self, written.pattern);
    const type *meant = meant_by(self, node, written.pattern);
    if (is_error(self, meant) && !is_error(self, node))
        return;
    self->in_meaning = true;
    const match_case definition = check_case(self, &written, node, meant, NULL);
    self->in_meaning = false;
    if (definition.pattern->tag == PATTERN_KIND)
        add_meaning(self, definition);
}

void check_definitions(checker *self)
{
    EACH(each, self->unit->entities) {
        entity *declared = *each;
        if (declared->sort == NAME_FUNCTION && !declared->syntax->broken)
            check_function(self, declared);
        else if (declared->sort == NAME_RULE && !declared->syntax->broken)
            check_rule(self, declared);
        record_entity(self, declared->symbol->place, declared);
    }
    EACH(each, self->unit->syntax->declarations)
        if ((*each)->sort == SYNTAX_DECL_MEANING && !(*each)->broken)
            check_meaning(self, *each);
}
