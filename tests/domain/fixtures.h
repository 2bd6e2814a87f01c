/* What the domain tests share: a host type of each form, and text in an arena. */
#ifndef TESTS_DOMAIN_FIXTURES_H
#define TESTS_DOMAIN_FIXTURES_H

#include <pat/domain_text.h>

/* Each of these holds an int64_t, written in decimal. The hash of `equatable` keeps the order of
 * the numbers; that of `colliding` has only eight values. */
extern const pat_scalar_type ordered_type;
extern const pat_scalar_type equatable_type;
extern const pat_scalar_type colliding_type;

/* Text that ignores the case of ASCII letters. */
extern const pat_scalar_type caseless_type;

/* Values that cannot be compared. */
extern const pat_scalar_type opaque_type;

/* Text that grows in an arena. Start one as `{.arena = arena}`; `data` ends in a NUL. */
typedef struct {
    pat_arena *arena;
    char *data;
    size_t length;
    size_t capacity;
} arena_text;

pat_writer arena_text_writer(arena_text *text);
pat_string string_of(const char *text);

/* The plain text, or the status of a failure. */
const char *domain_text(pat_arena *arena, const pat_domain *domain);
const char *tuple_text(pat_arena *arena, const pat_tuple_domain *tuple);

/* For texts that show their types. Keys are names. */
const pat_domain *domain_from(pat_arena *arena, const char *text);
const pat_tuple_domain *tuple_from(pat_arena *arena, const char *text);

#endif
