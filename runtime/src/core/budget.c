/* Starts and finishes calls, and hands out their steps a slice at a time, so that the fast path is
 * one subtraction. The input is measured only if the budget for a small one runs out. */
#include "core/context.h"

#include <inttypes.h>

enum { FUEL_SLICE = 1024, DEFAULT_STACK_BUDGET = 512 * 1024 };

static const pat_allowance base_allowance = {200000000, 8000000, UINT64_C(512) << 20};
static const pat_allowance allowance_per_node = {1024, 32, 1024};

void pat_context_set_budget(pat_context *context, uint64_t steps, uint64_t firings)
{
    context->step_budget = steps;
    context->firing_budget = firings;
}

void pat_context_set_stack_budget(pat_context *context, size_t bytes)
{
    context->stack_budget = bytes;
}

static PAT_ALWAYS_INLINE pat_allowance allowance_for(const pat_context *context, uint64_t nodes)
{
    pat_allowance limit = {base_allowance.steps + nodes * allowance_per_node.steps,
                           base_allowance.firings + nodes * allowance_per_node.firings,
                           base_allowance.bytes + nodes * allowance_per_node.bytes};
    if (context->step_budget)
        limit.steps = context->step_budget;
    if (context->firing_budget)
        limit.firings = context->firing_budget;
    if (context->step_budget || context->arena->limit != PAT_NO_BYTE_LIMIT)
        limit.bytes = UINT64_MAX;
    return limit;
}

void pat_allow_for_nodes(pat_context *context, uint64_t nodes)
{
    context->call.limit = allowance_for(context, nodes);
}

/* Measuring itself is free. */
bool pat_grow_budget(pat_context *context)
{
    pat_call *call = &context->call;
    pat_rewrite_call *rewrite = call->rewrite;
    if (!rewrite || !rewrite->input)
        return false;
    const pat_node *input = rewrite->input;
    rewrite->input = NULL;
    pat_drain_fuel(context);
    pat_call before = *call;
    before.bytes_at_start -= context->arena->taken;
    call->limit = (pat_allowance){UINT64_MAX, UINT64_MAX, UINT64_MAX};
    pat_allow_for_nodes(context, rewrite->measure(context, rewrite->tree, input));
    before.limit = call->limit;
    before.bytes_at_start += context->arena->taken;
    pat_drain_fuel(context);
    *call = before;
    return !pat_stopped(context);
}

bool pat_fail_with_budget(pat_context *context, uint64_t limit, const char *resource,
                          uint64_t since)
{
    if (pat_stopped(context))
        return false;
    pat_fail(context, PAT_STEP_LIMIT, "`%s` used up its budget of %" PRIu64 " %s",
             context->call.name, limit, resource);
    if (context->call.rewrite)
        context->call.rewrite->name_rules_fired(context, "; these rules kept firing: ", since);
    return false;
}

static bool has_bytes(const pat_context *context, size_t size)
{
    const uint64_t limit = context->call.limit.bytes;
    return size <= limit && context->arena->taken - context->call.bytes_at_start <= limit - size;
}

static bool afford_bytes(pat_context *context, size_t size)
{
    const pat_call *call = &context->call;
    if (has_bytes(context, size) || (pat_grow_budget(context) && has_bytes(context, size)))
        return true;
    /* A few firings can double a list until memory is gone, and use hardly any steps. */
    const uint64_t latter_half = context->firings - (context->firings - call->firings_at_start) / 2;
    return pat_fail_with_budget(context, call->limit.bytes, "bytes", latter_half);
}

static void grant_fuel(pat_context *context)
{
    const uint64_t left = context->call.limit.steps - context->call.steps;
    context->head.fuel = left < FUEL_SLICE ? (int64_t)left : FUEL_SLICE;
    context->call.fuel_granted = context->head.fuel;
}

static bool refuel_call(pat_context *context)
{
    pat_call *call = &context->call;
    if (call->steps > call->limit.steps &&
        (!pat_grow_budget(context) || call->steps > call->limit.steps))
        return pat_fail_with_budget(context, call->limit.steps, "steps",
                                    call->firings_at_doubling[1]);
    if (!afford_bytes(context, 0))
        return false;
    if (call->steps >= call->next_doubling) {
        call->next_doubling = call->steps * 2;
        call->firings_at_doubling[1] = call->firings_at_doubling[0];
        call->firings_at_doubling[0] = context->firings;
    }
    grant_fuel(context);
    return true;
}

static void start_call(pat_context *context, const char *name, uintptr_t stack, size_t stack_budget)
{
    /* A function that is inlined in a live frame has the same address. */
    pat_reclaim(context, stack - 1);
    if (pat_is_idle(context))
        context->outermost = stack;
    /* Recursion that clears an error at each level must still meet the limit. */
    if (!context->suspended_depth || context->outermost - stack > 2 * stack_budget)
        context->head.stack_limit = stack > stack_budget ? stack - stack_budget : 0;
    pat_call *call = &context->call;
    call->name = name;
    call->workspace_at_start = context->open_workspaces;
    call->cursor_at_start = context->cursor;
    call->memo_space_at_start = context->memo_entries.space;
    call->bytes_at_start = context->arena->taken;
    call->firings_at_start = context->firings;
    call->firings_at_doubling[0] = call->firings_at_doubling[1] = context->firings;
    call->limit = allowance_for(context, 0);
    call->steps = 1;
    call->next_doubling = 0;
    call->rewrite = NULL;
    call->in_place = NULL;
    call->free_firings = 0;
    call->is_driven = call->is_unwinding = false;
    context->cursor = NULL;
    context->refuel_call = refuel_call;
    context->afford_bytes = afford_bytes;
    grant_fuel(context);
}

bool pat_enter_slowly(pat_context *context, const char *name, uintptr_t stack)
{
    const size_t stack_budget =
        context->stack_budget ? context->stack_budget : DEFAULT_STACK_BUDGET;
    if (!(context->head.depth ? pat_refuel(context) : pat_may_go_on(context)))
        return false;
    if (!context->head.depth)
        start_call(context, name, stack, stack_budget);
    if (stack < context->head.stack_limit)
        return pat_fail(context, PAT_TOO_DEEP,
                        "recursion in `%s` used up the stack budget of %zu bytes", name,
                        stack_budget);
    context->head.depth++;
    return true;
}

/* The second call takes its step once more. */
bool pat_enter_again_at(pat_context *context, const char *name, uintptr_t stack)
{
    if (!pat_enter_slowly(context, name, stack))
        return false;
    context->head.fuel++;
    return true;
}

void pat_finish(pat_context *context)
{
    pat_call *call = &context->call;
    if (context->head.depth < 0) {
        /* A frame of a suspended call has left, and those around it keep what they hold. */
        context->head.depth = 0;
        context->suspended_depth--;
        call->workspace_at_start = context->open_workspaces;
        call->cursor_at_start = context->cursor;
        call->memo_space_at_start.end = NULL;
    }
    context->head.fuel = -1;
    context->cursor = call->cursor_at_start;
    call->tail_count = 0;
    call->hook = NULL;
    context->head.analysis = NULL;
    if (context->memo_count)
        context->forget_memos(context);
    if (context->close_workspaces)
        context->close_workspaces(context);
    pat_rest_if_idle(context);
}
