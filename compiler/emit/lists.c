#include "emit/lists.h"

void list_line(unit *out, const char *opening, string_list items, const char *closing)
{
    line(out, "%s%s%s", opening, join_strings(out->owner->memory, items, ", "), closing);
}

void signature_line(unit *out, const char *result, const char *name, string_list parameters,
                    const char *ending)
{
    pool *memory = out->owner->memory;
    line(out, "%s(%s)%s", c_declaration(memory, result, name),
         join_strings(memory, parameters, ", "), ending);
}
