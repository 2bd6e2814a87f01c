/* What the formatter promises, as one check for the property test and the fuzzer. */
#ifndef TESTS_FORMAT_PROMISES_H
#define TESTS_FORMAT_PROMISES_H

#include "format/format.h"

#include <string.h>

static inline void add_trimmed(pool *memory, const source *file, uint32_t start, uint32_t end,
                               text *out)
{
    while (strchr(" \t\f", file->text[end - 1]))
        end--;
    text_format(out, "%s\n", span_text(memory, (span){file, start, end}));
}

static inline void add_docs(const syntax_decl *declaration, text *out)
{
    text_format(out, "%s;", declaration->doc ? declaration->doc : "");
    if (declaration->sort != SYNTAX_DECL_TREE)
        return;
    EACH(each, declaration->tree.kinds) {
        text_format(out, "%s;", each->doc ? each->doc : "");
        EACH(part, each->fields)
            text_format(out, "%s;", part->doc ? part->doc : "");
    }
}

/* Every token and comment in order, then the documentation as it is attached. */
static inline const char *substance_of(pool *memory, const syntax_file *parsed)
{
    text out = {.memory = memory};
    const comment_list comments = parsed->comments;
    size_t next = 0;
    EACH(each, parsed->tokens) {
        for (; next < comments.count && comments.items[next].start < each->start; next++)
            add_trimmed(memory, parsed->file, comments.items[next].start, comments.items[next].end,
                        &out);
        if (each->code != TOKEN_END)
            add_trimmed(memory, parsed->file, each->start, each->end, &out);
    }
    EACH(declaration, parsed->declarations)
        add_docs(*declaration, &out);
    return text_string(&out);
}

/* NULL if formatting `parsed`, which has no errors, keeps every promise. */
static inline const char *broken_promise(pool *memory, const syntax_file *parsed)
{
    const char *once = format_file(memory, parsed);
    diagnostics found = {.memory = memory};
    const syntax_file *again =
        parse_file(memory, source_from_buffer(memory, "once.pat", once, strlen(once)), &found);
    if (again->has_errors)
        return "the result does not parse";
    if (strcmp(substance_of(memory, parsed), substance_of(memory, again)) != 0)
        return "a token, a comment or what it documents has changed";
    return strcmp(once, format_file(memory, again)) != 0 ? "a second run changes the result" : NULL;
}

#endif
