#include "emit/output.h"

#include <pat/generated.h>

#include <string.h>

/* C11 promises string literals of 4,095 bytes, and -Wpedantic holds us to it. */
enum { LONGEST_LITERAL = 4000, BYTES_PER_ROW = 16 };

unit *new_unit(emitter *owner)
{
    unit *made = NEW(owner->memory, unit);
    made->owner = owner;
    made->code.memory = owner->memory;
    return made;
}

unit *add_unit(emitter *owner)
{
    unit *added = new_unit(owner);
    PUSH(owner->memory, owner->units, added);
    return added;
}

emitter scratch_emitter(const emitter *owner)
{
    emitter scratch = *owner;
    scratch.memory = pool_new();
    return scratch;
}

void keep_unit(const unit *drafted)
{
    emitter *scratch = drafted->owner;
    emitter *owner = scratch->lasting;
    unit *kept = add_unit(owner);
    EACH(needed, drafted->needs)
        PUSH(owner->memory, kept->needs, pool_copy(owner->memory, *needed, strlen(*needed)));
    text_append(&kept->code, drafted->code.data, drafted->code.length);
    scratch->memory = pool_emptied(scratch->memory);
}

static bool needs_no_escape(char byte)
{
    return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\' && byte != '?';
}

static void add_special_byte(text *out, pat_string bytes, size_t at, bool split_lines)
{
    const unsigned char byte = (unsigned char)bytes.data[at];
    const bool may_end_trigraph = byte == '?' && at > 0 && bytes.data[at - 1] == '?';
    if (byte == '\n')
        text_add(out, split_lines && at + 1 < bytes.length ? "\\n\" \"" : "\\n");
    else if (byte == '"' || byte == '\\' || may_end_trigraph)
        text_format(out, "\\%c", byte);
    else if (byte == '?')
        text_add(out, "?");
    else
        text_format(out, "\\%03o", byte);
}

static void add_literal(text *out, pat_string bytes, bool split_lines)
{
    text_add(out, "\"");
    for (size_t at = 0; at < bytes.length; at++) {
        const size_t start = at;
        while (at < bytes.length && needs_no_escape(bytes.data[at]))
            at++;
        text_append(out, bytes.data + start, at - start);
        if (at < bytes.length)
            add_special_byte(out, bytes, at, split_lines);
    }
    text_add(out, "\"");
}

const char *c_literal(pool *memory, const char *string)
{
    text literal = {.memory = memory};
    add_literal(&literal, pat_string_of(string, strlen(string)), false);
    return text_string(&literal);
}

static void add_indent(unit *out, size_t levels)
{
    text_repeat(&out->code, ' ', levels * INDENT_WIDTH);
}

void line(unit *out, const char *format, ...)
{
    pool *memory = out->owner->memory;
    va_list arguments;
    va_start(arguments, format);
    const char *content = pool_vformat(memory, format, arguments);
    va_end(arguments);
    const size_t length = strlen(content);
    if (length == 0) {
        blank_line(out);
        return;
    }
    if (out->owner->line_directives && out->origin.file)
        text_format(&out->code, "#line %u %s\n", span_position(out->origin).line,
                    c_literal(memory, out->origin.file->path));
    if (content[0] == '}' && out->indent > 0)
        out->indent--;
    add_indent(out, out->indent);
    text_append(&out->code, content, length);
    text_append(&out->code, "\n", 1);
    if (content[length - 1] == '{')
        out->indent++;
}

void blank_line(unit *out)
{
    text_append(&out->code, "\n", 1);
}

void need(unit *out, const char *format, ...)
{
    pool *memory = out->owner->memory;
    va_list arguments;
    va_start(arguments, format);
    const char *needed = pool_vformat(memory, format, arguments);
    va_end(arguments);
    if (map_get(&out->needed, needed))
        return;
    map_put(memory, &out->needed, needed, needed);
    if (out == out->owner->header)
        text_format(&out->code, "%s%s", needed, needed[strlen(needed) - 1] == '\n' ? "" : "\n");
    else
        PUSH(memory, out->needs, needed);
}

