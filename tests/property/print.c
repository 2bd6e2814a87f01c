/* Takes a random program or term, and yields its text. */
#include "property/model.h"

static void print_terms(text *out, const term *holder)
{
    EACH(part, holder->parts) {
        text_add(out, part == holder->parts.items ? "" : ", ");
        print_term(out, *part);
    }
}

void print_term(text *out, const term *printed)
{
    switch (printed->sort) {
    case TERM_NULL:
        text_add(out, "null");
        break;
    case TERM_CONSTANT:
        text_add(out, printed->type->constants[printed->constant]);
        break;
    case TERM_NODE:
        text_format(out, "%s(", printed->kind->name);
        print_terms(out, printed);
        text_add(out, ")");
        break;
    case TERM_LIST:
        text_add(out, "[");
        print_terms(out, printed);
        text_add(out, "]");
        break;
    case TERM_FIRED:
        text_format(out, "fired_%s([", printed->type->name);
        EACH(number, printed->record)
            text_format(out, "%s%zu", number == printed->record.items ? "" : ", ", *number);
        text_add(out, "])");
        break;
    }
}

static void print_form(text *out, const form *printed);

static void print_forms(text *out, form_list forms, const char *separator)
{
    EACH(each, forms) {
        text_add(out, each == forms.items ? "" : separator);
        print_form(out, *each);
    }
}

static void print_closed(text *out, const char *before, const form *printed)
{
    text_format(out, "%s(", before);
    print_form(out, printed);
    text_add(out, ")");
}

static void print_cell(text *out, const form *cell, size_t row)
{
    if (cell->sort == FORM_LITERAL)
        print_term(out, cell->literals[row]);
    else
        text_add(out, cell->kinds[row]->name);
}

static void print_head(text *out, const form *printed)
{
    if (printed->from_table)
        text_format(out, "COLUMN%zu", printed->column);
    else
        print_cell(out, printed, 0);
    if (printed->sort == FORM_LITERAL || printed->sort == FORM_KIND)
        return;
    text_add(out, "(");
    EACH(part, printed->parts) {
        text_add(out, part == printed->parts.items ? "" : ", ");
        if (printed->sort == FORM_NAMED_NODE)
            text_format(out, "%s: ", (*part)->field->name);
        print_form(out, (*part)->inner);
    }
    text_add(out, ")");
}

static void print_property_test(text *out, const form *printed)
{
    if (printed->sort == FORM_COMPARE)
        print_form(out, printed);
    else
        print_closed(out, "matching ", printed);
}

static void print_clause(text *out, const form *printed)
{
    if (printed->sort == FORM_WHERE_TICK) {
        text_add(out, "where tick() % 3 != 0");
    } else if (printed->sort == FORM_WHERE) {
        text_format(out, "where C%zu ", printed->capture);
        print_form(out, printed->inner);
    } else if (printed->sort == FORM_LET) {
        text_add(out, "let ");
        print_form(out, printed->inner);
        if (printed->function)
            text_format(out, " = fn%zu(C%zu)", printed->function->id, printed->capture);
        else
            text_format(out, " = C%zu", printed->capture);
    } else {
        text_format(out, "%sC%zu", printed->sort == FORM_WHERE_IS ? "where " : "",
                    printed->capture);
        print_closed(out, " is ", printed->inner);
    }
}

static void print_form(text *out, const form *printed)
{
    static const char *const relations[] = {"==", "!=", "<", "<=", ">", ">="};
    switch (printed->sort) {
    case FORM_WILDCARD:
        text_add(out, "_");
        break;
    case FORM_ANY:
        text_add(out, "any");
        break;
    case FORM_NULL:
        text_add(out, "null");
        break;
    case FORM_CAPTURE:
    case FORM_REPEAT:
        text_format(out, "C%zu", printed->capture);
        break;
    case FORM_LITERAL:
    case FORM_KIND:
    case FORM_NODE:
    case FORM_NAMED_NODE:
        print_head(out, printed);
        break;
    case FORM_LIST:
        text_add(out, "[");
        print_forms(out, printed->parts, ", ");
        text_add(out, "]");
        break;
    case FORM_SPREAD:
        text_add(out, "..");
        if (printed->inner->sort != FORM_WILDCARD)
            print_form(out, printed->inner);
        break;
    case FORM_NOT:
        print_closed(out, "!", printed->inner);
        break;
    case FORM_EITHER:
        text_add(out, "(");
        print_forms(out, printed->parts, " | ");
        text_add(out, ")");
        break;
    case FORM_NAMED:
        text_format(out, "p%zu", printed->named->id);
        break;
    case FORM_NOT_FIRED:
        text_format(out, "!fired_%s", printed->type->name);
        break;
    case FORM_CHAIN:
        print_forms(out, printed->parts, " ");
        break;
    case FORM_AS:
        text_format(out, "as C%zu", printed->inner->capture);
        break;
    case FORM_WITH_FIELD:
        text_format(out, "with %s ", printed->field->name);
        print_property_test(out, printed->inner);
        break;
    case FORM_WITH_CALL:
        text_format(out, "with fn%zu ", printed->function->id);
        print_property_test(out, printed->inner);
        break;
    case FORM_MATCHING:
        text_format(out, "matching fn%zu", printed->function->id);
        break;
    case FORM_MATCHING_TICK:
        text_format(out, "matching lucky%zu", printed->type->id);
        break;
    case FORM_COMPARE:
        text_format(out, "%s ", relations[printed->comparison]);
        print_form(out, printed->inner);
        break;
    default:
        print_clause(out, printed);
    }
}

