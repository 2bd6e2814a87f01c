/* A host whose nodes are indexes into a memo, which stores each distinct plan once. */
#ifndef TESTS_FOREIGN_HANDLES_HOST_H
#define TESTS_FOREIGN_HANDLES_HOST_H

#include <pat/base.h>

#include <stdio.h>
#include <string.h>

typedef uint16_t Group;
enum { NO_GROUP = UINT16_MAX, MEMO_CAPACITY = 32, MOST_INPUTS = 4 };
enum { SCAN, LIMIT, MERGE };

typedef struct {
    long cents;
} Cost;

typedef struct {
    int64_t number;
    Cost cost;
    uint16_t op;
    uint16_t input_count;
    Group fallback;
    Group inputs[MOST_INPUTS + 1];
} Entry;

typedef struct {
    Entry entries[MEMO_CAPACITY];
    Group count;
} Memo;

/* NO_GROUP if the memo is full. */
static inline Group intern(Memo *memo, int op, int64_t number, Cost cost, const Group *inputs,
                           size_t input_count, Group fallback)
{
    Entry entry = {number, cost, (uint16_t)op, (uint16_t)input_count, fallback, {0}};
    if (input_count > MOST_INPUTS)
        return NO_GROUP;
    for (size_t i = 0; i < input_count; i++)
        entry.inputs[i] = inputs[i];
    for (Group group = 0; group < memo->count; group++)
        if (memcmp(&memo->entries[group], &entry, sizeof entry) == 0)
            return group;
    if (memo->count == MEMO_CAPACITY)
        return NO_GROUP;
    memo->entries[memo->count] = entry;
    return memo->count++;
}

static inline Group intern_scan(Memo *memo, int64_t table)
{
    const Cost cost = {(long)table * 100 + 5};
    return intern(memo, SCAN, table, cost, NULL, 0, NO_GROUP);
}

static inline Group intern_limit(Memo *memo, Group source, int64_t count)
{
    const Cost cost = {0};
    return intern(memo, LIMIT, count, cost, &source, 1, NO_GROUP);
}

static inline Group intern_merge(Memo *memo, const Group *inputs, size_t count, Group fallback)
{
    const Cost cost = {0};
    return intern(memo, MERGE, 0, cost, inputs, count, fallback);
}

static inline pat_status print_cost(Cost cost, pat_writer out)
{
    char text[32];
    const int length = snprintf(text, sizeof text, "dollars(%ld)", cost.cents / 100);
    return out.write(text, (size_t)length, out.state) ? PAT_OK : PAT_HOST_ERROR;
}

static inline pat_status read_cost(pat_string text, Cost *cost)
{
    const size_t start = strlen("dollars(");
    if (text.length != start + 2 || memcmp(text.data, "dollars(", start) != 0)
        return PAT_SYNTAX_ERROR;
    cost->cents = (text.data[start] - '0') * 100L;
    return PAT_OK;
}

#endif
