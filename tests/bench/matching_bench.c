/* Times `limit with source matching project as CHILD`: generated, against the best C by hand, the
 * run-time matcher and Trino's. Takes the file of Trino's figures.
 *
 * As in Trino's workloads, each operation matches the next of 1,024 trees, and on a hit adds the
 * capture's id to a sum. */
#include "bench/measure.h"
#include "foreign.h"
#include "own.h"

#include <pat.h>

#include <stdio.h>

enum { TREE_COUNT = 1024, NODES_PER_TREE = 3 };

typedef struct {
    const char *name;
    plan_tag root;
    plan_tag child;
} shape;

static const shape shapes[] = {
    {"match_hit", PLAN_LIMIT, PLAN_PROJECT},
    {"match_miss_root", PLAN_FILTER, PLAN_PROJECT},
    {"match_miss_child", PLAN_LIMIT, PLAN_FILTER},
};

enum { SHAPE_COUNT = sizeof shapes / sizeof shapes[0] };

typedef struct {
    pat_context *context;
    pat_context *scratch; /* for the captures of the run-time matcher */
    const pat_pattern *pattern;
    const own_rel *own[TREE_COUNT];
    const host_plan *foreign[TREE_COUNT];
    host_plan host_nodes[TREE_COUNT][NODES_PER_TREE];
} forest;

static const pat_capture CHILD = {"CHILD", &own_rel_type};

static uint64_t own_generated(void *state, size_t count)
{
    const forest *trees = state;
    uint64_t ids = 0;
    for (size_t i = 0; i < count; i++) {
        const own_limit_over_project match =
            own_match_limit_over_project(trees->context, trees->own[i % TREE_COUNT]);
        if (match.present)
            ids += (uint64_t)match.child->id;
    }
    return ids;
}

static uint64_t own_by_hand(void *state, size_t count)
{
    const forest *trees = state;
    uint64_t ids = 0;
    for (size_t i = 0; i < count; i++) {
        const own_rel *root = trees->own[i % TREE_COUNT];
        const own_limit *limit = (const own_limit *)root;
        if (root->kind == OWN_LIMIT && limit->source->kind == OWN_PROJECT)
            ids += (uint64_t)((const own_project *)limit->source)->id;
    }
    return ids;
}

static uint64_t foreign_generated(void *state, size_t count)
{
    const forest *trees = state;
    uint64_t ids = 0;
    for (size_t i = 0; i < count; i++) {
        const foreign_limit_over_project match =
            foreign_match_limit_over_project(trees->context, trees->foreign[i % TREE_COUNT]);
        if (match.present)
            ids += (uint64_t)match.child->id;
    }
    return ids;
}

static uint64_t foreign_by_hand(void *state, size_t count)
{
    const forest *trees = state;
    uint64_t ids = 0;
    for (size_t i = 0; i < count; i++) {
        const host_plan *root = trees->foreign[i % TREE_COUNT];
        if (root->tag == PLAN_LIMIT && root->source->tag == PLAN_PROJECT)
            ids += (uint64_t)root->source->id;
    }
    return ids;
}

/* Releasing the captures is part of the time, as collecting garbage is of Trino's. */
static uint64_t interpreted(void *state, size_t count)
{
    const forest *trees = state;
    uint64_t ids = 0;
    for (size_t i = 0; i < count; i++) {
        if (i % TREE_COUNT == 0)
            pat_arena_reset(pat_context_arena(trees->scratch));
        const pat_match match = pat_pattern_match(trees->scratch, trees->pattern,
                                                  (const void *)&trees->own[i % TREE_COUNT], NULL);
        const own_rel *child = NULL;
        if (match.present && pat_match_capture(trees->scratch, match, &CHILD, (void *)&child))
            ids += (uint64_t)own_as_project(child)->id;
    }
    return ids;
}

static const own_rel *own_node(pat_context *context, plan_tag tag, int id, const own_rel *source)
{
    if (tag == PLAN_LIMIT)
        return own_new_limit(context, id, source);
    return tag == PLAN_FILTER ? own_new_filter(context, id, source)
                              : own_new_project(context, id, source);
}

