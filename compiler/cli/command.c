/* Takes the words of a command line and yields an invocation; and reports for every command. */
#include "cli/command.h"

#include "base/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void print_error(const char *format, va_list arguments)
    __attribute__((format(printf, 1, 0)));

static void print_error(const char *format, va_list arguments)
{
    fflush(stdout);
    fputs("patc: error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

exit_status fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_error(format, arguments);
    va_end(arguments);
    return STATUS_FAILURE;
}

exit_status fail_usage(const invocation *call, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_error(format, arguments);
    va_end(arguments);
    fprintf(stderr, "usage: patc %s %s\n`patc %s --help` lists the options.\n", call->command->name,
            call->command->usage, call->command->name);
    return STATUS_USAGE;
}

exit_status fail_unknown_name(pool *memory, const char *file, const char *sort, const char *name,
                              string_list known)
{
    enum { MOST_LISTED = 12 };
    fail("%s has no %s `%s`", file, sort, name);
    const char *nearest = nearest_name(name, known);
    if (nearest)
        fprintf(stderr, "hint: did you mean `%s`?\n", nearest);
    else if (known.count > 0 && known.count <= MOST_LISTED)
        fprintf(stderr, "hint: it has `%s`\n", join_strings(memory, known, "`, `"));
    return STATUS_FAILURE;
}

bool wants_colour(int descriptor)
{
    const char *declined = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(descriptor) && !(declined && *declined) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

void show_diagnostics(const diagnostics *found)
{
    text shown = {.memory = found->memory};
    render_diagnostics(found, wants_colour(STDERR_FILENO), &shown);
    fflush(stdout);
    fwrite(text_string(&shown), 1, shown.length, stderr);
}

/* Whether `word` is this option. Its value may be attached, as in -Ifolder and --rules=all. */
static bool spells(const char *word, const option *candidate, const char **attached)
{
    const size_t length = strlen(candidate->name);
    if (strncmp(word, candidate->name, length) != 0)
        return false;
    const bool is_long = candidate->name[1] == '-';
    const char *rest = word + length;
    *attached = *rest ? rest + is_long : NULL;
    return !*rest || (is_long ? *rest == '=' : candidate->value != NULL);
}

static const option *find_option(const invocation *call, const char *word, const char **attached)
{
    string_list known = {0};
    for (size_t i = 0; i < OPTION_LIST_LIMIT; i++) {
        for (const option *each = call->command->options[i]; each && each->name; each++) {
            if (spells(word, each, attached))
                return each;
            PUSH(call->memory, known, each->name);
        }
    }
    const char *nearest = strlen(word) > 2 ? nearest_name(word, known) : NULL;
    fail_usage(call, "unknown option `%s`%s", word,
               nearest ? pool_format(call->memory, "; did you mean `%s`?", nearest) : "");
    return NULL;
}

/* Every FILE is written to, and one that is left out makes the option take an input's name. */
static bool would_overwrite_source(const option *given, const char *value)
{
    static const char *const sources[] = {".pat", ".c", ".h", ".cc", ".cpp", ".hpp"};
    if (!given->value || strcmp(given->value, "FILE") != 0)
        return false;
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        if (has_suffix(value, sources[i]))
            return true;
    return false;
}

/* Moves `*words` to the option's last word. */
static exit_status parse_option(invocation *call, char *const **words)
{
    const char *value = NULL;
    const option *found = find_option(call, **words, &value);
    if (!found)
        return STATUS_USAGE;
    if (value && !found->value)
        return fail_usage(call, "`%s` takes no value", found->name);
    if (found->value && !value && (*words)[1])
        value = *++*words;
    if (found->value && (!value || !*value))
        return fail_usage(call, "`%s` needs a value: %s %s", found->name, found->name,
                          found->value);
    if (would_overwrite_source(found, value))
        return fail_usage(call, "`%s` takes a file to write, and `%s` is a source file",
                          found->name, value);
    PUSH(call->memory, call->options, (given_option){found->name, value});
    return STATUS_SUCCESS;
}

exit_status parse_arguments(invocation *call, char *const *words)
{
    bool options_ended = false;
    for (; *words; words++) {
        const char *word = *words;
        if (options_ended || word[0] != '-' || word[1] == '\0')
            PUSH(call->memory, call->operands, word);
        else if (strcmp(word, "--") == 0)
            options_ended = true;
        else if (parse_option(call, &words) != STATUS_SUCCESS)
            return STATUS_USAGE;
    }
    return call->operands.count > 0 ? STATUS_SUCCESS : fail_usage(call, "no file was given");
}

string_list option_values(const invocation *call, const char *name)
{
    string_list values = {0};
    EACH(given, call->options) {
        if (strcmp(given->name, name) == 0)
            PUSH(call->memory, values, given->value);
    }
    return values;
}

bool has_option(const invocation *call, const char *name)
{
    return option_values(call, name).count > 0;
}

const char *option_value(const invocation *call, const char *name)
{
    const string_list values = option_values(call, name);
    return values.count > 0 ? values.items[values.count - 1] : NULL;
}
