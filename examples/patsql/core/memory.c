/* Allocation, growing arrays and text, all in an arena. */
#include "core/memory.h"

#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 4, FIRST_TEXT_CAPACITY = 64 };

void out_of_memory(void)
{
    (void)fputs("patsql: error: out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

static void *allocate_or_exit(size_t size, void *state)
{
    (void)state;
    void *memory = malloc(size);
    if (!memory)
        out_of_memory();
    return memory;
}

static void release(void *memory, size_t size, void *state)
{
    (void)state;
    (void)size;
    free(memory);
}

/* With this allocator the generated constructors never return NULL. */
pat_arena *new_arena(void)
{
    static const pat_allocator allocator = {allocate_or_exit, release, NULL};
    return pat_arena_new(&allocator, 0);
}

void *allocate(pat_arena *arena, size_t count, size_t item_size)
{
    size_t size = 0;
    if (__builtin_mul_overflow(count, item_size, &size))
        out_of_memory();
    void *memory = pat_arena_allocate(arena, size ? size : 1);
    if (!memory)
        out_of_memory();
    return memset(memory, 0, size);
}

void *with_room(pat_arena *arena, void *items, size_t count, size_t *capacity, size_t item_size)
{
    if (count < *capacity)
        return items;
    *capacity = count ? count * 2 : FIRST_CAPACITY;
    void *larger = allocate(arena, *capacity, item_size);
    return count ? memcpy(larger, items, count * item_size) : larger;
}

static void reserve(buffer *out, size_t extra)
{
    if (out->length + extra < out->capacity)
        return;
    out->capacity = (out->length + extra) * 2 + FIRST_TEXT_CAPACITY;
    char *larger = NEW(out->arena, char, out->capacity);
    out->data = out->length ? memcpy(larger, out->data, out->length) : larger;
}

void append_span(buffer *out, pat_string text)
{
    reserve(out, text.length);
    if (text.length)
        memcpy(out->data + out->length, text.data, text.length);
    out->length += text.length;
    out->data[out->length] = '\0';
}

void append(buffer *out, const char *text)
{
    append_span(out, span_of(text));
}

void append_arguments(buffer *out, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    reserve(out, 0);
    const size_t room = out->capacity - out->length;
    const int written = vsnprintf(out->data + out->length, room, format, arguments);
    const size_t length = written > 0 ? (size_t)written : 0;
    if (length >= room) {
        reserve(out, length);
        (void)vsnprintf(out->data + out->length, length + 1, format, again);
    }
    va_end(again);
    out->length += length;
}

void append_format(buffer *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    append_arguments(out, format, arguments);
    va_end(arguments);
}

void append_separator(buffer *out, size_t index, const char *text)
{
    if (index > 0)
        append(out, text);
}

void append_quoted(buffer *out, pat_string text, char quote)
{
    reserve(out, text.length * 2 + 2);
    out->data[out->length++] = quote;
    for (size_t i = 0; i < text.length; i++) {
        if (text.data[i] == quote)
            out->data[out->length++] = quote;
        out->data[out->length++] = text.data[i];
    }
    out->data[out->length++] = quote;
    out->data[out->length] = '\0';
}

const char *buffer_text(const buffer *text)
{
    return text->length ? text->data : "";
}

static bool write_to_buffer(const char *bytes, size_t length, void *state)
{
    append_span(state, pat_string_of(bytes, length));
    return true;
}

pat_writer buffer_writer(buffer *out)
{
    return (pat_writer){write_to_buffer, out};
}

const char *formatted(pat_arena *arena, const char *format, ...)
{
    buffer text = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    append_arguments(&text, format, arguments);
    va_end(arguments);
    return buffer_text(&text);
}

const char *copy_span(pat_arena *arena, pat_string text)
{
    char *copy = NEW(arena, char, text.length + 1);
    return text.length ? memcpy(copy, text.data, text.length) : copy;
}

pat_string span_of(const char *text)
{
    return pat_string_of(text, strlen(text));
}

bool same_name(const char *name, const char *other)
{
    return sqlite3_stricmp(name, other) == 0;
}

bool span_is(pat_string text, const char *name)
{
    return strlen(name) == text.length && sqlite3_strnicmp(text.data, name, (int)text.length) == 0;
}

bool span_among(pat_string name, const char *const *names)
{
    for (; *names; names++)
        if (span_is(name, *names))
            return true;
    return false;
}
