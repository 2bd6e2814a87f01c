/* Defines the host types and the text helpers of the domain tests. */
#include "domain/fixtures.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NUMBER = 24 };

static int64_t number_in(pat_string value)
{
    int64_t number = 0;
    memcpy(&number, value.data, sizeof number);
    return number;
}

static int compare_numbers(pat_string left, pat_string right, void *state)
{
    (void)state;
    return (number_in(left) > number_in(right)) - (number_in(left) < number_in(right));
}

static bool equal_numbers(pat_string left, pat_string right, void *state)
{
    return compare_numbers(left, right, state) == 0;
}

static uint64_t hash_in_order(pat_string value, void *state)
{
    (void)state;
    return (uint64_t)number_in(value) ^ UINT64_C(1) << 63;
}

static uint64_t hash_badly(pat_string value, void *state)
{
    return hash_in_order(value, state) / 2 % 8;
}

static pat_status print_number(pat_string value, pat_writer out, void *state)
{
    (void)state;
    char text[LONGEST_NUMBER];
    const int length = snprintf(text, sizeof text, "%" PRId64, number_in(value));
    return out.write(text, (size_t)length, out.state) ? PAT_OK : PAT_HOST_ERROR;
}

static pat_status read_number(pat_arena *arena, pat_string text, pat_string *value, void *state)
{
    (void)state;
    char digits[LONGEST_NUMBER] = "";
    if (text.length == 0 || text.length >= sizeof digits)
        return PAT_SYNTAX_ERROR;
    memcpy(digits, text.data, text.length);
    int64_t *number = pat_arena_allocate(arena, sizeof *number);
    if (!number)
        return PAT_NO_MEMORY;
    char *end = NULL;
    errno = 0;
    *number = strtoll(digits, &end, 10);
    *value = pat_string_of((const char *)number, sizeof *number);
    return errno == 0 && end == digits + text.length ? PAT_OK : PAT_SYNTAX_ERROR;
}

static int compare_caseless(pat_string left, pat_string right, void *state)
{
    (void)state;
    for (size_t i = 0; i < left.length && i < right.length; i++) {
        const int order =
            tolower((unsigned char)left.data[i]) - tolower((unsigned char)right.data[i]);
        if (order != 0)
            return order;
    }
    return (left.length > right.length) - (left.length < right.length);
}

const pat_scalar_type ordered_type = {.name = "ordered",
                                      .compare = compare_numbers,
                                      .hash = hash_in_order,
                                      .print = print_number,
                                      .read = read_number};
const pat_scalar_type equatable_type = {.name = "equatable",
                                        .equal = equal_numbers,
                                        .hash = hash_in_order,
                                        .print = print_number,
                                        .read = read_number};
const pat_scalar_type colliding_type = {.name = "colliding",
                                        .equal = equal_numbers,
                                        .hash = hash_badly,
                                        .print = print_number,
                                        .read = read_number};
const pat_scalar_type caseless_type = {.name = "caseless", .compare = compare_caseless};
const pat_scalar_type opaque_type = {.name = "opaque"};

static bool append_to_text(const char *bytes, size_t length, void *state)
{
    arena_text *text = state;
    if (text->length + length >= text->capacity) {
        const size_t capacity = 2 * (text->length + length + 1);
        char *data = pat_arena_allocate(text->arena, capacity);
        if (!data)
            return false;
        if (text->data)
            memcpy(data, text->data, text->length);
        text->data = data;
        text->capacity = capacity;
    }
    memcpy(text->data + text->length, bytes, length);
    text->length += length;
    text->data[text->length] = '\0';
    return true;
}

pat_writer arena_text_writer(arena_text *text)
{
    return (pat_writer){append_to_text, text};
}

pat_string string_of(const char *text)
{
    return pat_string_of(text, strlen(text));
}

const char *domain_text(pat_arena *arena, const pat_domain *domain)
{
    arena_text text = {.arena = arena};
    const pat_status status = pat_domain_print(domain, PAT_TEXT_PLAIN, arena_text_writer(&text));
    return status == PAT_OK ? text.data : pat_status_text(status);
}

const char *tuple_text(pat_arena *arena, const pat_tuple_domain *tuple)
{
    arena_text text = {.arena = arena};
    const pat_status status =
        pat_tuple_domain_print(tuple, PAT_TEXT_PLAIN, arena_text_writer(&text));
    return status == PAT_OK ? text.data : pat_status_text(status);
}

const pat_domain *domain_from(pat_arena *arena, const char *text)
{
    return pat_domain_read(arena, NULL, string_of(text), NULL);
}

const pat_tuple_domain *tuple_from(pat_arena *arena, const char *text)
{
    const pat_tuple_schema schema = {.key_type = &pat_scalar_type_string};
    return pat_tuple_domain_read(arena, &schema, string_of(text), NULL);
}
