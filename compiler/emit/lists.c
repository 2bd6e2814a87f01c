#include "emit/lists.h"

#include <string.h>

enum { LINE_WIDTH = 100 };

static size_t widest(string_list items)
{
    size_t width = 0;
    EACH(item, items)
        if (strlen(*item) > width)
            width = strlen(*item);
    return width;
}

/* The columns that `code` takes once its placeholders have lost their `$`. */
static size_t width_of(const char *code)
{
    size_t width = 0;
    for (; *code; code++)
        width += *code != '$';
    return width;
}

string_list wrap_list(pool *memory, size_t indent, const char *opening, string_list items,
                      const char *closing)
{
    const size_t margin = indent * INDENT_WIDTH + strlen(closing);
    const bool aligns = margin + width_of(opening) + widest(items) <= LINE_WIDTH;
    const int hang = aligns ? (int)width_of(opening) : INDENT_WIDTH;
    string_list rows = {0};
    text row = {.memory = memory};
    text_add(&row, opening);
    for (size_t i = 0; i < items.count; i++) {
        const size_t width = margin + width_of(text_string(&row)) + 1 + width_of(items.items[i]);
        if (i == 0 ? !aligns : width > LINE_WIDTH) {
            PUSH(memory, rows, text_string(&row));
            row = (text){.memory = memory};
            text_format(&row, "%*s", hang, "");
        } else if (i > 0) {
            text_add(&row, " ");
        }
        text_format(&row, "%s%s", items.items[i], i + 1 < items.count ? "," : "");
    }
    text_add(&row, closing);
    PUSH(memory, rows, text_string(&row));
    return rows;
}

void list_line(unit *out, const char *opening, string_list items, const char *closing)
{
    const size_t indent = out->indent;
    const string_list rows = wrap_list(out->owner->memory, indent, opening, items, closing);
    EACH(row, rows) {
        line(out, "%s", *row);
        out->indent = indent;
    }
}

void signature_line(unit *out, const char *result, const char *name, string_list parameters,
                    const char *ending)
{
    pool *memory = out->owner->memory;
    list_line(out, pool_format(memory, "%s(", c_declaration(memory, result, name)), parameters,
              pool_format(memory, ")%s", ending));
}
