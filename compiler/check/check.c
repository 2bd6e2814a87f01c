/* Takes a root file, and yields its checked program by running every pass over every file. */
#include "check/passes.h"

static void check_module(checker *self, source_module *checked)
{
    self->current = checked;
    declare_module(self);
    resolve_signatures(self);
    assign_kind_bits(self);
    check_named_patterns(self);
    check_definitions(self);
    check_meanings(self);
    link_rulesets(self);
    check_tests(self);
    PUSH(self->memory, self->result->program.modules, &checked->module);
    PUSH(self->memory, self->result->files, checked->syntax);
}

const checked_program *check_program(pool *memory, const source *root, const check_options *options,
                                     diagnostics *found)
{
    checker self = {
        .memory = memory,
        .found = found,
        .options = options,
        .result = NEW(memory, checked_program),
        .names = NEW(memory, name_tables),
    };
    self.result->names = self.names;
    declare_builtin_types(&self);
    declare_builtins(&self);
    load_modules(&self, root);
    EACH(each, self.modules)
        check_module(&self, *each);
    self.names->root = self.current;
    self.result->program.root = &self.current->module;
    propagate_impurity(&self);
    check_searches(&self);
    refuse_scopes_in_factories(&self);
    return self.result;
}
