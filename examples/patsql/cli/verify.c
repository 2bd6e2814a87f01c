/* patsql verify: takes rules of the library, and yields for each a plan that it breaks, or how
 * often it fired without harm. */
#include "cli/cli.h"

#include "optimizer-why.h"
#include "verify/search.h"

#include <string.h>

enum { USUAL_FIRINGS = 100 };

typedef struct {
    const invocation *call;
    size_t wanted;
    size_t passed;
    size_t failed;
    string_vector unreached;
} survey;

/* A rule that is in several phases is searched once. */
static bool is_wanted(const invocation *call, size_t index)
{
    const pat_rule *rule = pat_ruleset_rule(patsql_rules(), index);
    for (size_t i = 0; i < index; i++)
        if (pat_ruleset_rule(patsql_rules(), i) == rule)
            return false;
    for (size_t i = 0; i < call->files.count; i++)
        if (strcmp(call->files.items[i], rule->name) == 0)
            return true;
    return call->files.count == 0;
}

static void verify_rule(survey *work, const pat_rule *rule)
{
    const invocation *call = work->call;
    const rule_report report = search_rule(
        call->arena, (pat_explore_options){&pat_why_of_optimizer, rule, patsql_rules(),
                                           (uint64_t)call->seed.value, .firings = work->wanted});
    printf("%s: ", rule->name);
    if (report.error || report.test) {
        work->failed++;
        if (report.error)
            printf("error: %s\n", report.error);
        else
            printf("%s\n%s", report.finding == PAT_FOUND_LOOP ? "loop" : "wrong", report.test);
        return;
    }
    if (report.agreed < work->wanted)
        PUSH(call->arena, work->unreached, rule->name);
    else
        work->passed++;
    printf("%s, %zu firings", report.agreed < work->wanted ? "not reached" : "no difference",
           report.agreed);
    if (report.undecided)
        printf(", and %zu undecided", report.undecided);
    putchar('\n');
}

static exit_status verify_rules(const invocation *call)
{
    if (call->firings.present && call->firings.value == 0) {
        fputs("patsql: error: --firings must be at least 1\n", stderr);
        return EXIT_USAGE;
    }
    survey work = {call,
                   .wanted = call->firings.present ? (size_t)call->firings.value : USUAL_FIRINGS};
    for (size_t i = 0; i < pat_ruleset_rule_count(patsql_rules()); i++) {
        if (is_wanted(call, i))
            verify_rule(&work, pat_ruleset_rule(patsql_rules(), i));
        fflush(stdout);
    }
    for (size_t i = 0; i < work.unreached.count; i++)
        printf("%s%s%s", i ? ", " : "Not reached: ", work.unreached.items[i],
               i + 1 == work.unreached.count ? "\n" : "");
    printf("%zu passed, %zu failed, %zu skipped\n", work.passed, work.failed, work.unreached.count);
    return work.failed ? EXIT_FAILED : EXIT_OK;
}

const command verify_command = {"verify", "[RULE...]", "search for plans whose rows a rule changes",
                                .run = verify_rules};
