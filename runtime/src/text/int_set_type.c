/* An int_set as a value in a term: its equality, hash and text. */
#include "core/int_set.h"
#include "text/number.h"
#include "text/scanner.h"

static const pat_int_set *set_at(const void *value)
{
    return *(const pat_int_set *const *)value;
}

static bool equal_int_sets(const void *value, const void *other)
{
    const pat_int_set *set = set_at(value);
    return set->sparse_count == set_at(other)->sparse_count &&
           memcmp(set, set_at(other), pat_set_size(set->sparse_count)) == 0;
}

static uint64_t hash_int_set(const void *value)
{
    const pat_int_set *set = set_at(value);
    uint64_t hash = 0;
    for (size_t i = 0; i < PAT_DENSE_WORDS; i++)
        hash = pat_hash_mix(hash, set->dense[i]);
    for (size_t i = 0; i < set->sparse_count; i++)
        hash = pat_hash_mix(pat_hash_mix(hash, (uint64_t)set->sparse[i].base), set->sparse[i].bits);
    return hash;
}

static pat_status print_int_set(const void *value, pat_writer out)
{
    const pat_int_set *set = set_at(value);
    bool written = out.write("set_of([", strlen("set_of(["), out.state);
    bool first = true;
    for (size_t i = 0; i < pat_count_words(set); i++) {
        const pat_set_word word = pat_word_at(set, i);
        for (uint64_t bits = word.bits; bits && written; bits &= bits - 1, first = false) {
            char text[PAT_NUMBER_SIZE];
            const size_t length = pat_format_int(pat_lowest_member(&word, bits), text);
            written =
                (first || out.write(", ", 2, out.state)) && out.write(text, length, out.state);
        }
    }
    return written && out.write("])", 2, out.state) ? PAT_OK : PAT_HOST_ERROR;
}

static pat_status read_int_set(pat_arena *arena, pat_string text, void *value)
{
    pat_scanner scanner = pat_scanner_at(text, 0);
    if (!pat_scan_keyword(&scanner, "set_of") || !pat_scan_mark(&scanner, '(') ||
        !pat_scan_mark(&scanner, '['))
        return PAT_SYNTAX_ERROR;
    size_t room = 1;
    for (const char *at = scanner.at; at < scanner.end; at++)
        room += *at == ',';
    int64_t *members = pat_arena_take_array(arena, room, sizeof *members);
    size_t count = 0;
    for (bool separated = true; members && !pat_scan_mark(&scanner, ']');
         separated = pat_scan_mark(&scanner, ','))
        if (!separated ||
            pat_parse_int(pat_scan_word(&scanner), &members[count++]) != PAT_NUMBER_IN_RANGE)
            return PAT_SYNTAX_ERROR;
    if (members && !pat_scan_last_parenthesis(&scanner))
        return PAT_SYNTAX_ERROR;
    *(const pat_int_set **)value = members ? pat_make_set(arena, members, count) : NULL;
    return set_at(value) ? PAT_OK : PAT_NO_MEMORY;
}

static const pat_opaque int_set_operations = {equal_int_sets, hash_int_set, print_int_set,
                                              read_int_set};

const pat_type pat_int_set_type = {.tag = PAT_TYPE_OPAQUE,
                                   .name = "int_set",
                                   .size = sizeof(const pat_int_set *),
                                   .opaque = &int_set_operations};
