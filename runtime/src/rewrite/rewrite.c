/* Takes a ruleset and a tree, runs the phases, and yields the tree that they settle on. */
#include "pat/generated_search.h"
#include "rewrite/visit.h"

/* A phase's tag leaves the low bits for the number of a shape. Tag 1 numbers the phases, and tag 2
 * has the tree that each last settled on. */
enum { PHASE_NUMBERS_TAG = 1, PHASE_RESULTS_TAG = 2 };

static bool has_host_rule(const pat_host_rules *rules, const pat_type *tree)
{
    for (; rules; rules = rules->outer)
        for (size_t i = 0; i < rules->extension->count; i++)
            if (rules->extension->rules[i].rule.tree == tree)
                return true;
    return false;
}

static void assign_duties(const pat_driver *driver, pat_shape *shape)
{
    if (!(shape->reach & driver->wanted)) {
        memset(shape->duties, 0, shape->tree->tree->kind_count + 1);
        return;
    }
    const pat_tree_rules *rules = pat_rules_for_tree(driver->phase, shape->tree);
    const bool *kinds = rules ? rules->candidates.kinds : NULL;
    const bool every_kind = (rules && !kinds) || has_host_rule(driver->host_rules, shape->tree);
    shape->apply = rules ? rules->apply : NULL;
    shape->normalize = rules && !driver->host_rules ? rules->normalize : NULL;
    for (size_t i = 0; i <= shape->tree->tree->kind_count; i++)
        shape->duties[i] = shape->traits[i] | (every_kind || (kinds && kinds[i]));
}

static uint64_t sought_kinds(const pat_driver *driver)
{
    uint64_t bits = driver->host_rules ? UINT64_MAX : 0;
    for (size_t i = 0; i < driver->phase->tree_count; i++)
        bits |= driver->phase->trees[i].candidates.bits;
    return bits;
}

static void install_rules(pat_driver *driver)
{
    pat_context *context = driver->context;
    if (driver->phase == context->installed_phase && !driver->host_rules) {
        driver->wanted = context->installed_trees;
        return;
    }
    driver->wanted = 0;
    for (const pat_shape *shape = context->shapes; shape; shape = shape->next)
        if (pat_rules_for_tree(driver->phase, shape->tree) ||
            has_host_rule(driver->host_rules, shape->tree))
            driver->wanted |= shape->bit;
    for (pat_shape *shape = context->shapes; shape; shape = shape->next)
        assign_duties(driver, shape);
    context->installed_phase = driver->host_rules ? NULL : driver->phase;
    context->installed_trees = driver->wanted;
}

const pat_shape *pat_install_rules(pat_driver *driver, const pat_type *tree)
{
    const pat_shape *shape = pat_shape_of(driver->context, tree);
    install_rules(driver);
    return shape;
}

/* The call was suspended from a callback that has since returned, so it is alive: see recovery.c.
 */
static void resume_call(const pat_driver *driver)
{
    pat_context *context = driver->context;
    context->head.depth = 1;
    context->suspended_depth--;
    context->call = driver->call->suspended;
    context->call.workspace_at_start = driver->memory->below;
    context->call.cursor_at_start = NULL;
    context->call.memo_space_at_start.end = NULL;
    context->call.tail_count = 0;
}

bool pat_take_events(pat_driver *driver)
{
    pat_context *context = driver->context;
    const unsigned events = context->head.events;
    context->head.events = 0;
    driver->events |= events;
    if (events & PAT_EVENT_DISTURBED) {
        if (!context->head.depth)
            resume_call(driver);
        context->cursor = driver->cursor;
        context->scope = driver->scope;
        install_rules(driver);
    }
    return events & PAT_EVENT_IMPURE;
}

static const pat_node *run_phase_pass(pat_driver *driver, const pat_node *root)
{
    uint32_t visit = VISIT_CACHED;
    driver->last_marks = NULL;
    driver->marks_all = driver->repeat && !driver->phase->once;
    root = (driver->repeat ? driver->repeat : pat_run_pass)(driver, driver->tree, root, &visit);
    /* The phase is skipped when it meets its own result again, unless a rule might fire then. */
    if (driver->marks_all && !(visit & VISIT_UNSETTLED))
        pat_table_set_result(driver->context, &driver->memory->results,
                             (const pat_node *)driver->phase, PHASE_RESULTS_TAG, root);
    return pat_stopped(driver->context) ? NULL : root;
}

