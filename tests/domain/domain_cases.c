/* domain-cases: takes a file of lines `op type arg1 arg2 result`, parted by tabs, and reports each
 * on which the domain algebra prints another result. Doubles compare by their value. */
#include "domain/fixtures.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(table) (sizeof(table) / sizeof((table)[0]))

enum { OPERATION, TYPE, FIRST, SECOND, RESULT, FIELD_COUNT };

typedef struct {
    pat_arena *arena;
    const char *fields[FIELD_COUNT];
    const pat_scalar_type *type;
    const char *problem; /* why an argument was refused */
} case_line;

static const pat_scalar_type *type_named(const char *name)
{
    static const struct {
        const char *name;
        const pat_scalar_type *type;
    } types[] = {{"bigint", &pat_scalar_type_int64}, {"double", &pat_scalar_type_double},
                 {"boolean", &pat_scalar_type_bool}, {"varchar", &pat_scalar_type_string},
                 {"equatable", &equatable_type},     {"opaque", &opaque_type}};
    for (size_t i = 0; i < COUNT(types); i++) {
        if (strcmp(name, types[i].name) == 0)
            return types[i].type;
    }
    return NULL;
}

static const pat_domain *read_domain(case_line *line, const pat_scalar_type *type, const char *text)
{
    pat_text_error error;
    const pat_domain *domain = pat_domain_read(line->arena, type, string_of(text), &error);
    if (pat_domain_status(domain) != PAT_OK)
        line->problem = error.message;
    return domain;
}

static const pat_scalar_type *type_of_line(pat_scalar key, void *state)
{
    (void)key;
    return ((const case_line *)state)->type;
}

static const pat_tuple_domain *read_tuple(case_line *line, const char *text)
{
    const pat_tuple_schema schema = {&pat_scalar_type_string, type_of_line, line};
    pat_text_error error;
    const pat_tuple_domain *tuple =
        pat_tuple_domain_read(line->arena, &schema, string_of(text), &error);
    if (pat_tuple_domain_status(tuple) != PAT_OK)
        line->problem = error.message;
    return tuple;
}

/* Reads a value as the set that holds it. No set holds one opaque value, so that is a string. */
static pat_scalar read_value(case_line *line, const char *text)
{
    pat_scalar value = pat_scalar_null();
    if (strcmp(text, "NULL") == 0)
        return value;
    arena_text set = {.arena = line->arena};
    const pat_writer out = arena_text_writer(&set);
    const bool written =
        out.write("{", 1, &set) && out.write(text, strlen(text), &set) && out.write("}", 1, &set);
    const pat_scalar_type *type = line->type == &opaque_type ? &pat_scalar_type_string : line->type;
    if (written && pat_domain_single_value(read_domain(line, type, set.data), &value))
        value.type = line->type;
    else if (!line->problem)
        line->problem = "expected one value";
    return value;
}

static const char *truth_text(pat_status status, const bool *truth)
{
    if (status != PAT_OK)
        return pat_status_text(status);
    return *truth ? "true" : "false";
}

static bool asks(const case_line *line, const char *operation)
{
    return strcmp(line->fields[OPERATION], operation) == 0;
}

/* NULL if there is no such operation. */
static const char *answer_for_tuples(case_line *line)
{
    pat_arena *arena = line->arena;
    const pat_tuple_domain *const both[] = {read_tuple(line, line->fields[FIRST]),
                                            read_tuple(line, line->fields[SECOND])};
    bool truth = false;
    if (asks(line, "tuple_intersect"))
        return tuple_text(arena, pat_tuple_domain_intersect(arena, both[0], both[1]));
    if (asks(line, "tuple_column_wise_union"))
        return tuple_text(arena, pat_tuple_domain_column_wise_union(arena, both, 2));
    if (asks(line, "tuple_contains"))
        return truth_text(pat_tuple_domain_contains(both[0], both[1], &truth), &truth);
    if (asks(line, "tuple_overlaps"))
        return truth_text(pat_tuple_domain_overlaps(both[0], both[1], &truth), &truth);
    return NULL;
}

static const char *answer_for_domains(case_line *line)
{
    pat_arena *arena = line->arena;
    const pat_domain *first = read_domain(line, line->type, line->fields[FIRST]);
    bool truth = false;
    pat_scalar value;
    if (asks(line, "complement"))
        return domain_text(arena, pat_domain_complement(arena, first));
    if (asks(line, "span"))
        return domain_text(arena, pat_domain_span(arena, first));
    if (asks(line, "is_single_value"))
        return pat_domain_single_value(first, &value) ? "true" : "false";
    if (asks(line, "includes_value")) {
        value = read_value(line, line->fields[SECOND]);
        return truth_text(pat_domain_includes(first, value, &truth), &truth);
    }
    const pat_domain *second = read_domain(line, line->type, line->fields[SECOND]);
    if (asks(line, "union"))
        return domain_text(arena, pat_domain_union(arena, first, second));
    if (asks(line, "intersect"))
        return domain_text(arena, pat_domain_intersect(arena, first, second));
    if (asks(line, "subtract"))
        return domain_text(arena, pat_domain_subtract(arena, first, second));
    if (asks(line, "contains"))
        return truth_text(pat_domain_contains(first, second, &truth), &truth);
    if (asks(line, "overlaps"))
        return truth_text(pat_domain_overlaps(first, second, &truth), &truth);
    return NULL;
}

