/* SQL text as SQLite's tokens. */
#ifndef PATSQL_PARSE_TOKENS_H
#define PATSQL_PARSE_TOKENS_H

#include "core/memory.h"

typedef enum {
    TOKEN_END,
    TOKEN_WORD,
    TOKEN_QUOTED_NAME,
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_BLOB,
    TOKEN_PARAMETER,
    TOKEN_SYMBOL,
    TOKEN_UNCLOSED, /* a quote that never ends */
    TOKEN_MALFORMED
} token_kind;

typedef struct {
    token_kind kind;
    pat_string text;
} lexeme;

/* Takes the next token from the front of `*rest`, after any space and comments. */
lexeme next_lexeme(pat_string *rest);

/* Whether it is that keyword or symbol. */
bool lexeme_is(lexeme token, const char *spelling);

/* A name or a string without its quotes. */
const char *unquoted(pat_arena *arena, lexeme token);

#endif
