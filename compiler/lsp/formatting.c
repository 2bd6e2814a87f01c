/* Takes a document; yields the one edit that formats it, kept small so that the cursor stays. */
#include "format/format.h"
#include "lsp/features.h"

#include <string.h>

static bool starts_line(const char *bytes, size_t offset)
{
    return offset == 0 || bytes[offset - 1] == '\n';
}

/* The editor, not the formatter, owns a buffer's line endings. */
static const char *with_endings_of(pool *memory, const source *file, const char *formatted)
{
    if (strncmp(file->text + source_line(file, 0).end, "\r\n", 2) != 0)
        return formatted;
    text out = {.memory = memory};
    for (const char *at = formatted; *at; at++) {
        if (*at == '\n')
            text_add(&out, "\r");
        text_append(&out, at, 1);
    }
    return text_string(&out);
}

json_t *format_document(const request *asked)
{
    const source *file = asked->subject->file;
    diagnostics found = {.memory = asked->memory};
    const syntax_file *parsed = parse_file(asked->memory, file, &found);
    if (parsed->has_errors)
        return json_null();
    const char *formatted =
        with_endings_of(asked->memory, file, format_file(asked->memory, parsed));
    if (strcmp(formatted, file->text) == 0)
        return json_array();
    span replaced = {file, 0, (uint32_t)file->length};
    while (file->text[replaced.start] == formatted[replaced.start])
        replaced.start++;
    while (!starts_line(file->text, replaced.start))
        replaced.start--;
    size_t end = strlen(formatted);
    while (replaced.end > replaced.start && end > replaced.start &&
           file->text[replaced.end - 1] == formatted[end - 1]) {
        replaced.end--;
        end--;
    }
    for (; replaced.end < file->length && !starts_line(file->text, replaced.end); replaced.end++)
        end++;
    return json_pack("[{soss%}]", "range", range_of_span(replaced), "newText",
                     formatted + replaced.start, end - replaced.start);
}
