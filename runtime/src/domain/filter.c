/* Filters a batch of int64s or doubles by a domain, and yields the indices of the rows it holds.
 * A few ranges are tested with AVX2 where the processor has it; many are searched. */
#include "pat/domain_scan.h"

#include "draft.h"

#if defined(__GNUC__) && defined(__x86_64__)
#define FILTER_HAS_AVX2 1
#include <immintrin.h>
#else
#define FILTER_HAS_AVX2 0
#endif

enum { MOST_TESTED_RANGES = 16, FILTER_BLOCK = 32 };

#define FILTER_SIGN (UINT64_C(1) << 63)

/* The bit patterns from `least` to `least + width`, so that doubles are tested as integers are. */
typedef struct {
    uint64_t least;
    uint64_t width;
} bit_interval;

/* No interval reaches the end of the type, so none holds NaN: a set that does is `negated`. */
typedef struct {
    const pat_domain *domain;
    const char *values;
    const uint8_t *validity;
    bool doubles;
    bool searched;
    bool negated;
    size_t interval_count;
    bit_interval intervals[MOST_TESTED_RANGES + 1];
} batch_filter;

static void add_bit_interval(batch_filter *filter, uint64_t least, uint64_t greatest)
{
    filter->intervals[filter->interval_count++] = (bit_interval){least, greatest - least};
}

/* A double is a sign and a magnitude, so the one range that holds zero takes two intervals. */
static void add_key_interval(batch_filter *filter, int64_t least, int64_t greatest)
{
    if (!filter->doubles)
        add_bit_interval(filter, (uint64_t)least, (uint64_t)greatest);
    if (filter->doubles && greatest >= 0)
        add_bit_interval(filter, least > 0 ? (uint64_t)least : 0, (uint64_t)greatest);
    if (filter->doubles && least <= 0)
        add_bit_interval(filter, FILTER_SIGN | (greatest < 0 ? (uint64_t)-greatest : 0),
                         FILTER_SIGN | (uint64_t)-least);
}

static void plan_batch_filter(batch_filter *filter)
{
    filter->negated = inside_after_cut(filter->domain, filter->domain->count);
    const range_cursor ranges = domain_ranges(filter->domain, filter->negated);
    filter->searched = (ranges.end - ranges.next) / 2 > MOST_TESTED_RANGES;
    filter->interval_count = 0;
    const int64_t lowest = filter->doubles ? -INFINITY_KEY : INT64_MIN;
    for (const domain_cut *pair = ranges.next; !filter->searched && pair != ranges.end; pair += 2) {
        const int64_t low = pair[0].side == CUT_FIRST ? lowest : pair[0].key;
        const bool low_open = pair[0].side == CUT_ABOVE;
        const bool high_open = pair[1].side == CUT_BELOW;
        if ((uint64_t)pair[1].key - (uint64_t)low >= (uint64_t)low_open + high_open)
            add_key_interval(filter, low + low_open, pair[1].key - high_open);
    }
}

static bool filter_holds_row(const batch_filter *filter, size_t row)
{
    pat_scalar value;
    memcpy(&value.as, filter->values + row * sizeof(int64_t), sizeof(int64_t));
    if (filter->searched) {
        const int64_t key = filter->doubles ? key_of_double(value.as.real) : value.as.integer;
        const domain_cut probe = {.key = key, .side = CUT_AT};
        return inside_after_cut(filter->domain, count_cuts_before(NULL, filter->domain, &probe));
    }
    bool inside = false;
    for (size_t i = 0; i < filter->interval_count; i++)
        inside |=
            (uint64_t)value.as.integer - filter->intervals[i].least <= filter->intervals[i].width;
    return inside != filter->negated;
}

static uint32_t *filter_rows_singly(const batch_filter *filter, size_t row, size_t count,
                                    uint32_t *out)
{
    for (; row < count; row++) {
        const bool present = !filter->validity || (filter->validity[row / 8] >> row % 8 & 1);
        const bool held = filter_holds_row(filter, row);
        *out = (uint32_t)row;
        out += present ? held : filter->domain->null_allowed;
    }
    return out;
}

#if FILTER_HAS_AVX2
#define FILTER_TARGET __attribute__((target("avx2,popcnt")))

/* For each byte, the positions of its set bits, one a byte from the lowest. */
#define WITH_BIT(rest, mask, bit) \
    ((rest) << 8 * ((mask) >> (bit)&1) | (uint64_t)((mask) >> (bit)&1) * (bit))
#define WITH_BITS(rest, mask, bit)                                                             \
    WITH_BIT(                                                                                  \
        WITH_BIT(WITH_BIT(WITH_BIT(rest, mask, (bit) + 3), mask, (bit) + 2), mask, (bit) + 1), \
        mask, bit)
#define POSITIONS_1(mask) WITH_BITS(WITH_BITS(UINT64_C(0), mask, 4), mask, 0)
#define POSITIONS_4(mask) \
    POSITIONS_1(mask), POSITIONS_1((mask) + 1), POSITIONS_1((mask) + 2), POSITIONS_1((mask) + 3)
#define POSITIONS_16(mask) \
    POSITIONS_4(mask), POSITIONS_4((mask) + 4), POSITIONS_4((mask) + 8), POSITIONS_4((mask) + 12)
#define POSITIONS_64(mask)                                                    \
    POSITIONS_16(mask), POSITIONS_16((mask) + 16), POSITIONS_16((mask) + 32), \
        POSITIONS_16((mask) + 48)
static const uint64_t set_bit_positions[256] = {POSITIONS_64(0), POSITIONS_64(64),
                                                POSITIONS_64(128), POSITIONS_64(192)};

/* An interval in every lane, shifted so that one signed comparison tests both its ends. */
typedef struct {
    __m256i shift;
    __m256i limit;
} vector_interval;

