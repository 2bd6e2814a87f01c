/* Cuts SQL text into tokens, and a script into statements, by SQLite's lexical rules. */
#include "parse/tokens.h"

#include "patsql.h"

#include <ctype.h>
#include <string.h>

enum { FIRST_NON_ASCII = 0x80 };

static int peek(pat_string text, size_t at)
{
    return at < text.length ? (unsigned char)text.data[at] : '\0';
}

static bool begins(pat_string text, size_t at, const char *prefix)
{
    for (; *prefix; prefix++, at++)
        if (peek(text, at) != (unsigned char)*prefix)
            return false;
    return true;
}

static int is_name_part(int character)
{
    return isalnum(character) || character == '_' || character == '$' ||
           character >= FIRST_NON_ASCII;
}

/* The length of a byte order mark, or of a space that text copied from a page may hold. */
static size_t wide_space_at(pat_string text, size_t at)
{
    static const char *const spaces[] = {"\xEF\xBB\xBF", "\xC2\xA0", "\xE2\x80\x8B"};
    for (size_t i = 0; peek(text, at) >= FIRST_NON_ASCII && i < COUNT_OF(spaces); i++)
        if (begins(text, at, spaces[i]))
            return strlen(spaces[i]);
    return 0;
}

static size_t skip_while(pat_string text, size_t at, int (*wanted)(int))
{
    while (wanted(peek(text, at)) && !wide_space_at(text, at))
        at++;
    return at;
}

/* Just past `closing`, or the end of the text. */
static size_t skip_past(pat_string text, size_t at, const char *closing)
{
    while (at < text.length && !begins(text, at, closing))
        at++;
    return at < text.length ? at + strlen(closing) : at;
}

static size_t skip_blanks(pat_string text)
{

    for (size_t at = 0;;) {
        if (isspace(peek(text, at)))
            at++;
        else if (begins(text, at, "--"))
            at = skip_past(text, at, "\n");
        else if (begins(text, at, "/*"))
            at = skip_past(text, at + 2, "*/");
        else if (wide_space_at(text, at))
            at += wide_space_at(text, at);
        else
            return at;
    }
}

static lexeme first_bytes(pat_string text, token_kind kind, size_t length)
{
    return (lexeme){kind, pat_string_of(text.data, length)};
}

static lexeme scan_quoted(pat_string text, size_t opening, token_kind kind)
{
    const int quote = peek(text, opening) == '[' ? ']' : peek(text, opening);
    for (size_t at = opening + 1; peek(text, at); at++) {
        if (peek(text, at) != quote)
            continue;
        if (quote == ']' || peek(text, at + 1) != quote)
            return first_bytes(text, kind, at + 1);
        at++;
    }
    return first_bytes(text, TOKEN_UNCLOSED, text.length);
}

static lexeme scan_blob(pat_string text)
{
    lexeme token = scan_quoted(text, 1, TOKEN_BLOB);
    const size_t end = skip_while(text, 2, isxdigit);
    if (token.kind == TOKEN_BLOB && (end + 1 != token.text.length || end % 2))
        token.kind = TOKEN_MALFORMED;
    return token;
}

static size_t skip_decimal(pat_string text)
{
    size_t at = skip_while(text, 0, isdigit);
    if (peek(text, at) == '.')
        at = skip_while(text, at + 1, isdigit);
    const size_t sign = peek(text, at + 1) == '+' || peek(text, at + 1) == '-';
    if (tolower(peek(text, at)) == 'e' && isdigit(peek(text, at + 1 + sign)))
        at = skip_while(text, at + 1 + sign, isdigit);
    return at;
}

static lexeme scan_number(pat_string text)
{
    const bool hexadecimal =
        peek(text, 0) == '0' && tolower(peek(text, 1)) == 'x' && isxdigit(peek(text, 2));
    const size_t end = hexadecimal ? skip_while(text, 2, isxdigit) : skip_decimal(text);
    const size_t word_end = skip_while(text, end, is_name_part);
    return first_bytes(text, word_end == end ? TOKEN_NUMBER : TOKEN_MALFORMED, word_end);
}

