/* Takes the text of a sqllogictest file, and yields its records, which blank lines separate. */
#include "slt/records.h"

#include <ctype.h>
#include <string.h>

pat_string next_line(pat_string *rest)
{
    const char *end = memchr(rest->data, '\n', rest->length);
    pat_string line = pat_string_of(rest->data, end ? (size_t)(end - rest->data) : rest->length);
    const size_t taken = line.length + (end != NULL);
    *rest = pat_string_of(rest->data + taken, rest->length - taken);
    line.length -= line.length && line.data[line.length - 1] == '\r';
    return line;
}

pat_string without_padding(pat_string line)
{
    while (line.length && isspace((unsigned char)line.data[line.length - 1]))
        line.length--;
    return line;
}

static pat_string next_word(pat_string *line)
{
    size_t start = 0;
    while (start < line->length && isspace((unsigned char)line->data[start]))
        start++;
    size_t end = start;
    while (end < line->length && !isspace((unsigned char)line->data[end]))
        end++;
    const pat_string word = pat_string_of(line->data + start, end - start);
    *line = pat_string_of(line->data + end, line->length - end);
    return word;
}

/* The lines up to a blank one, or up to `----` if `*met_rule` is false, which then turns true. */
static pat_string take_lines(pat_string *rest, bool *met_rule)
{
    pat_string lines = pat_string_of(rest->data, 0);
    while (rest->length) {
        const pat_string line = next_line(rest);
        const pat_string content = without_padding(line);
        const bool is_rule = !*met_rule && span_is(content, "----");
        *met_rule = *met_rule || is_rule;
        if (content.length == 0 || is_rule)
            break;
        lines.length = (size_t)(line.data - lines.data) + line.length;
    }
    return lines;
}

static void read_guard(record *found, bool is_only, pat_string engine)
{
    found->excludes_sqlite |= span_is(engine, "sqlite") != is_only;
    found->excludes_postgresql |= span_is(engine, "postgresql") != is_only;
}

static const char *read_query_head(record *found, pat_string words)
{
    found->types = next_word(&words);
    const pat_string sort = next_word(&words);
    found->sort = span_is(sort, "rowsort") ? SORT_ROWS : SORT_NOTHING;
    found->sort = span_is(sort, "valuesort") ? SORT_VALUES : found->sort;
    bool known = found->types.length > 0;
    for (size_t i = 0; i < found->types.length; i++)
        known = known && found->types.data[i] && strchr("ITR", found->types.data[i]);
    if (!known)
        return "`query` needs a letter for each column: I, T or R";
    if (sort.length && found->sort == SORT_NOTHING && !span_is(sort, "nosort"))
        return "expected `nosort`, `rowsort` or `valuesort` after the column types";
    return NULL;
}

static void read_body(record *found, pat_string word, pat_string words, pat_string *rest)
{
    bool met_rule = false;
    found->sql = take_lines(rest, &met_rule);
    found->expected = met_rule ? take_lines(rest, &met_rule) : pat_string_of(rest->data, 0);
    found->kind = span_is(word, "query") ? RECORD_QUERY : RECORD_STATEMENT;
    if (found->kind == RECORD_QUERY) {
        found->trouble = read_query_head(found, words);
    } else if (span_is(word, "statement")) {
        const pat_string outcome = next_word(&words);
        found->must_fail = span_is(outcome, "error");
        if (!found->must_fail && !span_is(outcome, "ok"))
            found->trouble = "expected `statement ok` or `statement error`";
    } else {
        found->trouble = "expected `statement`, `query`, `hash-threshold` or `halt`";
    }
    if (!found->trouble && found->sql.length == 0)
        found->trouble = "the record has no SQL";
    if (found->trouble)
        found->kind = RECORD_MALFORMED;
}

record next_record(pat_string *rest)
{
    record found = {0};
    while (rest->length && found.kind == RECORD_NONE) {
        pat_string words = found.head = next_line(rest);
        const pat_string word = next_word(&words);
        if (word.length == 0 || word.data[0] == '#')
            continue;
        if (SPAN_AMONG(word, "skipif", "onlyif"))
            read_guard(&found, span_is(word, "onlyif"), next_word(&words));
        else if (SPAN_AMONG(word, "halt", "hash-threshold"))
            found.kind = span_is(word, "halt") ? RECORD_HALT : RECORD_SETTING;
        else
            read_body(&found, word, words, rest);
    }
    return found;
}
