/* Takes a file of terms, and yields what `run`, `match` or `why` prints for each. It
 * stops at the first error, so that the Nth line of output is always for the Nth term. */
#include "driver.h"

#include <pat/search.h>

#include <stdlib.h>

/* The caller frees the result. */
static char *read_terms(const char *path, size_t *length)
{
    FILE *stream = pat_driver_require(fopen(path, "rb"));
    fseek(stream, 0, SEEK_END);
    const size_t size = (size_t)ftell(stream);
    fseek(stream, 0, SEEK_SET);
    char *bytes = pat_driver_require(malloc(size + 1));
    *length = fread(bytes, 1, size, stream);
    fclose(stream);
    return pat_driver_require(*length == size ? bytes : NULL);
}

static void print_rewritten(const pat_driver *driver, const pat_type *type, const void *term)
{
    void *result = pat_driver_value(driver, type);
    if (pat_apply_subject(driver->context, pat_the_plan.subject, driver->trace, type, term,
                          result) &&
        pat_print(driver->context, type, result, pat_driver_writer(stdout)) == PAT_OK)
        putchar('\n');
}

static void print_match(const pat_driver *driver, const void *term)
{
    const pat_matcher *matcher = pat_the_plan.matcher;
    char *match = pat_driver_require(pat_arena_allocate(driver->arena, matcher->match_size));
    const bool present = matcher->match(driver->context, term, match);
    if (pat_stopped(driver->context))
        return;
    fputs(present ? "match" : "no match", stdout);
    for (size_t i = 0; present && i < matcher->capture_count; i++) {
        const pat_matcher_capture *capture = &matcher->captures[i];
        printf("; %s = ", capture->name);
        pat_print(driver->context, capture->type, match + capture->offset,
                  pat_driver_writer(stdout));
    }
    putchar('\n');
}

static void print_why(const pat_driver *driver, const pat_type *type, const void *term)
{
    const pat_why_question question = {
        .table = pat_the_plan.why,
        .rule = pat_the_plan.why->rules[0].rule->name,
        .rules = pat_the_plan.subject.ruleset,
        .while_rewriting = pat_driver_has(driver, PAT_ARGUMENT_WHILE_REWRITING),
        .colour = pat_driver_has(driver, PAT_ARGUMENT_COLOUR_RESULTS),
    };
    const pat_node *root = NULL;
    memcpy((void *)&root, term, type->size);
    pat_why(driver->context, &question, type, root, pat_driver_writer(stdout));
}

/* NULL on an error. */
static const pat_type *type_of_term(const pat_driver *driver, pat_string input, pat_position at)
{
    const pat_type *const *types = pat_the_plan.term_types;
    size_t count = 0;
    while (types[count])
        count++;
    return types[count == 1 ? 0 : pat_which_tree(driver->context, types, count, input, at)];
}

/* The reader's messages begin with their own `line:column: `. */
static void send_error(const pat_driver *driver, pat_position at, bool in_reading)
{
    const char *cause = pat_context_message(driver->context);
    if (in_reading && pat_context_status(driver->context) == PAT_SYNTAX_ERROR) {
        char *rest = NULL;
        at.line = strtoul(cause, &rest, 10);
        at.column = strtoul(rest + (*rest == ':'), &rest, 10);
        cause = rest + strspn(rest, ": ");
    }
    pat_driver_send(driver, PAT_MESSAGE_TERM_ERROR, at.line, at.column,
                    pat_string_of(cause, strlen(cause)));
}

static bool run_term(const pat_driver *driver, pat_string input, pat_position *at)
{
    const pat_position start = *at;
    const pat_type *type = type_of_term(driver, input, start);
    void *term = type ? pat_driver_value(driver, type) : NULL;
    const bool was_read = term && pat_read_at(driver->context, type, input, at, term) == PAT_OK;
    if (was_read && pat_the_plan.matcher)
        print_match(driver, term);
    else if (was_read && pat_the_plan.why)
        print_why(driver, type, term);
    else if (was_read)
        print_rewritten(driver, type, term);
    if (pat_stopped(driver->context) && !ferror(stdout))
        send_error(driver, start, !was_read);
    return !pat_stopped(driver->context);
}

typedef struct {
    bool prints_stats;
    pat_driver_text drawing; /* with no stream if none is wanted */
} search_watch;

static void show_search(pat_context *context, const pat_search_report *report,
                        const pat_egraph *graph, void *state)
{
    (void)context;
    const search_watch *watch = state;
    if (watch->prints_stats)
        fprintf(stderr, "%zu classes, %zu nodes, %zu rounds\n", report->classes, report->nodes,
                report->rounds);
    if (watch->prints_stats && report->outcome != PAT_SEARCH_COMPLETE)
        fprintf(stderr, "the search %s\n", pat_search_outcome_text(report->outcome));
    if (watch->drawing.stream)
        pat_egraph_write_dot(graph, pat_driver_writer(watch->drawing.stream));
}

void pat_driver_run_terms(pat_driver *driver)
{
    size_t length = 0;
    char *bytes = read_terms(driver->arguments[PAT_ARGUMENT_TERMS], &length);
    const pat_string input = pat_string_of(bytes, length);
    search_watch watch = {.prints_stats = pat_driver_has(driver, PAT_ARGUMENT_STATS)};
    if (pat_driver_has(driver, PAT_ARGUMENT_DOT))
        pat_driver_open_text(&watch.drawing);
    pat_position at = {0};
    for (bool going = true; going && pat_next_term(input, &at);) {
        pat_driver_begin_case(driver);
        pat_context_set_search_hook(driver->context, show_search, &watch);
        going = run_term(driver, input, &at);
        pat_driver_end_case(driver);
        /* A result then follows its trace, where both go to one file. */
        if (pat_driver_has(driver, PAT_ARGUMENT_TRACE))
            fflush(stdout);
    }
    pat_driver_send_firings(driver);
    if (watch.drawing.stream)
        pat_driver_send_text(driver, PAT_MESSAGE_DRAWING, &watch.drawing);
    free(bytes);
}
