/* patsql explain: takes queries, and yields each plan before and after, and the rules that fired.
 */
#include "cli/cli.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

/* In the order of their first firings. */
static void print_fired(const session *state, const planned_query *query)
{
    typedef struct {
        const char *name;
        size_t count;
    } tally;
    VECTOR(tally) rules = {0};
    for (size_t i = 0; i < query->fired.count; i++) {
        size_t at = 0;
        while (at < rules.count && strcmp(rules.items[at].name, query->fired.items[i]->name) != 0)
            at++;
        if (at == rules.count)
            PUSH(state->arena, rules, (tally){query->fired.items[i]->name, 0});
        rules.items[at].count++;
    }
    puts(rules.count ? "== rules fired ==" : "== rules fired ==\n(none)");
    for (size_t i = 0; i < rules.count; i++) {
        fputs(rules.items[i].name, stdout);
        if (rules.items[i].count > 1)
            printf(" (%zu times)", rules.items[i].count);
        putchar('\n');
    }
}

static void print_plan(const char *title, patsql_job *job, const plan_rel *plan)
{
    const char *text = plan ? patsql_explain(job, plan) : NULL;
    if (text)
        printf("== %s ==\n%s\n", title, text);
}

/* A context has one hook, so the trace watches a rewrite of its own. */
static void trace_query(const session *state, pat_string text)
{
    plan_settings settings = state->call->settings;
    settings.trace = state->trace;
    settings.checks = false;
    if (state->call->traces)
        puts("== trace ==");
    patsql_job_free(prepare_query(state->catalog, &settings, text).job);
    if (state->call->traces)
        putchar('\n');
}

static bool explain_query(session *state, pat_string text)
{
    const planned_query query = prepare_query(state->catalog, &state->call->settings, text);
    if (state->passed && query.bound)
        putchar('\n');
    print_plan("before", query.job, query.bound);
    if (query.bound && state->trace)
        trace_query(state, text);
    print_plan("after", query.job, query.optimized);
    if (query.optimized)
        print_fired(state, &query);
    const bool planned = succeeded(state, query.error);
    patsql_job_free(query.job);
    return planned;
}

/* The page appears whole or not at all. */
static bool write_page(const invocation *call, pat_trace *trace)
{
    const char *temporary = formatted(call->arena, "%s.%ld.tmp", call->html_path, (long)getpid());
    FILE *page = fopen(temporary, "wbx");
    bool written =
        page && pat_trace_write_html(trace, call->files.items[0], stream_writer(page)) == PAT_OK;
    written = page && fclose(page) == 0 && written && rename(temporary, call->html_path) == 0;
    if (!written)
        fprintf(stderr, "patsql: error: cannot write %s: %s\n", call->html_path, strerror(errno));
    if (!written && page)
        remove(temporary);
    return written;
}

static exit_status run_explain(const invocation *call)
{
    if (!call->traces && !call->html_path)
        return run_scripts(call);
    const pat_trace_options options = {.steps =
                                           call->traces ? stream_writer(stdout) : (pat_writer){0},
                                       .colour = wants_colour(stdout),
                                       .keep_trees = call->html_path != NULL};
    session state = {call, .trace = pat_trace_new(&options)};
    if (!state.trace)
        out_of_memory();
    const bool done = run_files(&state) && (!call->html_path || write_page(call, state.trace));
    pat_trace_free(state.trace);
    return done ? EXIT_OK : EXIT_FAILED;
}

const command explain_command = {"explain", "FILE...",
                                 "print each plan before and after, and the rules that fired",
                                 run_explain, .on_query = explain_query};
