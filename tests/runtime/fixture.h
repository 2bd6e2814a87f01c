/* What the runtime's tests share: a context for each test, and terms from text and back. */
#ifndef TESTS_RUNTIME_FIXTURE_H
#define TESTS_RUNTIME_FIXTURE_H

#include "hosted.h"
#include "sample.h"
#include "support/random.h"

#include <pat.h>
#include <pat/generated.h>

/* The host of every context here. */
typedef struct {
    size_t probes;
    bool probes_again; /* from within each probe, for ever */
} test_host;

/* Valid from set_up to tear_down. */
extern pat_context *context;
extern test_host host;

void set_up(void);
void tear_down(void);

pat_string string_of(const char *text);

/* NULL if the text is wrong. */
const pat_node *read_node(const pat_type *tree, const char *text);
const sample_term *term_of(const char *text);

/* On an error these yield the context's message, so that a failing test shows it. */
const char *value_text(const pat_type *type, const void *value);
const char *node_text(const pat_type *tree, const void *node);
const char *term_text(const sample_term *term);
const char *rewritten_text(const pat_ruleset *rules, const char *text);

/* The root itself on an error. */
const sample_term *rewritten(const pat_ruleset *rules, const sample_term *root);

/* `repeat` of the one phase, which then runs on the C stack unless there is a hook. It lasts until
 * the next call. */
const pat_ruleset *repeated(const pat_ruleset *phase);

/* `levels` of pair(X, X) over `bottom`. */
const sample_term *doubling_tower(const sample_term *bottom, size_t levels);
const sample_term *wraps_around(const sample_term *inner, size_t count);

/* About `size` nodes of every kind with children, some of them shared. */
const sample_term *random_term(random_source *random, size_t size);

#endif
