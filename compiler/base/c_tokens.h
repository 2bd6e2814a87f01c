/* The words and literals of C text, whether a binding's author wrote it or patc did. */
#ifndef PATC_BASE_C_TOKENS_H
#define PATC_BASE_C_TOKENS_H

#include <stdbool.h>
#include <stddef.h>

static inline bool is_word_byte(char byte)
{
    return (byte >= 'a' && byte <= 'z') || byte == '_' || (byte >= 'A' && byte <= 'Z') ||
           (byte >= '0' && byte <= '9');
}

static inline size_t word_length(const char *code)
{
    size_t length = 0;
    while (is_word_byte(code[length]))
        length++;
    return length;
}

/* Of the string or character literal at `code`; 0 if there is none, or if its line ends first. */
static inline size_t literal_length(const char *code)
{
    if (*code != '"' && *code != '\'')
        return 0;
    size_t length = 1;
    while (code[length] && code[length] != '\n' && code[length] != code[0])
        length += code[length] == '\\' && code[length + 1] ? 2 : 1;
    return code[length] == code[0] ? length + 1 : 0;
}

#endif
