/* patc: finds the command that the first word names, and runs it. */
#include "cli/command.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

static const command *const commands[] = {
    &build_command,   //
    &check_command,   //
    &test_command,    //
    &run_command,     //
    &match_command,   //
    &why_command,     //
    &fmt_command,     //
    &explain_command, //
    &verify_command,  //
};

static void print_overview(FILE *stream)
{
    fputs("usage: patc COMMAND FILE.pat [OPTION]...\n\n"
          "Compiles patterns and rewrite rules over trees to C.\n\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(stream, "  %-9s%s\n", commands[i]->name, commands[i]->summary);
    fputs("\n`patc COMMAND --help` lists a command's options; `patc --version` gives the version.\n"
          "Exit status: 0 success, 1 the input or a check failed, 2 wrong usage.\n",
          stream);
}

static void print_help(pool *memory, const command *described)
{
    printf("usage: patc %s %s\n\n%s\n\n", described->name, described->usage, described->summary);
    for (size_t i = 0; i < OPTION_LIST_LIMIT; i++) {
        for (const option *each = described->options[i]; each && each->name; each++)
            printf("  %-25s%s\n",
                   pool_format(memory, "%s %s", each->name, each->value ? each->value : ""),
                   each->help);
    }
}

static bool asks_for_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static const command *find_command(pool *memory, const char *name)
{
    string_list known = {0};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(commands[i]->name, name) == 0)
            return commands[i];
        PUSH(memory, known, commands[i]->name);
    }
    fail("unknown %s `%s`", name[0] == '-' ? "option" : "command", name);
    const char *nearest = nearest_name(name, known);
    if (nearest)
        fprintf(stderr, "hint: did you mean `%s`?\n", nearest);
    else
        fputs("hint: `patc --help` lists the commands\n", stderr);
    return NULL;
}

static exit_status run_named(pool *memory, const char *name, char *const *words, bool help)
{
    invocation call = {.memory = memory, .command = find_command(memory, name)};
    if (!call.command)
        return STATUS_USAGE;
    for (char *const *word = words; *word && strcmp(*word, "--") != 0; word++)
        help = help || asks_for_help(*word);
    if (help) {
        print_help(memory, call.command);
        return STATUS_SUCCESS;
    }
    const exit_status parsed = parse_arguments(&call, words);
    return parsed == STATUS_SUCCESS ? call.command->run(&call) : parsed;
}

static exit_status dispatch(pool *memory, char *const *words)
{
    if (!words[0]) {
        print_overview(stderr);
        return STATUS_USAGE;
    }
    if (strcmp(words[0], "--version") == 0) {
        puts("patc " PAT_VERSION);
        return STATUS_SUCCESS;
    }
    if (!asks_for_help(words[0]) && strcmp(words[0], "help") != 0)
        return run_named(memory, words[0], words + 1, false);
    if (words[1])
        return run_named(memory, words[1], words + 2, true);
    print_overview(stdout);
    return STATUS_SUCCESS;
}

int main(int count, char **words)
{
    /* Ignored, the signal for an oversized file becomes an ordinary failure to write. */
    signal(SIGXFSZ, SIG_IGN);
    pool *memory = pool_new();
    exit_status status = dispatch(memory, words + (count > 0));
    pool_free(memory);
    if (fflush(stdout) != 0 || ferror(stdout))
        status = fail("cannot write to standard output: %s", strerror(errno));
    return (int)status;
}
