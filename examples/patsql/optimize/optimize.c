/* Takes a plan, and yields what the rule library makes of it. */
#include "core/job.h"

#include "optimizer.h"

static void run_rules(patsql_job *job, void *argument)
{
    const plan_rel **plan = argument;
    optimizer_optimize(job->context, *plan, plan);
    fail_if_stopped(job);
}

const plan_rel *patsql_optimize(patsql_job *job, const plan_rel *plan)
{
    return attempt(job, run_rules, (void *)&plan) ? plan : NULL;
}

const pat_ruleset *patsql_rules(void)
{
    return &optimizer_optimize_ruleset;
}
