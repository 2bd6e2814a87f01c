/* Hands out names for tables and columns that differ as SQL compares them. */
#include "print/printer.h"

#include <ctype.h>

enum { FIRST_CAPACITY = 16, HASH_FACTOR = 31 };

static const char **slot_for(const name_set *taken, const char *name)
{
    size_t hash = 0;
    for (const char *at = name; *at; at++)
        hash = hash * HASH_FACTOR + (size_t)tolower((unsigned char)*at);
    size_t index = hash % taken->capacity;
    while (taken->slots[index] && !same_name(taken->slots[index], name))
        index = (index + 1) % taken->capacity;
    return &taken->slots[index];
}

static void make_room(patsql_job *job, name_set *taken)
{
    if (taken->count * 2 < taken->capacity)
        return;
    name_set larger = {.capacity = taken->capacity * 2 + FIRST_CAPACITY + 1, .count = taken->count};
    larger.slots = NEW(job->arena, const char *, larger.capacity);
    for (size_t i = 0; i < taken->capacity; i++)
        if (taken->slots[i])
            *slot_for(&larger, taken->slots[i]) = taken->slots[i];
    *taken = larger;
}

const char *claim_name(patsql_job *job, name_set *taken, const char *wanted)
{
    make_room(job, taken);
    const char *name = wanted;
    for (size_t suffix = taken->count + 1; *slot_for(taken, name); suffix++)
        name = formatted(job->arena, "%s_%zu", wanted, suffix);
    *slot_for(taken, name) = name;
    taken->count++;
    return name;
}

/* SQLite renames a subquery's column that is called true or false. */
const char *claim_column_name(patsql_job *job, name_set *taken, const plan_expr *column)
{
    const char *name = info_of(job, id_of(column))->name;
    const bool usable = name && *name && !SPAN_AMONG(span_of(name), "true", "false");
    return claim_name(job, taken, usable ? name : "value");
}
