/* Times workloads, and prints each time beside its baseline. */
#include "bench/measure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { ROUNDS = 15, ROUND_NANOSECONDS = 10 * 1000 * 1000 };

/* Results end up here, so that the compiler cannot drop the work. */
static volatile uint64_t kept_result;

static double nanoseconds_on(clockid_t which)
{
    struct timespec now;
    clock_gettime(which, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

double thread_nanoseconds(void)
{
    return nanoseconds_on(CLOCK_THREAD_CPUTIME_ID);
}

double wall_nanoseconds(void)
{
    return nanoseconds_on(CLOCK_MONOTONIC);
}

static double time_round(workload work, size_t count)
{
    const double start = thread_nanoseconds();
    kept_result = work.run(work.state, count);
    return thread_nanoseconds() - start;
}

/* Also warms the caches. */
static size_t size_round(workload work)
{
    size_t count = 1;
    while (count < SIZE_MAX / 2 && time_round(work, count) < ROUND_NANOSECONDS)
        count *= 2;
    return count;
}

void measure_together(const workload *works, size_t count, double *nanoseconds)
{
    size_t *sizes = calloc(count, sizeof *sizes);
    require_result(sizes != NULL, "calloc");
    for (size_t i = 0; i < count; i++)
        sizes[i] = size_round(works[i]);
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < count; i++) {
            const double each = time_round(works[i], sizes[i]) / (double)sizes[i];
            if (round == 0 || each < nanoseconds[i])
                nanoseconds[i] = each;
        }
    }
    free(sizes);
}

double measure(workload work)
{
    double nanoseconds = 0;
    measure_together(&work, 1, &nanoseconds);
    return nanoseconds;
}

double peer_figure(const char *path, const char *name)
{
    FILE *file = path ? fopen(path, "r") : NULL;
    if (!file)
        return 0;
    const size_t length = strlen(name);
    double figure = 0;
    for (char line[256]; fgets(line, sizeof line, file);) {
        if (strncmp(line, name, length) != 0 || line[length] != '\t')
            continue;
        const double found = strtod(line + length, NULL);
        figure = figure > 0 && figure < found ? figure : found;
    }
    (void)fclose(file);
    return figure;
}

void print_heading(const char *title, const char *baseline)
{
    printf("\n%-44s %12s %12s\n", title, "Pat", baseline);
}

static void print_time(double nanoseconds)
{
    static const char *const units[] = {"ns", "us", "ms", "s"};
    size_t unit = 0;
    for (; nanoseconds >= 1000 && unit + 1 < sizeof units / sizeof units[0]; unit++)
        nanoseconds /= 1000;
    printf(" %9.2f %-2s", nanoseconds, units[unit]);
}

static void print_ratio(const char *name, double ours, double baseline, double target, bool is_cost)
{
    printf("  %-42s", name);
    print_time(ours);
    if (baseline > 0) {
        const double ratio = is_cost ? ours / baseline : baseline / ours;
        print_time(baseline);
        printf(" %9.2fx %s", ratio, is_cost ? "the time " : "the speed");
        if (target > 0)
            printf("  target %s %gx: %s", is_cost ? "at most" : "at least", target,
                   (is_cost ? ratio <= target : ratio >= target) ? "met" : "MISSED");
    }
    printf("%s\n", baseline > 0 ? "" : " not measured");
    (void)fflush(stdout);
}

void print_speedup(const char *name, double ours, double baseline, double target)
{
    print_ratio(name, ours, baseline, target, false);
}

void print_cost(const char *name, double ours, double baseline, double target)
{
    print_ratio(name, ours, baseline, target, true);
}

void exit_on_wrong_result(const char *name)
{
    (void)fprintf(stderr, "error: wrong result from %s\n", name);
    exit(EXIT_FAILURE);
}
