#include "harness/depfile.h"

#include "base/files.h"

#include <string.h>

#define ESCAPED " \t#:"

static void add_make_word(text *out, const char *word)
{
    for (; *word; word++) {
        if (strchr(ESCAPED "$", *word))
            text_add(out, *word == '$' ? "$" : "\\");
        text_append(out, word, 1);
    }
}

pat_string depfile_text(pool *memory, string_list targets, string_list prerequisites)
{
    text out = {.memory = memory};
    EACH(target, targets) {
        text_add(&out, target == targets.items ? "" : " ");
        add_make_word(&out, *target);
    }
    text_add(&out, ":");
    EACH(path, prerequisites) {
        text_add(&out, " ");
        add_make_word(&out, *path);
    }
    text_add(&out, "\n");
    EACH(path, prerequisites) {
        add_make_word(&out, *path);
        text_add(&out, ":\n");
    }
    return pat_string_of(out.data, out.length);
}

/* Returns what follows the word and the one space or continuation that ends it. */
static const char *read_make_word(const char *at, text *word)
{
    for (; *at && *at != '\n'; at++) {
        if (*at == ' ')
            return at + 1;
        if (at[0] == '\\' && at[1] == '\n')
            return at + 2;
        if (at[1] && ((at[0] == '\\' && strchr(ESCAPED, at[1])) || (at[0] == '$' && at[1] == '$')))
            at++;
        text_append(word, at, 1);
    }
    return at;
}

string_list read_prerequisites(pool *memory, const char *path)
{
    string_list found = {0};
    text rule = {.memory = memory};
    const char *colon = read_whole_file(path, &rule) ? strchr(text_string(&rule), ':') : NULL;
    for (const char *at = colon ? colon + 1 : ""; *at && *at != '\n';) {
        text word = {.memory = memory};
        at = read_make_word(at, &word);
        if (word.length > 0)
            PUSH(memory, found, text_string(&word));
    }
    return found;
}
