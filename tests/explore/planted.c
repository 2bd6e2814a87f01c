/* Takes the library's rules with a fault planted in each, and yields whether the search catches
 * every one. With an argument, it writes what it finds to that file, as tests for patc. */
#include "planted.h"
#include "planted-why.h"

#include "core/memory.h"
#include "verify/search.h"

#include <stdio.h>

enum { MOST_FIRINGS = 2000 };

int main(int argument_count, char **arguments)
{
    FILE *findings = argument_count > 1 ? fopen(arguments[1], "w") : NULL;
    if (findings)
        fputs("import \"planted.pat\";\n\n", findings);
    pat_arena *arena = new_arena();
    const size_t count = pat_ruleset_rule_count(&planted_planted_ruleset);
    size_t caught = 0;
    for (size_t i = 0; i < count; i++) {
        const pat_rule *rule = pat_ruleset_rule(&planted_planted_ruleset, i);
        const rule_report report = search_rule(
            arena, (pat_explore_options){&pat_why_of_planted, rule, .firings = MOST_FIRINGS});
        const bool is_caught = report.finding == PAT_FOUND_DIFFERENCE && !report.error;
        printf("%s: %s after %zu firings\n", rule->name,
               is_caught      ? "caught"
               : report.error ? report.error
                              : "MISSED",
               report.agreed);
        if (is_caught && findings)
            fprintf(findings, "%s\n", report.test);
        caught += is_caught;
    }
    printf("%zu passed, %zu failed\n", caught, count - caught);
    pat_arena_free(arena);
    const bool is_written = argument_count == 1 || (findings && fclose(findings) == 0);
    return caught == count && is_written ? 0 : 1;
}
