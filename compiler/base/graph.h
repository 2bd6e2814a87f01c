/* Directed graphs over the numbers from 0, and their cycles. */
#ifndef PATC_BASE_GRAPH_H
#define PATC_BASE_GRAPH_H

#include "base/pool.h"

typedef VECTOR(size_t) index_list;

typedef struct {
    index_list *successors;
    size_t count;
} graph;

graph new_graph(pool *memory, size_t count);

typedef VECTOR(index_list) component_list;

/* The strongly connected components, each after all that it has edges to. Uses no recursion. */
component_list find_components(pool *memory, graph edges);

/* Whether a path leads from the component's members back to them. */
bool is_cycle(graph edges, index_list component);

#endif
