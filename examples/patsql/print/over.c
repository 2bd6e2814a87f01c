/* Takes a window function and its window, and yields the call with its OVER clause. */
#include "print/expression.h"

void write_direction(buffer *out, const plan_key *key)
{
    append(out, key->descending ? " DESC" : "");
    if (key->nulls_high)
        append(out, key->descending ? " NULLS FIRST" : " NULLS LAST");
}

static void write_edge(notation *style, buffer *out, plan_frame_edge edge, const plan_expr *offset)
{
    static const char *const edges[] = {[PLAN_UNBOUNDED_PRECEDING] = "UNBOUNDED PRECEDING",
                                        [PLAN_PRECEDING] = " PRECEDING",
                                        [PLAN_CURRENT_ROW] = "CURRENT ROW",
                                        [PLAN_FOLLOWING] = " FOLLOWING",
                                        [PLAN_UNBOUNDED_FOLLOWING] = "UNBOUNDED FOLLOWING"};
    if (offset)
        write_expr(style, out, offset, AT_ORDER);
    append(out, edges[edge]);
}

static void write_frame(notation *style, buffer *out, const plan_frame *frame)
{
    static const char *const units[] = {
        [PLAN_BY_ROWS] = "ROWS", [PLAN_BY_RANGE] = "RANGE", [PLAN_BY_GROUPS] = "GROUPS"};
    static const char *const exclusions[] = {[PLAN_EXCLUDE_NOTHING] = "",
                                             [PLAN_EXCLUDE_CURRENT_ROW] = " EXCLUDE CURRENT ROW",
                                             [PLAN_EXCLUDE_GROUP] = " EXCLUDE GROUP",
                                             [PLAN_EXCLUDE_TIES] = " EXCLUDE TIES"};
    append_format(out, "%s BETWEEN ", units[frame->unit]);
    write_edge(style, out, frame->start, frame->start_offset);
    append(out, " AND ");
    write_edge(style, out, frame->end, frame->end_offset);
    append(out, exclusions[frame->exclusion]);
}

static void write_window(notation *style, buffer *out, const plan_window *window)
{
    for (size_t i = 0; i < window->partition.count; i++) {
        append(out, i ? ", " : "PARTITION BY ");
        write_expr(style, out, as_key(style->facts, window->partition.items[i]), AT_ANY);
    }
    append(out, window->partition.count && window->order.count ? " " : "");
    for (size_t i = 0; i < window->order.count; i++) {
        const plan_key *key = plan_as_key(window->order.items[i]);
        append(out, i ? ", " : "ORDER BY ");
        write_expr(style, out, as_key(style->facts, key->column), AT_ANY);
        write_direction(out, key);
    }
}

void write_window_call(notation *style, buffer *out, const plan_over *call,
                       const plan_window *window)
{
    write_call(style, out, call->function, call->arguments, false, call->filter);
    if (!window && !call->frame)
        return;
    append(out, " OVER (");
    const size_t start = out->length;
    if (window)
        write_window(style, out, window);
    if (call->frame) {
        append_separator(out, out->length - start, " ");
        write_frame(style, out, plan_as_frame(call->frame));
    }
    append(out, ")");
}
