/* The planner hook and its settings. It takes a query, and plans what optimizer.pat makes of it. */
#include "bindings.h"

#include "fmgr.h"
#include "lib/stringinfo.h"
#include "miscadmin.h"
#include "optimizer/planner.h"
#include "utils/guc.h"

#include "optimizer.h"

PG_MODULE_MAGIC;

void _PG_init(void); /* NOLINT(*-reserved-identifier,cert-dcl*): the server calls this name. */

enum { KEPT_BYTES = 1 << 20, MOST_BYTES = 256 << 20, TESTS_PER_RESET = 16 };

static bool enabled, trace;
static int max_steps;
static planner_hook_type next_planner;
static pat_context *context;
static int spare_tests; /* how many more may use the context as it is */

typedef struct {
    Query *query;
    List *fired; /* of pat_rule, each once */
} Rewritten;

/* One context serves every query, since nothing that the rules call plans another. This also tidies
 * up after an error of PostgreSQL's that jumped out of the last use. False if memory ran out. */
static bool reset_context(void)
{
    static pat_arena *arena;
    spare_tests = 0;
    if (context && pat_arena_size(arena) < KEPT_BYTES) {
        pat_context_clear_error(context);
        pat_context_set_hook(context, NULL, NULL);
        pat_arena_reset(arena);
    } else {
        pat_context_free(context);
        pat_arena_free(arena);
        arena = pat_arena_new(NULL, MOST_BYTES);
        context = arena ? pat_context_new(arena, NULL) : NULL;
    }
    if (context)
        pat_context_set_budget(context, (uint64_t)max_steps, 0);
    return context != NULL;
}

static bool note_firing(pat_context *unused, const pat_firing *firing, void *state)
{
    List **fired = state;
    CHECK_FOR_INTERRUPTS();
    *fired = list_append_unique_ptr(*fired, (void *)firing->rule);
    return true;
}

/* Tidying up takes as long as most of these tests, so a run of those that say no shares one. After
 * an error of Pat's own the answer is yes, and the rewrite will report it. */
static bool is_candidate(Query *query)
{
    const int tests = spare_tests ? spare_tests : reset_context() * TESTS_PER_RESET;
    bool result = true;
    spare_tests = 0;
    if (tests && optimizer_is_candidate(context, (Node *)query, &result) && !result)
        spare_tests = tests - 1;
    return result;
}

/* After an error of Pat's own, the result is the query as written. */
static Rewritten rewrite(Query *query, const pat_ruleset *rules)
{
    const pat_node *after;
    List *fired = NIL;
    bool unused;
    if (!reset_context() || !nodes_enter(context, (nodes_node_list){0}, &unused))
        return (Rewritten){query, NIL};
    pat_context_set_hook(context, note_firing, &fired);
    if (pat_rewrite(context, rules, &nodes_node_type, (pat_node *)query, &after) != PAT_OK) {
        ereport(trace ? NOTICE : DEBUG1, errmsg("pat gave up: %s", pat_context_message(context)));
        fired = NIL;
    }
    /* Rules share subtrees, which the planner would change in place. */
    return (Rewritten){fired ? copyObjectImpl(after) : query, fired};
}

static bool needs_costing(const List *fired)
{
    for (size_t i = 0; fired && i < pat_ruleset_rule_count(&decorrelate_decorrelate_ruleset); i++)
        if (list_member_ptr(fired, pat_ruleset_rule(&decorrelate_decorrelate_ruleset, i)))
            return true;
    return false;
}

static void report(const List *fired)
{
    StringInfoData names;
    initStringInfo(&names);
    for (int i = 0; i < list_length(fired); i++)
        appendStringInfo(&names, "%s%s", i ? ", " : "", ((pat_rule *)list_nth(fired, i))->name);
    ereport(NOTICE, errmsg("pat fired: %s", names.data));
}

static PlannedStmt *plan(Query *query, const char *text, int options, ParamListInfo parameters)
{
    Rewritten chosen;
    PlannedStmt *planned;
    double penalty;
    /* Whether a cursor can go backwards, or serve WHERE CURRENT OF, depends on its plan. */
    if (!enabled || (options & (CURSOR_OPT_FAST_PLAN | CURSOR_OPT_SCROLL)) || !is_candidate(query))
        return next_planner(query, text, options, parameters);
    chosen = rewrite(query, &optimizer_optimize_ruleset);
    planned = next_planner(chosen.query, text, options, parameters);
    if (needs_costing(chosen.fired) && reset_context() &&
        optimizer_subquery_penalty(context, (Node *)query, &penalty)) {
        const Rewritten rival = rewrite(query, &optimizer_certain_ruleset);
        PlannedStmt *rival_plan = next_planner(rival.query, text, options, parameters);
        if (rival_plan->planTree->total_cost * penalty <= planned->planTree->total_cost) {
            chosen = rival;
            planned = rival_plan;
        }
    }
    if (trace && chosen.fired)
        report(chosen.fired);
    return planned;
}

void _PG_init(void)
{
    DefineCustomBoolVariable("pat.enabled", "Rewrites queries before they are planned.", NULL,
                             &enabled, true, PGC_USERSET, GUC_EXPLAIN, NULL, NULL, NULL);
    DefineCustomBoolVariable("pat.trace", "Names the rules that fire on each query.", NULL, &trace,
                             false, PGC_USERSET, 0, NULL, NULL, NULL);
    DefineCustomIntVariable("pat.max_steps", "Limits the work of rewriting one query.", NULL,
                            &max_steps, 5000000, 1, PG_INT32_MAX, PGC_USERSET, 0, NULL, NULL, NULL);
    MarkGUCPrefixReserved("pat");
    next_planner = planner_hook ? planner_hook : standard_planner;
    planner_hook = plan;
}