static void print_tree(text *out, const model_type *printed)
{
    text_format(out, "tree %s {\n", printed->name);
    EACH(each, printed->kinds) {
        text_format(out, "    %s(", (*each)->name);
        EACH(field, (*each)->fields)
            text_format(out, "%s: %s, ", field->name, field->type->name);
        text_add(out, (*each)->commutative ? ") commutative;\n" : ");\n");
    }
    text_format(out, "    fired_%s(record: [int]);\n}\n", printed->name);
}

/* A rule's result holds its captures as numbers, so that no rule can rewrite them. These functions
 * must agree with encode() in evaluate.c. */
static void print_encoder(text *out, const model_type *encoded)
{
    text_format(out, "fn encode%zu(X: %s?): [int] {\n    null => [0];\n", encoded->id,
                encoded->name);
    for (size_t i = 0; i < encoded->constant_count; i++)
        text_format(out, "    %s => [%zu];\n", encoded->constants[i], i + 1);
    if (encoded->shape == SHAPE_LIST)
        text_format(out, "    _ => [len(X) + 1, ..[..encode%zu(E) for E in X]];\n",
                    content_of(encoded->element)->id);
    EACH(each, encoded->kinds) {
        text_format(out, "    %s as N => [%zu", (*each)->name, (*each)->id + 2);
        EACH(field, (*each)->fields)
            text_format(out, ", ..encode%zu(N.%s)", content_of(field->type)->id, field->name);
        text_add(out, "];\n");
    }
    if (encoded->shape == SHAPE_TREE)
        text_format(out, "    fired_%s(RECORD) => [1, ..RECORD];\n", encoded->name);
    text_add(out, "}\n");
}

static void print_clauses(text *out, const model_case *printed)
{
    text_add(out, printed->clauses.count > 0 ? " " : "");
    print_forms(out, printed->clauses, " ");
    text_add(out, " => ");
}

static void print_function(text *out, const model_function *printed)
{
    text_format(out, "%sfn fn%zu(X: %s): %s {\n", printed->id % 3 == 2 ? "memo " : "", printed->id,
                printed->parameter->name, printed->result->name);
    EACH(each, printed->cases) {
        text_add(out, "    ");
        print_form(out, each->pattern);
        print_clauses(out, each);
        print_term(out, each->result);
        text_add(out, ";\n");
    }
    text_add(out, "}\n");
}

static void print_table(text *out, const model_rule *printed)
{
    text_add(out, " for (ROW");
    EACH(cell, printed->columns)
        text_format(out, ", COLUMN%zu", (*cell)->column);
    text_add(out, ") in [");
    for (size_t row = 0; row < printed->row_count; row++) {
        text_format(out, "(%zu", row);
        EACH(cell, printed->columns) {
            text_add(out, ", ");
            print_cell(out, *cell, row);
        }
        text_add(out, "), ");
    }
    text_add(out, "]");
}

static void print_rule(text *out, const model *program, const model_rule *printed)
{
    const bool may_keep_root = printed->declines && printed->declines->sort == FORM_SAME_IF;
    text_format(out, "rule r%zu", printed->id);
    if (printed->priority != 0)
        text_format(out, " priority %d", printed->priority);
    if (printed->row_count > 1)
        print_table(out, printed);
    text_add(out, ":\n    ");
    print_form(out, printed->body.pattern);
    text_add(out, may_keep_root ? " as ROOT" : "");
    print_clauses(out, &printed->body);
    if (printed->declines) {
        print_clause(out, printed->declines);
        text_add(out, may_keep_root ? " ? ROOT : " : " ? null : ");
    }
    text_format(out, "fired_%s([%zu, %s, %s", printed->tree->name, printed->id,
                printed->row_count > 1 ? "ROW" : "0", program->top_down ? "tick()" : "0");
    EACH(each, printed->body.captures)
        text_format(out, ", ..encode%zu(C%zu)", each->type->id, each->id);
    text_add(out, "]);\n");
}

void print_program(text *out, const model *program)
{
    text_add(out,
             "module sample;\nextern impure fn tick(): int;\nenum colour { red, green, blue }\n");
    for (size_t i = 0; i < TREE_COUNT; i++)
        print_tree(out, tree_at(program, i));
    EACH(each, program->types) {
        if ((*each)->shape == SHAPE_OPTIONAL)
            continue;
        print_encoder(out, *each);
        text_format(out, "fn lucky%zu(X: %s): bool = tick() %% 3 != 0;\n", (*each)->id,
                    (*each)->name);
    }
    EACH(each, program->functions)
        print_function(out, *each);
    EACH(each, program->patterns) {
        text_format(out, "pattern p%zu = ", (*each)->id);
        print_form(out, (*each)->body);
        text_add(out, ";\n");
    }
    text_format(out, "ruleset all%s%s;\n", program->top_down ? " top_down once" : "",
                program->repeats ? " repeat" : "");
    EACH(each, program->rules)
        print_rule(out, program, each);
}
