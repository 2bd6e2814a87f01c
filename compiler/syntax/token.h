/* The lexer: takes a file's text, yields its tokens and its comments. */
#ifndef PATC_SYNTAX_TOKEN_H
#define PATC_SYNTAX_TOKEN_H

#include "base/diagnostic.h"

typedef struct {
    uint32_t start;
    uint32_t end;
    int code; /* a TOKEN_* constant of the generated syntax/parser.h */
} token;

typedef VECTOR(token) token_list;

typedef enum { COMMENT_LINE, COMMENT_DOC, COMMENT_BLOCK } comment_sort;

typedef struct {
    uint32_t start;
    uint32_t end; /* before the line ending */
    comment_sort sort;
} comment;

typedef VECTOR(comment) comment_list;

#endif
