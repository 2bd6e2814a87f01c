#include "nesting.h"

#include <pg_query.h>
#include <pg_query/pg_query.pb-c.h>

/* Any token may add a level to the tree, and a bracket may hold a subquery, which adds several. */
enum { MAX_DEPTH = 4000, BRACKET_DEPTH = 8, CHAIN_DEPTH = 2 };

/* What stands in one pair of brackets: items side by side, and chained ones that nest. */
typedef struct {
    size_t chain;   /* the depth that set operations and joins add to every item */
    size_t deepest; /* of the items that have ended */
    size_t tokens;  /* in the current item; all may stand above its deepest bracket */
    size_t inner;   /* the depth of that bracket */
} level;

typedef struct {
    level levels[MAX_DEPTH / BRACKET_DEPTH + 2];
    size_t open;
} gauge;

static size_t greater(size_t left, size_t right)
{
    return left > right ? left : right;
}

static size_t depth_of(const level *measured)
{
    return measured->chain + greater(measured->deepest, measured->tokens + measured->inner);
}

static void end_item(level *current, size_t chained)
{
    *current =
        (level){.chain = current->chain + chained, .deepest = depth_of(current) - current->chain};
}

static void close_bracket(gauge *nesting)
{
    if (nesting->open == 0)
        return;
    const size_t depth = depth_of(&nesting->levels[nesting->open--]) + BRACKET_DEPTH;
    level *outer = &nesting->levels[nesting->open];
    outer->inner = greater(outer->inner, depth);
    outer->tokens++;
}

static void take_token(gauge *nesting, PgQuery__Token token)
{
    level *current = &nesting->levels[nesting->open];
    switch (token) {
    case PG_QUERY__TOKEN__ASCII_40: /* ( */
    case PG_QUERY__TOKEN__ASCII_91: /* [ */
    case PG_QUERY__TOKEN__CASE:
        nesting->levels[++nesting->open] = (level){0};
        break;
    case PG_QUERY__TOKEN__ASCII_41:
    case PG_QUERY__TOKEN__ASCII_93:
    case PG_QUERY__TOKEN__END_P:
        close_bracket(nesting);
        break;
    case PG_QUERY__TOKEN__UNION:
    case PG_QUERY__TOKEN__INTERSECT:
    case PG_QUERY__TOKEN__EXCEPT:
    case PG_QUERY__TOKEN__JOIN:
        end_item(current, CHAIN_DEPTH);
        break;
    case PG_QUERY__TOKEN__ASCII_44: /* , */
    case PG_QUERY__TOKEN__AND:
    case PG_QUERY__TOKEN__OR:
    case PG_QUERY__TOKEN__WHEN:
        end_item(current, 0);
        break;
    case PG_QUERY__TOKEN__ASCII_59: /* ; */
        nesting->open = 0;
        nesting->levels[0] = (level){0};
        break;
    case PG_QUERY__TOKEN__SQL_COMMENT:
    case PG_QUERY__TOKEN__C_COMMENT:
        break;
    default:
        current->tokens++;
    }
}

static bool is_too_deep(const gauge *nesting)
{
    return nesting->open * BRACKET_DEPTH + depth_of(&nesting->levels[nesting->open]) > MAX_DEPTH;
}

bool nests_too_deep(const char *sql, size_t *offset)
{
    const PgQueryScanResult packed = pg_query_scan(sql);
    PgQuery__ScanResult *scan = NULL;
    if (!packed.error)
        scan =
            pg_query__scan_result__unpack(NULL, packed.pbuf.len, (const uint8_t *)packed.pbuf.data);
    pg_query_free_scan_result(packed);
    if (!scan)
        return false;
    gauge nesting = {0};
    for (size_t i = 0; i < scan->n_tokens && !is_too_deep(&nesting); i++) {
        take_token(&nesting, scan->tokens[i]->token);
        *offset = (size_t)scan->tokens[i]->start;
    }
    pg_query__scan_result__free_unpacked(scan, NULL);
    return is_too_deep(&nesting);
}
