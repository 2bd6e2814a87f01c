#include "emit/c_text.h"

#include "base/c_tokens.h"
#include "emit/output.h"

#include <limits.h>
#include <string.h>

enum { LINE_WIDTH = 100, SHORTEST_PIECE = 12, DEEPEST_ALIGNMENT = 8, FURTHEST_ALIGNMENT = 60 };

static bool starts_with(const char *code, const char *prefix)
{
    return strncmp(code, prefix, strlen(prefix)) == 0;
}

/* The end of the word, literal, comment or single other byte at `at`. */
static const char *token_end(const char *at)
{
    if (at[0] == '/' && at[1] == '*') {
        const char *end = strstr(at + 2, "*/");
        return end ? end + 2 : at + strlen(at);
    }
    const size_t length = is_word_byte(*at) ? word_length(at) : literal_length(at);
    return at + (length > 0 ? length : 1);
}

/* The next token after the one at `at` that may matter to the layout: most of a line does not. */
static inline const char *next_mark(const char *at)
{
    static const bool is_mark[UCHAR_MAX + 1] = {
        ['\0'] = true, ['\n'] = true, [' '] = true, ['"'] = true, ['\''] = true,
        ['/'] = true,  ['('] = true,  [')'] = true, ['['] = true, [']'] = true};
    at = *at == '"' || *at == '\'' || *at == '/' ? token_end(at) : at + 1;
    while (!is_mark[(unsigned char)*at])
        at++;
    return at;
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
    for (const char *at = code; *at; at = next_mark(at)) {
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

const char *binary_operand(pool *memory, const char *code)
{
    const char *space;
    return *code == '!' || outer_spaces(code, &space) > 0 ? grouped(memory, code) : code;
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

/* Whether a whole word lies between the two, and is neither a member's name nor assigned to. */
static bool is_reading(const char *code, const char *start, const char *end)
{
    const char before = (char)(start > code ? start[-1] : ' ');
    return !is_word_byte(before) && !is_word_byte(*end) && before != '.' && before != '>' &&
           (before == '*' || !starts_with(end, " = "));
}

/* The end of the literal or comment that holds `wanted`, or NULL. `from` is in neither. */
static const char *end_of_quoted(const char *from, const char *wanted)
{
    const size_t length = (size_t)(wanted - from);
    if (!memchr(from, '"', length) && !memchr(from, '\'', length) && !memchr(from, '/', length))
        return NULL;
    while (from < wanted)
        from = token_end(from);
    return from > wanted ? from : NULL;
}

bool reads_name(const char *code, const char *name)
{
    const size_t length = strlen(name);
    const char *unquoted = code;
    for (const char *at = code; (at = strstr(at, name));) {
        if (!is_reading(code, at, at + length)) {
            at += length;
            continue;
        }
        unquoted = at = end_of_quoted(unquoted, at);
        if (!unquoted)
            return true;
    }
    return false;
}

bool ends_in_jump(const text *code, size_t indent)
{
    size_t start = code->length > 0 ? code->length - 1 : 0;
    while (start > 0 && code->data[start - 1] != '\n')
        start--;
    const char *last = text_string(code) + start;
    const char *statement = last + strspn(last, " ");
    return (size_t)(statement - last) == indent * INDENT_WIDTH &&
           (starts_with(statement, "return ") || starts_with(statement, "goto ") ||
            starts_with(statement, "continue;"));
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
    for (const char *at = start; at < end; at = next_mark(at)) {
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

/* Where the first list of arguments or parameters starts, if that is worth a line and fits. */
static const char *find_arguments(const char *start, const char *end, size_t room)
{
    for (const char *at = start; at < end && (size_t)(at - start) < room; at = next_mark(at))
        if (*at == '(' && at - start >= SHORTEST_PIECE && is_word_byte(at[-1]) && at[1] != ')')
            return at + 1;
    return NULL;
}

static bool is_label(const char *content, const char *end)
{
    return end - content > 3 && end[-3] == ':' && is_word_byte(*content) &&
           starts_with(token_end(content), ":;\n");
}

static void add_piece(text *out, size_t margin, const char *start, const char *end)
{
    text_repeat(out, ' ', margin);
    text_append(out, start, (size_t)(end - start));
}

/* The columns just inside the brackets that are open in a line, as far as they are tracked. A
 * bracket that ends a piece has none. */
typedef struct {
    size_t columns[DEEPEST_ALIGNMENT];
    size_t depth;
} open_brackets;

static void track_brackets(open_brackets *open, size_t margin, const char *start, const char *end)
{
    for (const char *at = start; at < end; at = next_mark(at)) {
        if (depth_change(*at) < 0 && open->depth > 0)
            open->depth--;
        else if (depth_change(*at) > 0 && open->depth++ < DEEPEST_ALIGNMENT)
            open->columns[open->depth - 1] =
                at + 1 < end ? margin + (size_t)(at - start) + 1 : SIZE_MAX;
    }
}

static size_t next_margin(const open_brackets *open, size_t hanging)
{
    const bool aligns = open->depth > 0 && open->depth <= DEEPEST_ALIGNMENT &&
                        open->columns[open->depth - 1] <= FURTHEST_ALIGNMENT;
    return aligns ? open->columns[open->depth - 1] : hanging;
}

static void lay_out_line(text *out, const char *start, const char *end)
{
    const char *content = start + strspn(start, " ");
    size_t margin = (size_t)(content - start);
    if (margin >= INDENT_WIDTH && is_label(content, end))
        margin -= INDENT_WIDTH;
    const size_t hanging = margin + (size_t)2 * INDENT_WIDTH;
    open_brackets open = {0};
    while (margin + (size_t)(end - content) > LINE_WIDTH + 1) {
        const size_t room = margin < LINE_WIDTH ? LINE_WIDTH - margin : 0;
        const char *space = find_break(content, end, room);
        const bool fits = space && (size_t)(space - content) <= room;
        const char *arguments =
            fits || margin > hanging ? NULL : find_arguments(content, end, room);
        const char *cut = arguments ? arguments : space;
        if (!cut)
            break;
        add_piece(out, margin, content, cut);
        text_add(out, "\n");
        track_brackets(&open, margin, content, cut);
        margin = next_margin(&open, hanging);
        content = arguments ? arguments : space + 1;
    }
    add_piece(out, margin, content, end);
}

/* Lines that stay as they are, which most do, are copied many at a time. */
void lay_out(text *out, const char *code)
{
    const char *uncopied = code;
    bool follows_directive = false;
    for (const char *at = code, *end; *at; at = end) {
        const char *content = at + strspn(at, " ");
        const bool is_comment = content[0] == '/' && content[1] == '*';
        end = next_line(is_comment ? token_end(content) : content);
        const bool is_second_blank = *at == '\n' && at - code >= 2 && at[-2] == '\n';
        const bool is_verbatim = is_comment || *content == '#' || follows_directive;
        if (is_second_blank ||
            (!is_verbatim && (end - at > LINE_WIDTH + 1 || is_label(content, end)))) {
            text_append(out, uncopied, (size_t)(at - uncopied));
            uncopied = end;
            if (!is_second_blank)
                lay_out_line(out, at, end);
        }
        follows_directive =
            (*content == '#' && starts_with(content, "#line")) || (end - at > 1 && end[-2] == '\\');
    }
    text_add(out, uncopied);
}
