/* Allocation, growing arrays and text, all in an arena. Running out of memory ends the program. */
#ifndef PATSQL_CORE_MEMORY_H
#define PATSQL_CORE_MEMORY_H

#include "pat/arena.h"

#include <stdarg.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(position, first) __attribute__((format(printf, position, first)))

/* The arguments that `%.*s` wants. */
#define SPAN(string) (int)(string).length, (string).data

_Noreturn void out_of_memory(void);

pat_arena *new_arena(void);

/* Zeroed. */
void *allocate(pat_arena *arena, size_t count, size_t item_size);
#define NEW(arena, type, count) ((type *)allocate(arena, count, sizeof(type)))

/* Empty when zeroed. */
#define VECTOR(type)     \
    struct {             \
        type *items;     \
        size_t count;    \
        size_t capacity; \
    }

/* Evaluating the item must not change the vector. */
#define PUSH(arena, vector, ...)                                                                   \
    ((vector).items = with_room(arena, (void *)(vector).items, (vector).count, &(vector).capacity, \
                                sizeof(__typeof__(*(vector).items))),                              \
     (vector).items[(vector).count] = (__VA_ARGS__), (void)(vector).count++)

/* `items`, or a larger copy if there is no room after the first `count`. */
void *with_room(pat_arena *arena, void *items, size_t count, size_t *capacity, size_t item_size);

/* Text under construction. Set `arena` and leave the rest zero. */
typedef struct {
    pat_arena *arena;
    char *data;
    size_t length;
    size_t capacity;
} buffer;

void append_span(buffer *out, pat_string text);
void append(buffer *out, const char *text);
void append_format(buffer *out, const char *format, ...) PRINTF_LIKE(2, 3);
void append_arguments(buffer *out, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Appends `text` unless this is a list's first item. */
void append_separator(buffer *out, size_t index, const char *text);

/* Between two `quote` characters, with those inside it doubled. */
void append_quoted(buffer *out, pat_string text, char quote);

const char *buffer_text(const buffer *text);
pat_writer buffer_writer(buffer *out);

const char *formatted(pat_arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
const char *copy_span(pat_arena *arena, pat_string text);
pat_string span_of(const char *text);

/* As SQL compares names: without regard to the case of ASCII letters. */
bool same_name(const char *name, const char *other);
bool span_is(pat_string text, const char *name);

/* Whether `name` is among `names`, which a NULL ends. */
bool span_among(pat_string name, const char *const *names);
#define SPAN_AMONG(name, ...) span_among(name, (const char *const[]){__VA_ARGS__, NULL})

#endif
