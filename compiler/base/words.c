#include "base/words.h"

enum { MOST_LISTED_NAMES = 12 };

const char *join_quoted(pool *memory, string_list names, const char *conjunction)
{
    text out = {.memory = memory};
    const size_t shown = names.count > MOST_LISTED_NAMES ? MOST_LISTED_NAMES - 2 : names.count;
    for (size_t i = 0; i < shown; i++) {
        if (i > 0 && i + 1 == names.count)
            text_format(&out, " %s ", conjunction);
        else if (i > 0)
            text_add(&out, ", ");
        text_format(&out, "`%s`", names.items[i]);
    }
    if (shown < names.count)
        text_format(&out, " %s %zu more", conjunction, names.count - shown);
    return text_string(&out);
}
