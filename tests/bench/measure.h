/* What the benchmarks share: timing, the figures of a peer, and lines of ratios. */
#ifndef TESTS_BENCH_MEASURE_H
#define TESTS_BENCH_MEASURE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* `run` does some work `count` times, and returns a number that depends on all of it. */
typedef struct {
    uint64_t (*run)(void *state, size_t count);
    void *state;
} workload;

/* The processor time that this thread has used, in nanoseconds. */
double thread_nanoseconds(void);

/* Elapsed time. Asking for the thread's own takes a system call, a tenth of a small rewrite. */
double wall_nanoseconds(void);

/* Nanoseconds of processor time for one unit of the work: the best of several rounds. */
double measure(workload work);

/* The same for several workloads, whose rounds take turns so that noise meets them alike. */
void measure_together(const workload *works, size_t count, double *nanoseconds);

/* The least number after `name` and a tab in the file at `path`. 0 if there is no such file or
 * line. */
double peer_figure(const char *path, const char *name);

/* Starts a table whose lines compare Pat with `baseline`. */
void print_heading(const char *title, const char *baseline);

/* Each prints both times, their ratio, and whether it meets `target`, which is 0 for none.
 * A `baseline` of 0 was not measured. A speedup is baseline / ours and should reach its target;
 * a cost is ours / baseline and should stay within it. */
void print_speedup(const char *name, double ours, double baseline, double target);
void print_cost(const char *name, double ours, double baseline, double target);

_Noreturn void exit_on_wrong_result(const char *name);

/* Ends the benchmark if a workload gives a wrong result, which would make its time meaningless. */
static inline void require_result(bool correct, const char *name)
{
    if (!correct)
        exit_on_wrong_result(name);
}

#endif
