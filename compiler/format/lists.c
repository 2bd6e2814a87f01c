/* Takes a list with commas between brackets; yields its layout, leaving the items to the caller. */
#include "format/cursor.h"

enum { FEWEST_FILLED = 6 };

list begin_list(cursor *at, list_style style)
{
    const bool is_padded = next_code(at) == TOKEN_LBRACE;
    list items = {.first = is_padded ? GAP_LINE : GAP_SOFT,
                  .between = style == LIST_FILLED || style == LIST_ALIGNED ? GAP_FILL : GAP_LINE,
                  .last = is_padded ? GAP_LINE : GAP_NONE,
                  .close = at->partners[at->next]};
    const bool is_exploded = has_trailing_comma(at, at->next);
    if (is_exploded)
        items.first = items.between = items.last = GAP_BREAK;
    else if (style == LIST_HUGGED || style == LIST_ALIGNED || items.close == at->next + 1)
        items.first = items.last = GAP_NONE;
    take(at);
    begin_group(at, style == LIST_ALIGNED && !is_exploded ? INDENT_ALIGNED : INDENT_STEP);
    return items;
}

bool next_item(cursor *at, list *items)
{
    if (next_code(at) == TOKEN_COMMA)
        take(at);
    if (at->next != items->close) {
        gap(at, items->taken++ == 0 ? items->first : items->between);
        return true;
    }
    closing_gap(at, items->last);
    take(at);
    end_group(at);
    return false;
}

list_style style_by_content(const cursor *at)
{
    size_t commas = 0;
    for (uint32_t i = at->next + 1; i < at->partners[at->next]; i++) {
        const int code = at->file->tokens.items[i].code;
        const int previous = at->file->tokens.items[i - 1].code;
        if (code == TOKEN_COMMA)
            commas++;
        else if (token_nesting(code) > 0 ||
                 (i > at->next + 1 && previous != TOKEN_COMMA && previous != TOKEN_MINUS))
            return LIST_LINES;
    }
    return commas + 1 >= FEWEST_FILLED ? LIST_FILLED : LIST_LINES;
}