const pat_node *pat_run_phase(pat_driver *driver, const pat_ruleset *phase, const pat_node *root)
{
    pat_table *results = &driver->memory->results;
    driver->phase = phase;
    driver->sought = sought_kinds(driver);
    if (!phase->search && !pat_is_foreign(driver->tree) && !pat_may_hold(root, driver->sought))
        return root;
    if (root == pat_table_result(results, (const pat_node *)phase, PHASE_RESULTS_TAG))
        return root;
    if (!driver->first_phase)
        driver->first_phase = phase;
    /* Most rewrites have one phase, which needs no entry. */
    driver->tag = PAT_FIRST_TAG;
    if (phase != driver->first_phase) {
        pat_entry *number =
            pat_table_add(driver->context, results, (uintptr_t)phase, PHASE_NUMBERS_TAG);
        if (!number)
            return NULL;
        if (!number->value.bits)
            number->value.bits = pat_new_tag(driver);
        driver->tag = (uintptr_t)number->value.bits;
    }
    if (phase->search)
        return pat_install_rules(driver, driver->tree) ? phase->search->run(driver, root) : NULL;
    return run_phase_pass(driver, root);
}

static const pat_node *run_ruleset(pat_driver *driver, const pat_ruleset *rules,
                                   const pat_node *root);

static const pat_node *run_extension(pat_driver *driver, const pat_extension *extension,
                                     const pat_node *root)
{
    const pat_host_rules rules = {extension, driver->host_rules};
    driver->host_rules = &rules;
    root = run_ruleset(driver, extension->base, root);
    driver->host_rules = rules.outer;
    return root;
}

/* Runs the ruleset once through, and says whether any phase changed the tree. */
static bool run_round(pat_driver *driver, const pat_ruleset *rules, const pat_node **root)
{
    const pat_node *before = *root;
    if (!rules->phase_count) {
        *root = pat_run_phase(driver, rules, before);
        return *root != before;
    }
    bool changed = false;
    for (size_t i = 0; i < rules->phase_count && *root; i++) {
        before = *root;
        *root = run_ruleset(driver, rules->phases[i], before);
        changed |= *root != before;
    }
    return changed;
}

static const pat_node *run_ruleset(pat_driver *driver, const pat_ruleset *rules,
                                   const pat_node *root)
{
    const pat_extension *extension = pat_as_extension(rules);
    if (extension)
        return run_extension(driver, extension, root);
    pat_pass *outer_repeat = driver->repeat;
    driver->repeat = rules->repeat ? rules->repeat : outer_repeat;
    pat_loop_watch watch = {0};
    for (uint64_t round = 1; run_round(driver, rules, &root) && root && rules->repeat; round++)
        if (!pat_watch_for_loop(driver->context, &watch, driver->tree, root, round, 0))
            return NULL;
    driver->repeat = outer_repeat;
    return root;
}

bool pat_driver_open(pat_driver *driver, pat_context *context, const pat_type *tree,
                     const pat_node *input)
{
    pat_rewrite_call *outer = context->call.rewrite;
    *driver = (pat_driver){.context = context,
                           .tree = tree,
                           .result_on_error = input,
                           .call = outer,
                           .outer_call = outer,
                           .outer_cursor = context->cursor,
                           .events = context->head.events};
    driver->memory = pat_workspace_open(context);
    if (driver->memory && !outer && (driver->call = pat_scratch_take(context, sizeof *outer))) {
        driver->call->tree = tree;
        driver->call->input = input;
        driver->call->measure = pat_measure;
        driver->call->name_rules_fired = pat_name_rules_fired;
    }
    if (driver->memory && driver->memory->below)
        pat_hide_scopes(context, PAT_FRAME_ADDRESS(context));
    driver->scope = context->scope;
    context->head.events = 0;
    context->call.rewrite = driver->call;
    return !pat_stopped(context);
}

void pat_driver_close(pat_driver *driver)
{
    pat_context *context = driver->context;
    context->call.rewrite = driver->outer_call;
    context->cursor = driver->outer_cursor;
    context->head.events |= driver->events | PAT_EVENT_DISTURBED;
    pat_workspace_close(context, driver->memory);
}

PAT_OUT_OF_LINE pat_status pat_rewrite_plain(pat_context *context, const pat_ruleset *rules,
                                             const pat_type *tree, const pat_node *root,
                                             const pat_node **result)
{
    pat_reclaim(context, PAT_FRAME_ADDRESS(context));
    *result = root;
    if (!rules || !root || tree->tag != PAT_TYPE_TREE) {
        pat_fail(context, PAT_INVALID, "a rewrite needs a ruleset and a node");
    } else if (pat_enter(context, rules->name)) {
        pat_driver driver;
        const pat_node *rewritten = pat_driver_open(&driver, context, tree, root)
                                        ? run_ruleset(&driver, rules, root)
                                        : NULL;
        pat_driver_close(&driver);
        *result = pat_stopped(context) ? driver.result_on_error : rewritten;
        pat_leave(context);
    }
    return pat_context_status(context);
}
