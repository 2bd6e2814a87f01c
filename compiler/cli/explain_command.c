/* patc explain: takes a .pat file, and yields the decision trees of its rulesets. */
#include "cli/load.h"
#include "match/explain.h"

#include <stdio.h>

static const option explain_options[] = {
    {"--rules", "NAME", "only this ruleset and its phases, or this rule"},
    {0},
};

static void explain_with_phases(text *out, const ruleset *explained, map *shown)
{
    if (map_get(shown, explained->symbol.name))
        return;
    map_put(out->memory, shown, explained->symbol.name, explained);
    if (out->length > 0)
        text_add(out, "\n");
    explain_ruleset(out, explained);
    EACH(phase, explained->phases)
        explain_with_phases(out, *phase, shown);
}

static exit_status explain_named(text *out, const checked_program *checked, const char *name)
{
    const ruleset *rules = find_ruleset(checked, name);
    const rule *single = find_rule(checked, name);
    if (rules)
        explain_with_phases(out, rules, &(map){0});
    else if (single)
        explain_rules(out, name, (rule_list){&single, 1, 1});
    else
        return fail_unknown_name(out->memory, checked->program.root->file->path, "ruleset", name,
                                 visible_names(out->memory, checked, NAME_RULESET));
    return STATUS_SUCCESS;
}

static exit_status explain_file(const invocation *call)
{
    if (call->operands.count > 1)
        return fail_usage(call, "`explain` takes one file");
    loaded_program loaded;
    if (!load_program(&(loader){.call = call}, call->operands.items[0], &loaded))
        return STATUS_FAILURE;
    const module *root = loaded.checked->program.root;
    const char *name = option_value(call, "--rules");
    text out = {.memory = call->memory};
    map shown = {0};
    if (name && explain_named(&out, loaded.checked, name) != STATUS_SUCCESS)
        return STATUS_FAILURE;
    EACH(each, root->rulesets)
        if (!name && !(*each)->is_phase)
            explain_with_phases(&out, *each, &shown);
    if (out.length == 0)
        text_format(&out, "%s has no ruleset\n", root->file->path);
    fputs(text_string(&out), stdout);
    return STATUS_SUCCESS;
}

const command explain_command = {
    .name = "explain",
    .usage = "FILE.pat [--rules NAME] [OPTION]...",
    .summary = "Show the decision tree of each ruleset, with its size and depth.",
    .options = {explain_options, import_options},
    .run = explain_file,
};
