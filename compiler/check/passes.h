/* The passes over the current module, in the order that they run, and what they share. */
#ifndef PATC_CHECK_PASSES_H
#define PATC_CHECK_PASSES_H

#include "check/expressions.h"
#include "check/infer.h"

/* Fills `modules`, each after those that it imports. */
void load_modules(checker *self, const source *root);

void declare_module(checker *self);
void resolve_signatures(checker *self);
void assign_kind_bits(checker *self);
void check_named_patterns(checker *self);
void check_definitions(checker *self);
void check_meanings(checker *self);
void link_rulesets(checker *self);
void check_tests(checker *self);

const type *resolve_type(checker *self, const syntax_type *written);

/* NULL after an error. */
const syntax_table *table_product(checker *self, syntax_tables tables);

/* Once every module is checked. */
void propagate_impurity(checker *self);
void check_searches(checker *self);
void refuse_scopes_in_factories(checker *self);

/* Adds a note for each call on the way from `declared` to an impure extern. */
void note_impure_calls(checker *self, diagnostic *error, const entity *declared);

const search_strategy *read_search(checker *self, const syntax_word *word);

/* The file's entities of one sort, each with its position among them as its `vertex`. */
entity_list number_entities(checker *self, name_sort sort);

/* Starts on the body of `written`. Its calls are recorded for `owner`, if that is set. */
void enter_declaration(checker *self, const syntax_decl *written, entity *owner);

#endif
