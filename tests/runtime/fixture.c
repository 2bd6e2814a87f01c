#include "runtime/fixture.h"

pat_context *context;
test_host host;

void set_up(void)
{
    host = (test_host){0};
    context = pat_context_new(pat_arena_new(NULL, 0), &host);
}

void tear_down(void)
{
    pat_arena *arena = pat_context_arena(context);
    pat_context_free(context);
    pat_arena_free(arena);
}

bool sample_probe(pat_context *caller, const sample_term *node, bool *result)
{
    test_host *owner = pat_context_host(caller);
    owner->probes++;
    *result = false;
    return !owner->probes_again || sample_is_probed(caller, sample_new_wrap(caller, node), result);
}

pat_string string_of(const char *text)
{
    return pat_string_of(text, strlen(text));
}

const pat_node *read_node(const pat_type *tree, const char *text)
{
    const pat_node *node = NULL;
    pat_read(context, tree, string_of(text), (void *)&node);
    return node;
}

const sample_term *term_of(const char *text)
{
    return (const sample_term *)read_node(&sample_term_type, text);
}

const char *value_text(const pat_type *type, const void *value)
{
    const char *text = pat_to_text(context, type, value);
    return text ? text : pat_context_message(context);
}

const char *node_text(const pat_type *tree, const void *node)
{
    return value_text(tree, (const void *)&node);
}

const char *term_text(const sample_term *term)
{
    return node_text(&sample_term_type, term);
}

const sample_term *rewritten(const pat_ruleset *rules, const sample_term *root)
{
    const pat_node *result = NULL;
    pat_rewrite(context, rules, &sample_term_type, (const pat_node *)root, &result);
    return (const sample_term *)result;
}

const char *rewritten_text(const pat_ruleset *rules, const char *text)
{
    return term_text(rewritten(rules, term_of(text)));
}

const pat_ruleset *repeated(const pat_ruleset *phase)
{
    static const pat_ruleset *only;
    static pat_ruleset rounds = {
        .repeat = pat_run_recursive_pass, .phases = &only, .phase_count = 1};
    only = phase;
    rounds.name = phase->name;
    return &rounds;
}

const sample_term *doubling_tower(const sample_term *bottom, size_t levels)
{
    for (size_t i = 0; i < levels; i++)
        bottom = sample_new_pair(context, bottom, bottom);
    return bottom;
}

const sample_term *wraps_around(const sample_term *inner, size_t count)
{
    for (size_t i = 0; i < count; i++)
        inner = sample_new_wrap(context, inner);
    return inner;
}

static sample_term_list random_terms(random_source *random, size_t size)
{
    const sample_term *items[4];
    const size_t count = random_below(random, 5);
    for (size_t i = 0; i < count; i++)
        items[i] = i && random_percent(random, 25) ? items[0] : random_term(random, size / count);
    return sample_term_list_copy(context, items, count);
}

static const sample_term *random_grid(random_source *random, size_t size)
{
    sample_grid grid = *sample_as_grid(term_of("grid([[null, nothing()], [], [nothing()]], [])"));
    *(const sample_term **)&grid.rows.items[0].items[1] = random_term(random, size / 3);
    *(const sample_term **)&grid.rows.items[2].items[0] = random_term(random, size / 3);
    grid.extra.value = random_terms(random, size / 3);
    return sample_new_grid(context, grid.rows, grid.extra);
}

static const sample_term *random_pair(random_source *random, size_t size)
{
    const sample_term *left = random_term(random, size / 2);
    return sample_new_pair(context, left,
                           random_percent(random, 20) ? left : random_term(random, size / 2));
}

static const sample_term *random_box(random_source *random, size_t size)
{
    const sample_label *label =
        sample_new_label(context, string_of(random_percent(random, 50) ? "long" : "other"));
    return sample_new_boxed(context, sample_new_box(context, random_term(random, size), label));
}

const sample_term *random_term(random_source *random, size_t size)
{
    if (size <= 1)
        return random_percent(random, 85)
                   ? sample_new_leaf(context, (int64_t)random_below(random, 4))
                   : sample_new_maybe(context, NULL);
    switch (random_below(random, 12)) {
    case 0:
    case 1:
        return sample_new_wrap(context, random_term(random, size - 1));
    case 2:
    case 3:
        return sample_new_mark(context, random_term(random, size - 1));
    case 4:
        return sample_new_many(context, random_terms(random, size - 1));
    case 5:
        return sample_new_maybe(context, random_term(random, size - 1));
    case 6:
        return random_grid(random, size - 1);
    case 7:
        return random_box(random, size - 1);
    default:
        return random_pair(random, size - 1);
    }
}