static lexeme scan_symbol(pat_string text)
{
    static const char *const long_symbols[] = {"->>", "->", "||", "<<", ">>",
                                               "<=",  ">=", "<>", "!=", "=="};
    for (size_t i = 0; i < COUNT_OF(long_symbols); i++)
        if (begins(text, 0, long_symbols[i]))
            return first_bytes(text, TOKEN_SYMBOL, strlen(long_symbols[i]));
    const bool known = peek(text, 0) && strchr("(),;.+-*/%<>=&|~", peek(text, 0));
    return first_bytes(text, known ? TOKEN_SYMBOL : TOKEN_MALFORMED, 1);
}

static lexeme scan(pat_string text)
{
    const int first = peek(text, 0);
    if (text.length == 0)
        return (lexeme){TOKEN_END, text};
    if (first == '\'')
        return scan_quoted(text, 0, TOKEN_STRING);
    if (first == '"' || first == '`' || first == '[')
        return scan_quoted(text, 0, TOKEN_QUOTED_NAME);
    if (tolower(first) == 'x' && peek(text, 1) == '\'')
        return scan_blob(text);
    if (isdigit(first) || (first == '.' && isdigit(peek(text, 1))))
        return scan_number(text);
    if (first == '?')
        return first_bytes(text, TOKEN_PARAMETER, skip_while(text, 1, isdigit));
    if ((first == '$' || first == ':' || first == '@') && is_name_part(peek(text, 1)))
        return first_bytes(text, TOKEN_PARAMETER, skip_while(text, 1, is_name_part));
    if (is_name_part(first))
        return first_bytes(text, TOKEN_WORD, skip_while(text, 0, is_name_part));
    return scan_symbol(text);
}

static void drop_front(pat_string *text, size_t length)
{
    if (length)
        *text = pat_string_of(text->data + length, text->length - length);
}

lexeme next_lexeme(pat_string *rest)
{
    drop_front(rest, skip_blanks(*rest));
    const lexeme token = scan(*rest);
    drop_front(rest, token.text.length);
    return token;
}

bool lexeme_is(lexeme token, const char *spelling)
{
    return (token.kind == TOKEN_WORD || token.kind == TOKEN_SYMBOL) &&
           toupper((unsigned char)token.text.data[0]) == toupper((unsigned char)spelling[0]) &&
           span_is(token.text, spelling);
}

const char *unquoted(pat_arena *arena, lexeme token)
{
    if (token.kind != TOKEN_QUOTED_NAME && token.kind != TOKEN_STRING)
        return copy_span(arena, token.text);
    const char quote = token.text.data[token.text.length - 1];
    char *text = NEW(arena, char, token.text.length);
    size_t length = 0;
    for (size_t at = 1; at + 1 < token.text.length; at++) {
        text[length++] = token.text.data[at];
        at += token.text.data[at] == quote;
    }
    return text;
}

/* What a statement's tokens have shown so far. */
typedef struct {
    bool is_query;
    bool in_trigger; /* whose body has semicolons, up to `; END` */
    size_t count;
    size_t depth;
    lexeme first;
    lexeme previous;
} statement_state;

static void note_token(statement_state *state, lexeme token)
{
    const bool follows_with = lexeme_is(state->first, "WITH") && lexeme_is(state->previous, ")");
    if (state->depth == 0 && follows_with && token.kind == TOKEN_WORD &&
        SPAN_AMONG(token.text, "INSERT", "REPLACE", "UPDATE", "DELETE"))
        state->is_query = false;
    if (state->count <= 2 && lexeme_is(state->first, "CREATE") && lexeme_is(token, "TRIGGER"))
        state->in_trigger = true;
    if (lexeme_is(token, "END") && lexeme_is(state->previous, ";"))
        state->in_trigger = false;
    state->depth += lexeme_is(token, "(");
    state->depth -= state->depth && lexeme_is(token, ")");
    state->previous = token;
    state->count++;
}

patsql_statement patsql_next_statement(pat_string *script)
{
    lexeme token = next_lexeme(script);
    while (lexeme_is(token, ";"))
        token = next_lexeme(script);
    statement_state state = {.first = token};
    state.is_query = SPAN_AMONG(token.text, "SELECT", "VALUES", "WITH", "(");
    pat_string text = pat_string_of(token.text.data, 0);
    while (token.kind != TOKEN_END && (state.in_trigger || !lexeme_is(token, ";"))) {
        note_token(&state, token);
        text.length = (size_t)(token.text.data - text.data) + token.text.length;
        token = next_lexeme(script);
    }
    return (patsql_statement){text, state.is_query};
}
