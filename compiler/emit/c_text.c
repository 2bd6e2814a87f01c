#include "emit/c_text.h"

#include <string.h>

enum { LINE_WIDTH = 100, INDENT_WIDTH = 4, SHORTEST_PIECE = 20 };

static bool is_word_byte(char byte)
{
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
           (byte >= '0' && byte <= '9') || byte == '_';
}

static bool starts_with(const char *code, const char *prefix)
{
    return strncmp(code, prefix, strlen(prefix)) == 0;
}

/* The end of the word, literal, comment or single other byte at `at`. */
static const char *token_end(const char *at)
{
    if (is_word_byte(*at)) {
        while (is_word_byte(*at))
            at++;
        return at;
    }
    if (at[0] == '/' && at[1] == '*') {
        const char *end = strstr(at + 2, "*/");
        return end ? end + 2 : at + strlen(at);
    }
    if (*at != '"' && *at != '\'')
        return at + 1;
    const char quote = *at++;
    for (; *at && *at != quote && *at != '\n'; at++)
        at += at[0] == '\\' && at[1];
    return *at == quote ? at + 1 : at;
}

bool is_identifier(const char *code)
{
    const bool starts_well = (*code >= 'a' && *code <= 'z') || *code == '_';
    return starts_well && *token_end(code) == '\0' && strcmp(code, "true") != 0 &&
           strcmp(code, "false") != 0;
}

static int depth_change(char byte)
{
    return (byte == '(' || byte == '[') - (byte == ')' || byte == ']');
}

/* Counts the spaces outside brackets, and finds the first. Each operator has one on either side. */
static size_t outer_spaces(const char *code, const char **first)
{
    size_t count = 0;
    int depth = 0;
    for (const char *at = code; *at; at = token_end(at)) {
        depth += depth_change(*at);
        if (*at == ' ' && depth == 0 && count++ == 0)
            *first = at;
    }
    return count;
}

/* The end of the brackets that open at `at`. */
static const char *brackets_end(const char *at)
{
    int depth = 0;
    do {
        depth += depth_change(*at);
        at = token_end(at);
    } while (*at && depth > 0);
    return at;
}

static bool is_postfix(const char *code)
{
    const char *space;
    if (outer_spaces(code, &space) > 0)
        return false;
    if (*code != '(')
        return is_word_byte(*code);
    const char *after = brackets_end(code);
    return *after == '\0' || *after == '.' || starts_with(after, "->");
}

const char *grouped(pool *memory, const char *code)
{
    return is_postfix(code) ? code : pool_format(memory, "(%s)", code);
}

const char *negated(pool *memory, const char *condition)
{
    const char *space = NULL;
    const size_t spaces = outer_spaces(condition, &space);
    if (spaces == 0 && *condition == '!')
        return condition + 1;
    if (spaces == 2 && (starts_with(space, " == ") || starts_with(space, " != ")))
        return pool_format(memory, "%.*s %c%s", (int)(space - condition), condition,
                           space[1] == '=' ? '!' : '=', space + 2);
    return pool_format(memory, "!%s", grouped(memory, condition));
}

bool reads_name(const char *code, const char *name)
{
    const size_t length = strlen(name);
    char before = ' ';
    for (const char *at = code; *at;) {
        const char *end = token_end(at);
        const bool is_member = before == '.' || before == '>';
        if ((size_t)(end - at) == length && memcmp(at, name, length) == 0 && !is_member &&
            (before == '*' || !starts_with(end, " = ")))
            return true;
        before = end[-1];
        at = end;
    }
    return false;
}

void insert_text(text *code, size_t at, const char *inserted)
{
    const size_t length = strlen(inserted);
    const size_t moved = code->length - at;
    text_append(code, inserted, length);
    memmove(code->data + at + length, code->data + at, moved);
    memcpy(code->data + at, inserted, length);
}

static const char *next_line(const char *at)
{
    const char *end = strchr(at, '\n');
    return end ? end + 1 : at + strlen(at);
}

void enclose_lines(text *code, size_t start, size_t indent)
{
    const char *lines = pool_copy(code->memory, code->data + start, code->length - start);
    const int margin = (int)indent * INDENT_WIDTH;
    code->length = start;
    text_format(code, "%*s{\n", margin, "");
    for (const char *at = lines; *at; at = next_line(at)) {
        if (*at == ' ')
            text_add(code, "    ");
        text_append(code, at, (size_t)(next_line(at) - at));
    }
    text_format(code, "%*s}\n", margin, "");
}

/* How good a place for a break the space at `at` is; 0 for none. */
static int break_rank(const char *at)
{
    if (at[-1] == ',' || at[-1] == ';')
        return 4;
    if (starts_with(at, " ? ") || starts_with(at, " : "))
        return 3;
    if ((at[-1] == '&' || at[-1] == '|') && at[-2] == at[-1])
        return 2;
    return (at[-1] == '"' && at[1] == '"') || (at[-1] == '=' && at[-2] == ' ');
}

/* The space at which to break a piece that has `room` columns: the last of the outermost ones that
 * fit, or else the first. NULL if there is none. */
static const char *find_break(const char *start, const char *end, size_t room)
{
    const char *best = NULL;
    int best_depth = 0;
    int depth = 0;
    for (const char *at = start; at < end; at = token_end(at)) {
        depth += depth_change(*at);
        if (best && (size_t)(at - start) > room)
            break;
        if (*at == ' ' && at - start >= SHORTEST_PIECE && break_rank(at) > 0 &&
            (!best || depth <= best_depth || (size_t)(best - start) < room / 2)) {
            best = at;
            best_depth = depth;
        }
    }
    return best;
}

static bool is_label(const char *content)
{
    return is_word_byte(*content) && starts_with(token_end(content), ":;\n");
}

static void lay_out_line(text *out, const char *start, const char *end)
{
    const char *content = start + strspn(start, " ");
    size_t margin = (size_t)(content - start);
    if (margin >= INDENT_WIDTH && is_label(content))
        margin -= INDENT_WIDTH;
    const size_t continued = margin + (size_t)2 * INDENT_WIDTH;
    while (margin + (size_t)(end - content) > LINE_WIDTH + 1) {
        const char *space = find_break(content, end, margin < LINE_WIDTH ? LINE_WIDTH - margin : 0);
        if (!space)
            break;
        text_format(out, "%*s%.*s\n", (int)margin, "", (int)(space - content), content);
        content = space + 1;
        margin = continued;
    }
    for (size_t i = 0; i < margin; i++)
        text_append(out, " ", 1);
    text_append(out, content, (size_t)(end - content));
}

void lay_out(text *out, const char *code)
{
    bool follows_directive = false;
    for (const char *at = code; *at;) {
        const char *content = at + strspn(at, " ");
        if (*at == '\n' && out->length >= 2 && out->data[out->length - 2] == '\n') {
            at++;
            continue;
        }
        const bool is_comment = starts_with(content, "/*");
        const char *end = next_line(is_comment ? token_end(content) : at);
        if (is_comment || *content == '#' || follows_directive)
            text_append(out, at, (size_t)(end - at));
        else
            lay_out_line(out, at, end);
        follows_directive = starts_with(content, "#line") || (end - at > 1 && end[-2] == '\\');
        at = end;
    }
}