static bool starts_number(const char *text)
{
    return isdigit((unsigned char)text[*text == '-']);
}

static bool same_but_for_spelling_of_doubles(const char *left, const char *right)
{
    while (*left != '\0' && *right != '\0') {
        if (starts_number(left) && starts_number(right)) {
            char *left_end = NULL;
            char *right_end = NULL;
            if (strtod(left, &left_end) != strtod(right, &right_end))
                return false;
            left = left_end;
            right = right_end;
        } else if (*left++ != *right++) {
            return false;
        }
    }
    return *left == *right;
}

static bool split_fields(char *text, case_line *line)
{
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        line->fields[i] = text;
        text = strchr(text, '\t');
        if (!text)
            return i == RESULT;
        *text++ = '\0';
    }
    return text[strspn(text, "\t ")] == '\0';
}

static bool fail_line(const char *path, size_t number, const char *message, const char *detail)
{
    (void)fprintf(stderr, "%s:%zu:1: error: %s%s\n", path, number, message, detail);
    return false;
}

static bool run_line(pat_arena *arena, const char *path, size_t number, char *text)
{
    case_line line = {.arena = arena};
    if (!split_fields(text, &line))
        return fail_line(path, number, "expected five fields, parted by tabs", "");
    line.type = type_named(line.fields[TYPE]);
    if (!line.type)
        return fail_line(path, number, "unknown type: ", line.fields[TYPE]);
    const bool of_tuples = strncmp(line.fields[OPERATION], "tuple_", strlen("tuple_")) == 0;
    const char *answer = of_tuples ? answer_for_tuples(&line) : answer_for_domains(&line);
    if (!answer)
        return fail_line(path, number, "unknown operation: ", line.fields[OPERATION]);
    if (line.problem)
        return fail_line(path, number, "bad argument: ", line.problem);
    const char *expected = line.fields[RESULT];
    if (line.type == &pat_scalar_type_double ? same_but_for_spelling_of_doubles(answer, expected)
                                             : strcmp(answer, expected) == 0)
        return true;
    (void)fprintf(stderr, "%s:%zu:1: error: %s gave %s, not %s\n", path, number,
                  line.fields[OPERATION], answer, expected);
    return false;
}

/* The line without its ending, trailing space and byte order mark. */
static char *trim_line(char *text, size_t length)
{
    while (length > 0 && strchr(" \r\n", text[length - 1]))
        text[--length] = '\0';
    return strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? text + 3 : text;
}

static int run_file(pat_arena *arena, const char *path, FILE *file)
{
    size_t totals[2] = {0, 0};
    char *buffer = NULL;
    size_t capacity = 0;
    ssize_t length = 0;
    for (size_t number = 1; (length = getline(&buffer, &capacity, file)) >= 0; number++) {
        char *text = trim_line(buffer, (size_t)length);
        if (text[strspn(text, "\t ")] != '\0' && strncmp(text, "op\t", 3) != 0)
            totals[run_line(arena, path, number, text)]++;
        pat_arena_reset(arena);
    }
    const bool complete = feof(file);
    if (!complete || totals[true] + totals[false] == 0)
        (void)fprintf(stderr, "%s: error: %s\n", path, complete ? "no cases" : strerror(errno));
    free(buffer);
    printf("%zu passed, %zu failed\n", totals[true], totals[false]);
    return complete && totals[false] == 0 && totals[true] > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int count, char **arguments)
{
    const bool help = count == 2 && strcmp(arguments[1], "--help") == 0;
    if (count != 2 || arguments[1][0] == '-') {
        (void)fputs("usage: domain-cases FILE.tsv\n", help ? stdout : stderr);
        return help ? EXIT_SUCCESS : 2;
    }
    FILE *file = fopen(arguments[1], "r");
    pat_arena *arena = file ? pat_arena_new(NULL, 0) : NULL;
    if (!arena)
        (void)fprintf(stderr, "%s: error: %s\n", arguments[1], strerror(errno));
    const int status = arena ? run_file(arena, arguments[1], file) : EXIT_FAILURE;
    pat_arena_free(arena);
    if (file)
        (void)fclose(file);
    return status;
}
