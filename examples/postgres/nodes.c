/* The extern functions of nodes.pat. PostgreSQL's helpers change trees in place, so they get
 * copies. */
#include "bindings.h"

#include "access/transam.h"
#include "nodes/makefuncs.h"
#include "optimizer/optimizer.h"
#include "parser/parse_func.h"
#include "parser/parse_oper.h"
#include "parser/parse_type.h"
#include "rewrite/rewriteManip.h"
#include "utils/builtins.h"
#include "utils/memutils.h"
#include "utils/syscache.h"
#include "utils/timestamp.h"

#include "nodes.h"

static nodes_node_list entered;

/* Anyone may define a `+` or a `count`, so only the name of a built-in object says what it does. */
const char *built_in_name(Oid object, char *(*name_of)(Oid))
{
    static const char *names[FirstGenbkiObjectId]; /* no two catalogs share one of these OIDs */
    if (object < lengthof(names) && !names[object])
        names[object] = MemoryContextStrdup(TopMemoryContext, name_of(object));
    return object < lengthof(names) ? names[object] : "";
}

List *list_of(const void *nodes, size_t count)
{
    List *list = NIL;
    for (size_t i = 0; i < count; i++)
        list = lappend(list, ((Node *const *)nodes)[i]);
    return list;
}

static List *in_catalog(pat_string name)
{
    return list_make2(makeString(pstrdup("pg_catalog")),
                      makeString(pnstrdup(name.data, name.length)));
}

static char *get_type_name(Oid oid)
{
    Type type = typeidType(oid);
    char *name = typeTypeName(type);
    ReleaseSysCache(type);
    return name;
}

FUNCTION(nodes_type_of, int64_t, exprType(e), const Node *e)
FUNCTION(nodes_type_name, pat_string, pat_from_c_string(built_in_name(exprType(e), get_type_name)),
         const Node *e)
FUNCTION(nodes_array_type_of, int64_t, get_array_type(exprType(e)), const Node *e)
FUNCTION(nodes_collation_of, int64_t, exprCollation(e), const Node *e)
FUNCTION(nodes_is_volatile, bool, contain_volatile_functions((Node *)e), const Node *e)
FUNCTION(nodes_reads_level, bool, contain_vars_of_level((Node *)e, (int)n), const Node *e,
         int64_t n)
FUNCTION(nodes_last_byte, int64_t, text.length ? text.data[text.length - 1] : 0, pat_string text)
FUNCTION(nodes_enter, bool, (entered = queries, true), nodes_node_list queries)

bool nodes_entered(pat_context *context, nodes_node_list *result)
{
    *result = entered;
    return true;
}

bool nodes_text_value(pat_context *context, const Node *c, pat_string *result)
{
    const Const *constant = (const Const *)c;
    Oid output;
    bool varies;
    if (!IsA(c, Const) || constant->constisnull)
        return false;
    getTypeOutputInfo(constant->consttype, &output, &varies);
    *result = pat_from_c_string(OidOutputFunctionCall(output, constant->constvalue));
    return true;
}

bool nodes_whole_value(pat_context *context, pat_string text, int64_t *result)
{
    char *rest;
    errno = 0;
    *result = strtoi64(pnstrdup(text.data, text.length), &rest, 10);
    if (*rest == '.')
        rest += 1 + strspn(rest + 1, "0");
    return errno == 0 && *rest == '\0';
}

bool nodes_days_in(pat_context *context, int64_t datum, int64_t *result)
{
    const Interval *span = DatumGetIntervalP(datum);
    *result = 31 * llabs(span->month) + llabs(span->day) + llabs(span->time / USECS_PER_DAY) + 1;
    return true;
}

bool nodes_constant(pat_context *context, pat_string type, int64_t value, const Node **result)
{
    const Oid oid = typenameTypeId(NULL, makeTypeNameFromNameList(in_catalog(type)));
    *result = (Node *)makeConst(oid, -1, InvalidOid, get_typlen(oid), (Datum)value, false, true);
    return true;
}

FUNCTION(nodes_operator, const Node *,
         (Node *)make_op(make_parsestate(NULL), in_catalog(name), copyObjectImpl(left),
                         copyObjectImpl(right), NULL, -1),
         pat_string name, const Node *left, const Node *right)

bool nodes_call(pat_context *context, pat_string name, nodes_node_list arguments,
                const Node **result)
{
    ParseState *parser = make_parsestate(NULL);
    FuncCall call = {.agg_star = arguments.count == 0};
    List *copies = copyObjectImpl(list_of(arguments.items, arguments.count));
    parser->p_expr_kind = EXPR_KIND_SELECT_TARGET;
    *result = ParseFuncOrColumn(parser, in_catalog(name), copies, NULL, &call, false, -1);
    return true;
}

bool nodes_grouping(pat_context *context, const Node *e, int64_t reference, const Node **result)
{
    SortGroupClause *clause = makeNode(SortGroupClause);
    clause->tleSortGroupRef = (Index)reference;
    get_sort_group_operators(exprType(e), false, false, false, &clause->sortop, &clause->eqop, NULL,
                             &clause->hashable);
    *result = (Node *)clause;
    return OidIsValid(clause->eqop);
}

bool nodes_deepened(pat_context *context, const Node *e, int64_t levels, const Node **result)
{
    Node *copy = copyObjectImpl(e);
    IncrementVarSublevelsUp(copy, (int)levels, IsA(e, Query) ? 1 : 0);
    *result = copy;
    return true;
}

bool nodes_renumbered(pat_context *context, const Node *q, int64_t from, int64_t to,
                      const Node **result)
{
    Node *copy = copyObjectImpl(q);
    ChangeVarNodes(copy, (int)from, (int)to, 0);
    *result = copy;
    return true;
}
