#include "driver.h"

#include <pat/harness.h>

#include <fcntl.h>
#include <stdlib.h>

__attribute__((weak)) void *pat_host_new(pat_arena *arena)
{
    (void)arena;
    return NULL;
}

__attribute__((weak)) void pat_host_free(void *host)
{
    (void)host;
}

void *pat_driver_require(void *allocated)
{
    if (allocated)
        return allocated;
    perror("patc: error");
    exit(EXIT_FAILURE);
}

bool pat_driver_has(const pat_driver *driver, pat_driver_argument argument)
{
    return driver->arguments[argument][0] != '\0';
}

uint64_t pat_driver_number(const pat_driver *driver, pat_driver_argument argument)
{
    return strtoull(driver->arguments[argument], NULL, 10);
}

static bool write_to_stream(const char *bytes, size_t length, void *stream)
{
    return length == 0 || fwrite(bytes, 1, length, stream) == length;
}

pat_writer pat_driver_writer(FILE *stream)
{
    return (pat_writer){write_to_stream, stream};
}

/* Flushed at once, so that after a crash patc knows which test was running. */
void pat_driver_send(const pat_driver *driver, pat_driver_message_sort sort, uint64_t index,
                     uint64_t number, pat_string text)
{
    const pat_driver_message message = {sort, index, number, text.length};
    fflush(stdout);
    fflush(stderr);
    fwrite(&message, sizeof message, 1, driver->channel);
    write_to_stream(text.data, text.length, driver->channel);
    fflush(driver->channel);
}

pat_writer pat_driver_open_text(pat_driver_text *text)
{
    text->stream = pat_driver_require(open_memstream(&text->data, &text->length));
    return pat_driver_writer(text->stream);
}

void pat_driver_send_text(const pat_driver *driver, pat_driver_message_sort sort,
                          pat_driver_text *text)
{
    pat_driver_require(fclose(text->stream) == 0 ? text->data : NULL);
    pat_driver_send(driver, sort, 0, 0, pat_string_of(text->data, text->length));
    free(text->data);
}

void pat_driver_begin_case(pat_driver *driver)
{
    pat_arena_reset(driver->arena);
    driver->context =
        pat_driver_require(pat_context_new(driver->arena, pat_host_new(driver->arena)));
    for (char *const *name = driver->arguments + PAT_ARGUMENT_DISABLED; *name; name++)
        pat_context_disable_rule(driver->context, NULL, *name);
    if (pat_driver_has(driver, PAT_ARGUMENT_STOP_AFTER))
        pat_context_stop_after(driver->context, pat_driver_number(driver, PAT_ARGUMENT_STOP_AFTER));
    pat_context_set_budget(driver->context, pat_driver_number(driver, PAT_ARGUMENT_MAX_STEPS),
                           pat_driver_number(driver, PAT_ARGUMENT_MAX_FIRINGS));
    pat_context_set_stack_budget(driver->context,
                                 pat_driver_number(driver, PAT_ARGUMENT_STACK_BYTES));
}

void pat_driver_send_firings(pat_driver *driver)
{
    for (size_t i = 0; pat_the_plan.rules[i]; i++) {
        const uint64_t firings = pat_trace_firings(driver->trace, pat_the_plan.rules[i]);
        if (firings > driver->firings_sent[i])
            pat_driver_send(driver, PAT_MESSAGE_FIRINGS, i, firings - driver->firings_sent[i],
                            PAT_STRING(""));
        driver->firings_sent[i] = firings;
    }
}

void pat_driver_end_case(pat_driver *driver)
{
    void *host = pat_context_host(driver->context);
    pat_context_free(driver->context);
    driver->context = NULL;
    pat_host_free(host);
}

void *pat_driver_value(const pat_driver *driver, const pat_type *type)
{
    return pat_driver_require(pat_arena_allocate(driver->arena, type->size));
}

static void start_trace(pat_driver *driver)
{
    const pat_trace_options options = {
        .steps = pat_driver_has(driver, PAT_ARGUMENT_TRACE) ? pat_driver_writer(stderr)
                                                            : (pat_writer){NULL, NULL},
        .colour = pat_driver_has(driver, PAT_ARGUMENT_COLOUR_ERRORS),
        .keep_trees = pat_driver_has(driver, PAT_ARGUMENT_PAGE_TITLE),
    };
    if (options.steps.write)
        setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    if (options.steps.write || options.keep_trees || pat_driver_has(driver, PAT_ARGUMENT_COVERAGE))
        driver->trace = pat_driver_require(pat_trace_new(&options));
    size_t rule_count = 0;
    while (pat_the_plan.rules[rule_count])
        rule_count++;
    driver->firings_sent = pat_driver_require(calloc(rule_count + 1, sizeof(uint64_t)));
}

static void send_page(const pat_driver *driver)
{
    pat_driver_text page;
    const pat_status status = pat_trace_write_html(
        driver->trace, driver->arguments[PAT_ARGUMENT_PAGE_TITLE], pat_driver_open_text(&page));
    pat_driver_require(status == PAT_OK ? page.stream : NULL);
    pat_driver_send_text(driver, PAT_MESSAGE_PAGE, &page);
}

int main(int count, char **arguments)
{
    if (count < PAT_ARGUMENT_DISABLED) {
        fputs("This program is for patc to run.\n", stderr);
        return EXIT_FAILURE;
    }
    /* A process that an extern starts must not keep patc waiting on the channel. */
    fcntl(PAT_DRIVER_CHANNEL, F_SETFD, FD_CLOEXEC);
    pat_driver driver = {.arguments = arguments,
                         .channel = pat_driver_require(fdopen(PAT_DRIVER_CHANNEL, "wb"))};
    driver.arena = pat_driver_require(
        pat_arena_new(NULL, pat_driver_number(&driver, PAT_ARGUMENT_MAX_MEMORY) << 20));
    start_trace(&driver);
    if (pat_the_plan.suites)
        pat_driver_run_tests(&driver);
    else
        pat_driver_run_terms(&driver);
    if (pat_driver_has(&driver, PAT_ARGUMENT_PAGE_TITLE))
        send_page(&driver);
    pat_driver_send(&driver, PAT_MESSAGE_FINISHED, 0, fflush(stdout) != 0 || ferror(stdout),
                    PAT_STRING(""));
    free(driver.firings_sent);
    pat_trace_free(driver.trace);
    pat_arena_free(driver.arena);
    fclose(driver.channel);
    return EXIT_SUCCESS;
}
