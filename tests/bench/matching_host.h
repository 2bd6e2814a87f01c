/* A host's plan nodes, for the benchmark of matching on a foreign tree. */
#ifndef TESTS_BENCH_MATCHING_HOST_H
#define TESTS_BENCH_MATCHING_HOST_H

typedef enum { PLAN_SCAN, PLAN_FILTER, PLAN_PROJECT, PLAN_LIMIT } plan_tag;

typedef struct host_plan {
    plan_tag tag;
    int id;
    struct host_plan *source;
} host_plan;

#endif
