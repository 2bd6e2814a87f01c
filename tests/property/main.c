/* Compares what patc's generated C does with random programs to what a plain evaluation does: the
 * same rule must fire, at the same node, with the same captures, after the same impure calls.
 *
 * Usage: property PATC HOST.c FOLDER FIRST_SEED COUNT [--shrink]
 * It stops at the first difference, and leaves that program and its terms in FOLDER. */
#include "property/model.h"

#include <fcntl.h>
#include <inttypes.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { TERM_COUNT = 600, LEAST_PROGRAMS_FOR_COVERAGE = 8, EXIT_BROKEN = 2 };

typedef struct {
    char *patc;
    char *host;
    const char *folder;
    bool shrinks;
    tally seen;
} trial;

typedef VECTOR(const term *) term_list;

static _Noreturn void give_up(const char *what, const char *subject)
{
    fprintf(stderr, "property: cannot %s %s\n", what, subject);
    exit(EXIT_BROKEN);
}

static void write_file(const char *path, const text *contents)
{
    FILE *file = fopen(path, "w");
    if (!file || fputs(text_string(contents), file) == EOF || fclose(file) != 0)
        give_up("write", path);
}

static bool run_patc(const trial *setup, char *program, const char *input, const char *output)
{
    char words[][8] = {"run", "--rules", "all"};
    char *const arguments[] = {setup->patc, words[0], program, setup->host,
                               words[1],    words[2], NULL};
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, input, O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, output, O_WRONLY | O_CREAT | O_TRUNC,
                                     0644);
    pid_t child = 0;
    int status = 0;
    if (posix_spawn(&child, setup->patc, &files, NULL, arguments, environ) != 0 ||
        waitpid(child, &status, 0) != child)
        give_up("run", setup->patc);
    posix_spawn_file_actions_destroy(&files);
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

static const char *term_text(pool *memory, const term *printed)
{
    text out = {.memory = memory};
    print_term(&out, printed);
    return text_string(&out);
}

/* A term on which the two evaluations differ; it has none if they agree. */
typedef struct {
    const term *input;
    const char *plain;
    const char *compiled;
} difference;

static difference compare_results(trial *setup, model *program, term_list terms, const char *path)
{
    FILE *results = fopen(path, "r");
    if (!results)
        give_up("read", path);
    char *line = NULL;
    size_t capacity = 0;
    difference found = {0};
    for (size_t i = 0; i < terms.count && !found.input; i++) {
        const term *expected = rewrite_plainly(program, terms.items[i], &setup->seen);
        const bool has_line = getline(&line, &capacity, results) > 0;
        found.plain = term_text(program->memory, expected);
        found.compiled =
            has_line ? pool_copy(program->memory, line, strcspn(line, "\n")) : "nothing";
        found.input = strcmp(found.plain, found.compiled) == 0 ? NULL : terms.items[i];
    }
    free(line);
    fclose(results);
    return found;
}

static difference find_difference(trial *setup, model *program, term_list terms)
{
    pool *memory = program->memory;
    text source = {.memory = memory};
    text input = {.memory = memory};
    print_program(&source, program);
    EACH(each, terms)
        text_format(&input, "%s\n", term_text(memory, *each));
    char *source_path = pool_format(memory, "%s/sample.pat", setup->folder);
    const char *input_path = pool_format(memory, "%s/terms.txt", setup->folder);
    const char *output_path = pool_format(memory, "%s/results.txt", setup->folder);
    write_file(source_path, &source);
    write_file(input_path, &input);
    if (!run_patc(setup, source_path, input_path, output_path))
        give_up("compile and run", source_path);
    return compare_results(setup, program, terms, output_path);
}

/* Takes out every rule that the difference does not need, many at a time at first. */
static difference shrink(trial *setup, model *program, const term *input)
{
    const term_list only = {&input, 1, 1};
    for (size_t run = program->rules.count / 2; run > 0; run /= 2) {
        for (size_t start = 0; start < program->rules.count;) {
            model smaller = *program;
            smaller.rules.count = smaller.rules.capacity = 0;
            for (size_t i = 0; i < program->rules.count; i++)
                if (i < start || i >= start + run)
                    PUSH(program->memory, smaller.rules, program->rules.items[i]);
            if (find_difference(setup, &smaller, only).input)
                *program = smaller;
            else
                start += run;
        }
    }
    return find_difference(setup, program, only);
}

static bool try_seed(trial *setup, pool *memory, uint64_t seed)
{
    model *program = invent_program(memory, seed);
    term_list terms = {0};
    for (size_t i = 0; i < TERM_COUNT; i++)
        PUSH(memory, terms,
             i % 5 == 0 ? invent_term(program, tree_at(program, i % TREE_COUNT), 3)
                        : invent_term_for(program, &PICK(program, program->rules)));
    difference found = find_difference(setup, program, terms);
    if (!found.input)
        return true;
    const char *input = term_text(memory, found.input);
    if (setup->shrinks)
        found = shrink(setup, program, found.input);
    printf("the results differ\n      term: %s\n     plain: %s\n  compiled: %s\n", input,
           found.plain, found.compiled);
    return false;
}

/* Agreement means little unless every construct took part in some firing. */
static bool covers_everything(const tally *seen)
{
    bool covered = seen->swaps > 0 && seen->later_rows > 0;
    for (size_t sort = 0; sort < FORM_COUNT; sort++) {
        if (seen->forms[sort] == 0 && sort != FORM_FIELD) {
            printf("no firing used form %zu of model.h\n", sort);
            covered = false;
        }
    }
    return covered;
}

int main(int argument_count, char **arguments)
{
    if (argument_count != 6 && (argument_count != 7 || strcmp(arguments[6], "--shrink") != 0))
        give_up("understand the arguments; give", "PATC HOST.c FOLDER FIRST_SEED COUNT [--shrink]");
    trial setup = {arguments[1], arguments[2], arguments[3], argument_count == 7, {0}};
    const uint64_t first = strtoull(arguments[4], NULL, 10);
    const uint64_t count = strtoull(arguments[5], NULL, 10);
    uint64_t passed = 0;
    bool failed = false;
    while (passed < count && !failed) {
        pool *memory = pool_new();
        failed = !try_seed(&setup, memory, first + passed);
        pool_free(memory);
        if (failed)
            printf("FAILED: seed %" PRIu64 ", whose program is in %s\n", first + passed,
                   setup.folder);
        passed += !failed;
    }
    if (!failed && count >= LEAST_PROGRAMS_FOR_COVERAGE)
        failed = !covers_everything(&setup.seen);
    printf("%" PRIu64 " terms, %zu firings, %zu with swapped operands\n", passed * TERM_COUNT,
           setup.seen.firings, setup.seen.swaps);
    printf("%" PRIu64 " passed, %d failed\n", passed, failed);
    return failed;
}
