/* Any text is a term or a syntax error, and what prints reads back equal, also after a rewrite. */
#include "runtime/fixture.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds)
{
    if (!holds)
        abort();
}

static void check_round_trip(const pat_type *tree, const pat_node *node)
{
    const char *text = node_text(tree, node);
    const pat_node *copy = read_node(tree, text);
    require(pat_same_node(context, tree, node, copy) && strcmp(node_text(tree, copy), text) == 0);
    require(pat_hash(context, tree, (const void *)&node) ==
            pat_hash(context, tree, (const void *)&copy));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const pat_type *const trees[] = {&sample_term_type, &hosted_node_type};
    const pat_ruleset *const rules[] = {&sample_simplify_ruleset, &hosted_simplify_ruleset};
    const pat_string text = {(const char *)data, size};
    set_up();
    for (pat_position at = {0}; pat_next_term(text, &at);) {
        const size_t which = pat_which_tree(context, trees, 2, text, at);
        const pat_node *node = NULL;
        if (which == 2 || pat_read_at(context, trees[which], text, &at, (void *)&node) != PAT_OK) {
            /* The one other error is for a kind that has no constructor. */
            require(pat_context_status(context) == PAT_SYNTAX_ERROR ||
                    strstr(pat_context_message(context), "`frozen`"));
            break;
        }
        check_round_trip(trees[which], node);
        require(pat_rewrite(context, rules[which], trees[which], node, &node) == PAT_OK);
        check_round_trip(trees[which], node);
    }
    tear_down();
    return 0;
}