void append_unit(unit *out, const unit *added)
{
    EACH(needed, added->needs)
        need(out, "%s", *needed);
    text_append(&out->code, added->code.data, added->code.length);
}

/* Whether `next` after `last` would open or close a comment, or begin a trigraph. */
static bool needs_gap(char last, char next)
{
    return (last == '*' && next == '/') || (last == '/' && next == '*') ||
           (last == '?' && next == '?');
}

/* The length of a UTF-8 control of text direction at `at`, which gcc warns of even in comments. */
static size_t direction_mark_length(const unsigned char *at)
{
    const bool embedding = at[0] == 0xe2 && at[1] == 0x80 && at[2] >= 0xaa && at[2] <= 0xae;
    const bool isolate = at[0] == 0xe2 && at[1] == 0x81 && at[2] >= 0xa6 && at[2] <= 0xa9;
    return embedding || isolate ? 3 : 0;
}

/* How many bytes from `at` on are harmless in a comment, whatever stands around them. */
static size_t plain_length(const char *at)
{
    size_t length = 0;
    while (needs_no_escape(at[length]) && at[length] != '*' && at[length] != '/')
        length++;
    return length;
}

/* Adds one line of a comment, and gives the start of the next, or NULL. */
static const char *add_comment_line(text *out, const char *content)
{
    char last = ' ';
    for (; *content && *content != '\n'; content++) {
        const size_t plain = plain_length(content);
        if (plain > 1) {
            text_append(out, content, plain);
            content += plain - 1;
            last = *content;
            continue;
        }
        const size_t mark = direction_mark_length((const unsigned char *)content);
        char next = *content;
        if (mark > 0 || (unsigned char)next < ' ')
            next = ' ';
        if (needs_gap(last, next))
            text_add(out, " ");
        text_append(out, &next, 1);
        last = next;
        content += mark > 0 ? mark - 1 : 0;
    }
    while (out->data[out->length - 1] == ' ')
        out->length--;
    /* A backslash at the end would join the next line on. */
    if (out->data[out->length - 1] == '\\')
        text_add(out, "_");
    return *content && content[1] ? content + 1 : NULL;
}

void comment(unit *out, const char *content)
{
    add_indent(out, out->indent);
    text_add(&out->code, "/* ");
    while ((content = add_comment_line(&out->code, content))) {
        text_add(&out->code, "\n");
        add_indent(out, out->indent);
        text_add(&out->code, " * ");
    }
    text_add(&out->code, " */\n");
}

static const char *long_string(unit *out, pat_string bytes)
{
    pool *memory = out->owner->memory;
    const char *name = pool_format(memory, "pat_text_%s_%016llx", out->owner->module->name,
                                   (unsigned long long)pat_hash_string(bytes));
    text array = {.memory = memory};
    for (size_t i = 0; i < bytes.length; i++)
        text_format(&array, "%s'\\%o',", i % BYTES_PER_ROW == 0 ? "\n    " : " ",
                    (unsigned char)bytes.data[i]);
    need(out, "static const char %s[] = {%s 0};", name, text_string(&array));
    return name;
}

const char *c_string(unit *out, pat_string bytes)
{
    if (bytes.length > LONGEST_LITERAL)
        return long_string(out, bytes);
    text literal = {.memory = out->owner->memory};
    add_literal(&literal, bytes, true);
    return text_string(&literal);
}

const char *c_text(unit *out, const char *string)
{
    return c_string(out, pat_string_of(string, strlen(string)));
}

const char *c_declaration(pool *memory, const char *c_type, const char *name)
{
    return pool_format(memory, "%s%s%s", c_type, c_type[strlen(c_type) - 1] == '*' ? "" : " ",
                       name);
}
