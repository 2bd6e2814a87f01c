/* patsql why: takes a rule and queries, and yields how near the rule came to firing on each. */
#include "cli/cli.h"

#include "optimizer-why.h"

static bool explain_miss(session *state, pat_string text)
{
    const plan_settings unoptimized = {.no_rules = true};
    const planned_query query = prepare_query(state->catalog, &unoptimized, text);
    const pat_why_question question = {&pat_why_of_optimizer, state->call->rule, patsql_rules(),
                                       .while_rewriting = !state->call->settings.no_rules,
                                       .colour = wants_colour(stdout)};
    pat_context *context = patsql_context(query.job);
    disable_rules(query.job, &state->call->settings);
    const bool answered =
        succeeded(state, query.error) &&
        (pat_why(context, &question, &plan_rel_type, (const pat_node *)query.bound,
                 stream_writer(stdout)) == PAT_OK ||
         fail_query(state, text, pat_context_message(context)));
    patsql_job_free(query.job);
    return answered;
}

const command why_command = {
    "why",       "RULE FILE...", "say why a rule does not fire on each query",
    run_scripts, explain_miss,   .takes_rule = true};
