/* Times the domain algebra on the workloads of Trino's benchmark, whose figures are in the file
 * given as the argument. Each operation makes its result in an arena and releases it again. */
#include "bench/measure.h"

#include <pat/tuple_domain.h>

#include <stdio.h>

enum { PROBES = 65536, COLUMNS = 8 };

typedef struct {
    pat_arena *results;
    const pat_domain *left;
    const pat_domain *right;
    const pat_tuple_domain *left_tuple;
    const pat_tuple_domain *right_tuple;
    int64_t probes[PROBES];
} operands;

/* [10k + low, 10k + high] for each k below `count`. */
static const pat_domain *spaced_ranges(pat_arena *arena, int64_t count, int64_t low, int64_t high)
{
    pat_range *ranges = pat_arena_allocate(arena, (size_t)count * sizeof *ranges);
    require_result(ranges != NULL, "allocation");
    for (int64_t k = 0; k < count; k++)
        ranges[k] = (pat_range){{PAT_EXACTLY, pat_scalar_int64(10 * k + low)},
                                {PAT_EXACTLY, pat_scalar_int64(10 * k + high)}};
    return pat_domain_of_ranges(arena, &pat_scalar_type_int64, ranges, (size_t)count);
}

static const pat_tuple_domain *named_columns(pat_arena *arena, int64_t low, int64_t high)
{
    static const char names[] = "c0c1c2c3c4c5c6c7";
    pat_column_domain columns[COLUMNS];
    for (size_t i = 0; i < COLUMNS; i++)
        columns[i] = (pat_column_domain){pat_scalar_string(pat_string_of(names + 2 * i, 2)),
                                         spaced_ranges(arena, 1, low, high)};
    return pat_tuple_domain_of(arena, columns, COLUMNS);
}

#define BUILDING_LOOP(name, function, ...)                        \
    static uint64_t name(void *state, size_t count)               \
    {                                                             \
        const operands *on = state;                               \
        uint64_t sum = 0;                                         \
        for (size_t i = 0; i < count; i++) {                      \
            sum += (uintptr_t)function(on->results, __VA_ARGS__); \
            pat_arena_reset(on->results);                         \
        }                                                         \
        return sum;                                               \
    }

BUILDING_LOOP(unite, pat_domain_union, on->left, on->right)
BUILDING_LOOP(intersect, pat_domain_intersect, on->left, on->right)
BUILDING_LOOP(complement, pat_domain_complement, on->left)
BUILDING_LOOP(intersect_tuples, pat_tuple_domain_intersect, on->left_tuple, on->right_tuple)

static uint64_t probe(void *state, size_t count)
{
    const operands *on = state;
    uint64_t hits = 0;
    for (size_t i = 0; i < count; i++) {
        bool included = false;
        pat_domain_includes(on->left, pat_scalar_int64(on->probes[i % PROBES]), &included);
        hits += included;
    }
    return hits;
}

static void compare(const char *figures, const char *operation, int64_t size, workload work,
                    double target)
{
    char name[32];
    (void)snprintf(name, sizeof name, "%s_%d", operation, (int)size);
    print_speedup(name, measure(work), peer_figure(figures, name), target);
}

static void compare_at_size(const char *figures, pat_arena *inputs, operands *on, int64_t size)
{
    on->left = spaced_ranges(inputs, size, 0, 5);
    on->right = spaced_ranges(inputs, size, 3, 8);
    uint64_t bits = 1;
    for (size_t i = 0; i < PROBES; i++) {
        bits = bits * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
        on->probes[i] = (int64_t)(bits >> 33) % (10 * size);
    }
    require_result(pat_domain_equal(pat_domain_union(inputs, on->left, on->right),
                                    spaced_ranges(inputs, size, 0, 8)),
                   "union");
    require_result(pat_domain_equal(pat_domain_intersect(inputs, on->left, on->right),
                                    spaced_ranges(inputs, size, 3, 5)),
                   "intersect");
    require_result(pat_domain_range_count(pat_domain_complement(inputs, on->left)) ==
                       (size_t)size + 1,
                   "complement");
    const double target = size <= 1024 ? 20 : 10;
    compare(figures, "union", size, (workload){unite, on}, target);
    compare(figures, "intersect", size, (workload){intersect, on}, target);
    compare(figures, "complement", size, (workload){complement, on}, target);
    compare(figures, "includes", size, (workload){probe, on}, 0);
}

int main(int count, char **arguments)
{
    static const int64_t sizes[] = {1, 16, 1024, 65536};
    static operands on;
    const char *figures = count > 1 ? arguments[1] : NULL;
    pat_arena *inputs = pat_arena_new(NULL, 0);
    on.results = pat_arena_new(NULL, 0);
    require_result(inputs && on.results, "allocation");
    print_heading("Domains, by number of ranges or columns", "Trino");
    for (size_t i = 0; i < sizeof sizes / sizeof sizes[0]; i++)
        compare_at_size(figures, inputs, &on, sizes[i]);
    on.left_tuple = named_columns(inputs, 0, 5);
    on.right_tuple = named_columns(inputs, 3, 8);
    require_result(
        pat_tuple_domain_equal(pat_tuple_domain_intersect(inputs, on.left_tuple, on.right_tuple),
                               named_columns(inputs, 3, 5)),
        "tuple intersect");
    compare(figures, "tuple_intersect", COLUMNS, (workload){intersect_tuples, &on}, 20);
    pat_arena_free(on.results);
    pat_arena_free(inputs);
    return 0;
}