FILTER_TARGET DOMAIN_INLINE vector_interval spread_interval(bit_interval interval)
{
    return (vector_interval){_mm256_set1_epi64x((int64_t)(FILTER_SIGN - interval.least)),
                             _mm256_set1_epi64x((int64_t)(FILTER_SIGN ^ interval.width))};
}

/* All ones in the lanes of the four values that lie outside. */
FILTER_TARGET DOMAIN_INLINE __m256i four_outside(const char *values, vector_interval interval)
{
    const __m256i bits = _mm256_loadu_si256((const void *)values);
    return _mm256_cmpgt_epi64(_mm256_add_epi64(bits, interval.shift), interval.limit);
}

FILTER_TARGET DOMAIN_INLINE __m256i sixteen_outside(const char *values, vector_interval interval)
{
    return _mm256_packs_epi32(
        _mm256_packs_epi32(four_outside(values, interval), four_outside(values + 32, interval)),
        _mm256_packs_epi32(four_outside(values + 64, interval),
                           four_outside(values + 96, interval)));
}

/* A bit for each row of a block that lies outside. Packing works within halves of the register,
 * so the rows are put back in order at the end. */
FILTER_TARGET DOMAIN_INLINE uint32_t block_outside(const char *values, vector_interval interval)
{
    const __m256i packed = _mm256_packs_epi16(sixteen_outside(values, interval),
                                              sixteen_outside(values + 128, interval));
    const __m256i order = _mm256_setr_epi8(0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15, 0,
                                           1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15);
    return (uint32_t)_mm256_movemask_epi8(
        _mm256_shuffle_epi8(_mm256_permute4x64_epi64(packed, 0xd8), order));
}

/* Always stores eight indices, of which those past the result are overwritten or ignored. */
FILTER_TARGET DOMAIN_INLINE uint32_t *select_of_eight(uint32_t rows, __m256i first, uint32_t *out)
{
    const __m128i positions = _mm_loadl_epi64((const void *)&set_bit_positions[rows & 0xff]);
    _mm256_storeu_si256((void *)out, _mm256_add_epi32(_mm256_cvtepu8_epi32(positions), first));
    return out + (unsigned)__builtin_popcount(rows & 0xff);
}

FILTER_TARGET DOMAIN_INLINE uint32_t *
filter_blocks_by(const batch_filter *filter, size_t interval_count, size_t count, uint32_t *out)
{
    vector_interval intervals[MOST_TESTED_RANGES + 1];
    for (size_t i = 0; i < interval_count; i++)
        intervals[i] = spread_interval(filter->intervals[i]);
    const char *values = filter->values;
    const uint8_t *validity = filter->validity;
    const uint32_t flip = filter->negated ? 0 : UINT32_MAX;
    const uint32_t null_rows = filter->domain->null_allowed ? UINT32_MAX : 0;
    const __m256i eight = _mm256_set1_epi32(8);
    __m256i first = _mm256_setzero_si256();
    for (size_t row = 0; row < count; row += FILTER_BLOCK) {
        uint32_t rows = UINT32_MAX;
        for (size_t i = 0; i < interval_count; i++)
            rows &= block_outside(values + row * sizeof(int64_t), intervals[i]);
        rows ^= flip;
        if (validity) {
            uint32_t present = 0;
            memcpy(&present, validity + row / 8, sizeof present);
            rows = ((rows ^ null_rows) & present) ^ null_rows;
        }
#pragma GCC unroll 4
        for (unsigned shift = 0; shift < FILTER_BLOCK; shift += 8) {
            out = select_of_eight(rows >> shift, first, out);
            first = _mm256_add_epi32(first, eight);
        }
    }
    return out;
}

/* `count` is a multiple of FILTER_BLOCK. One interval gets a loop of its own. */
FILTER_TARGET static uint32_t *filter_blocks(const batch_filter *filter, size_t count,
                                             uint32_t *out)
{
    return filter->interval_count == 1
               ? filter_blocks_by(filter, 1, count, out)
               : filter_blocks_by(filter, filter->interval_count, count, out);
}
#endif

static pat_status filter_batch(const pat_domain *domain, const pat_scalar_type *type,
                               const void *values, const uint8_t *validity, size_t count,
                               uint32_t *selection, size_t *selected)
{
    *selected = 0;
    if (domain->type != type)
        return domain->type ? PAT_TYPE_MISMATCH : domain->status;
    if (count == 0 || count > UINT32_MAX)
        return count == 0 ? PAT_OK : PAT_INVALID;
    batch_filter filter;
    filter.domain = domain;
    filter.values = values;
    filter.validity = validity;
    filter.doubles = type->kind == PAT_SCALAR_DOUBLE;
    plan_batch_filter(&filter);
    size_t done = 0;
    uint32_t *out = selection;
#if FILTER_HAS_AVX2
    if (!filter.searched && __builtin_cpu_supports("avx2")) {
        done = count - count % FILTER_BLOCK;
        out = filter_blocks(&filter, done, out);
    }
#endif
    *selected = (size_t)(filter_rows_singly(&filter, done, count, out) - selection);
    return PAT_OK;
}

pat_status pat_domain_filter_int64(const pat_domain *domain, const int64_t *values,
                                   const uint8_t *validity, size_t count, uint32_t *selection,
                                   size_t *selected)
{
    return filter_batch(domain, &pat_scalar_type_int64, values, validity, count, selection,
                        selected);
}

pat_status pat_domain_filter_double(const pat_domain *domain, const double *values,
                                    const uint8_t *validity, size_t count, uint32_t *selection,
                                    size_t *selected)
{
    return filter_batch(domain, &pat_scalar_type_double, values, validity, count, selection,
                        selected);
}
