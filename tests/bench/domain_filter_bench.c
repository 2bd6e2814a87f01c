/* Times the batch filter on one range against a loop that only reads the same batch, with the same
 * vector instructions. The column is filtered in batches, as an engine would. */
#include "bench/measure.h"
#include "support/random.h"

#include <pat/domain_scan.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__x86_64__)
#define WIDEST_VECTORS __attribute__((target("avx2")))
#define HAS_WIDEST_VECTORS __builtin_cpu_supports("avx2")
#else
#define WIDEST_VECTORS
#define HAS_WIDEST_VECTORS false
#endif

enum { BATCH = 2048, LINE = 64 };

typedef struct {
    size_t rows;
    void *values;
    uint8_t *validity;
    const pat_domain *domain;
    uint32_t selection[BATCH];
    uint8_t mask[BATCH / 8];
} column;

typedef uint64_t four_words __attribute__((vector_size(32), may_alias));

static inline __attribute__((always_inline)) uint64_t sum_column(const column *data, size_t count)
{
    four_words sums[4] = {{0}};
    for (size_t pass = 0; pass < count; pass++) {
        const four_words *values = data->values;
        for (size_t i = 0; i < data->rows / 4; i += 4) {
            sums[0] += values[i];
            sums[1] += values[i + 1];
            sums[2] += values[i + 2];
            sums[3] += values[i + 3];
        }
        __asm__ volatile("" ::: "memory");
    }
    const four_words total = sums[0] + sums[1] + sums[2] + sums[3];
    return total[0] + total[1] + total[2] + total[3];
}

WIDEST_VECTORS static uint64_t read_widely(void *state, size_t count)
{
    return sum_column(state, count);
}

static uint64_t read_plainly(void *state, size_t count)
{
    return sum_column(state, count);
}

static uint64_t filter_column(void *state, size_t count)
{
    column *data = state;
    const bool doubles = pat_domain_scalar_type(data->domain) == &pat_scalar_type_double;
    uint64_t total = 0;
    for (size_t pass = 0; pass < count; pass++) {
        for (size_t row = 0; row < data->rows; row += BATCH) {
            const uint8_t *validity = data->validity + row / 8;
            size_t selected = 0;
            if (doubles)
                pat_domain_filter_double(data->domain, (double *)data->values + row, validity,
                                         BATCH, data->selection, &selected);
            else
                pat_domain_filter_int64(data->domain, (int64_t *)data->values + row, validity,
                                        BATCH, data->selection, &selected);
            total += selected;
        }
    }
    return total;
}

static void mask_batch(column *data, size_t row)
{
    const uint8_t *validity = data->validity + row / 8;
    if (pat_domain_scalar_type(data->domain) == &pat_scalar_type_double)
        pat_domain_mask_double(data->domain, (double *)data->values + row, validity, BATCH,
                               data->mask);
    else
        pat_domain_mask_int64(data->domain, (int64_t *)data->values + row, validity, BATCH,
                              data->mask);
}

static uint64_t mask_column(void *state, size_t count)
{
    column *data = state;
    for (size_t pass = 0; pass < count; pass++)
        for (size_t row = 0; row < data->rows; row += BATCH)
            mask_batch(data, row);
    return data->mask[0];
}

static uint64_t count_masked(column *data)
{
    uint64_t total = 0;
    for (size_t row = 0; row < data->rows; row += BATCH) {
        mask_batch(data, row);
        for (size_t i = 0; i < BATCH / 8; i++)
            total += (uint64_t)__builtin_popcount(data->mask[i]);
    }
    return total;
}

static void print_filter_times(const char *name, column *data)
{
    const workload works[] = {{mask_column, data},
                              {filter_column, data},
                              {HAS_WIDEST_VECTORS ? read_widely : read_plainly, data}};
    double times[3];
    measure_together(works, 3, times);
    const double batches = (double)data->rows / BATCH;
    print_cost(name, times[0] / batches, times[2] / batches, 2);
    print_cost("  to indices", times[1] / batches, times[2] / batches, 2);
}

static pat_scalar number_of(bool doubles, size_t number)
{
    return doubles ? pat_scalar_double((double)number) : pat_scalar_int64((int64_t)number);
}

/* One row in ten is NULL, and `percent` of the others lie in the range. */
static void compare(const char *place, size_t rows, bool doubles, size_t percent)
{
    pat_arena *arena = pat_arena_new(NULL, 0);
    column data = {
        .rows = rows, .values = aligned_alloc(LINE, rows * 8), .validity = calloc(rows / 8, 1)};
    require_result(arena && data.values && data.validity, "allocation");
    const pat_range range = {{PAT_EXACTLY, number_of(doubles, 20)},
                             {PAT_BELOW, number_of(doubles, 20 + percent)}};
    data.domain = pat_domain_of_ranges(arena, range.low.value.type, &range, 1);
    random_source source = {1};
    uint64_t expected = 0;
    for (size_t row = 0; row < rows; row++) {
        const size_t number = random_below(&source, 100);
        const bool present = random_percent(&source, 90);
        const pat_scalar value = number_of(doubles, number);
        memcpy((char *)data.values + 8 * row, &value.as, 8);
        data.validity[row / 8] |= (uint8_t)(present << row % 8);
        expected += present && number >= 20 && number < 20 + percent;
    }
    require_result(filter_column(&data, 1) == expected && count_masked(&data) == expected,
                   "the filter");
    char name[64];
    (void)snprintf(name, sizeof name, "%s, %zu%% kept, of %s, to bits",
                   doubles ? "double" : "int64", percent, place);
    print_filter_times(name, &data);
    free(data.values);
    free(data.validity);
    pat_arena_free(arena);
}

int main(void)
{
    static const struct {
        const char *name;
        size_t rows;
    } sizes[] = {{"128 MiB", 1 << 24}, {"4 MiB", 1 << 19}, {"256 KiB", 1 << 15}, {"16 KiB", BATCH}};
    print_heading("Filtering 2,048 rows on one range", "reading");
    for (size_t i = 0; i < sizeof sizes / sizeof sizes[0]; i++) {
        compare(sizes[i].name, sizes[i].rows, false, 1);
        compare(sizes[i].name, sizes[i].rows, false, 50);
        compare(sizes[i].name, sizes[i].rows, true, 50);
    }
    return 0;
}