static void plant(forest *trees, shape planted)
{
    pat_context *context = trees->context;
    for (int id = 0; id < TREE_COUNT; id++) {
        host_plan *nodes = trees->host_nodes[id];
        nodes[0] = (host_plan){PLAN_SCAN, id, NULL};
        nodes[1] = (host_plan){planted.child, id, &nodes[0]};
        nodes[2] = (host_plan){planted.root, id, &nodes[1]};
        trees->foreign[id] = &nodes[2];
        trees->own[id] = own_node(context, planted.root, id,
                                  own_node(context, planted.child, id, own_new_scan(context, id)));
    }
    trees->pattern = pat_pattern_with(
        context, pat_pattern_kind(context, &own_rel_type, "limit"), "source",
        pat_pattern_as(context, pat_pattern_kind(context, &own_rel_type, "project"), &CHILD));
}

enum { OWN, OWN_BY_HAND, FOREIGN, FOREIGN_BY_HAND, INTERPRETED, TRINO, FIGURE_COUNT };

static void measure_shape(forest *trees, shape measured, double *figures)
{
    const workload works[] = {{own_generated, trees},
                              {own_by_hand, trees},
                              {foreign_generated, trees},
                              {foreign_by_hand, trees},
                              {interpreted, trees}};
    const bool hits = measured.root == PLAN_LIMIT && measured.child == PLAN_PROJECT;
    const uint64_t expected = hits ? TREE_COUNT * (TREE_COUNT - 1) / 2 : 0;
    plant(trees, measured);
    for (size_t i = 0; i < TRINO; i++)
        require_result(works[i].run(trees, TREE_COUNT) == expected, measured.name);
    measure_together(works, TRINO, figures);
}

static const struct {
    const char *title, *baseline_name;
    int ours, baseline;
    void (*print)(const char *name, double ours, double baseline, double target);
    double target;
} tables[] = {
    {"Generated matcher, own tree", "by hand", OWN, OWN_BY_HAND, print_cost, 1.1},
    {"Generated matcher, foreign tree", "by hand", FOREIGN, FOREIGN_BY_HAND, print_cost, 1.1},
    {"Generated matcher, own tree", "run-time", OWN, INTERPRETED, print_speedup, 0},
    {"Generated matcher, own tree", "Trino", OWN, TRINO, print_speedup, 30},
    {"Generated matcher, foreign tree", "Trino", FOREIGN, TRINO, print_speedup, 30},
    {"Run-time matcher", "Trino", INTERPRETED, TRINO, print_speedup, 0},
};

int main(int argc, char **argv)
{
    static forest trees;
    pat_arena *arenas[] = {pat_arena_new(NULL, 0), pat_arena_new(NULL, 0)};
    require_result(arenas[0] && arenas[1], "arenas");
    trees.context = pat_context_new(arenas[0], NULL);
    trees.scratch = pat_context_new(arenas[1], NULL);
    require_result(trees.context && trees.scratch, "contexts");
    double figures[SHAPE_COUNT][FIGURE_COUNT];
    for (size_t i = 0; i < SHAPE_COUNT; i++) {
        measure_shape(&trees, shapes[i], figures[i]);
        figures[i][TRINO] = argc > 1 ? peer_figure(argv[1], shapes[i].name) : 0;
    }
    for (size_t t = 0; t < sizeof tables / sizeof tables[0]; t++) {
        print_heading(tables[t].title, tables[t].baseline_name);
        for (size_t i = 0; i < SHAPE_COUNT; i++)
            tables[t].print(shapes[i].name, figures[i][tables[t].ours],
                            figures[i][tables[t].baseline], tables[t].target);
    }
    pat_context_free(trees.context);
    pat_context_free(trees.scratch);
    pat_arena_free(arenas[0]);
    pat_arena_free(arenas[1]);
    return 0;
}
