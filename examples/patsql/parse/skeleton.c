/* Takes a query's tokens, and yields the same structure in words that PostgreSQL's grammar takes.
 *
 *   a name          _7, for token 7             a literal   0
 *   + - ~           +                           a comparison or other operator   #
 *   a, b in FROM    a JOIN b ON DEFAULT         x IN ()     x IN (DEFAULT)
 *   LIMIT a, b      OFFSET a LIMIT b            x IN t      x IN (TABLE t)
 */
#include "parse/parse.h"

/* libpg_query recurses over its tree and overflows an 8 MiB stack near 10,000 levels. These are
 * the levels that each construct can add. */
enum { MAX_HEIGHT = 5000, GROUP_HEIGHT = 6, OPERATOR_HEIGHT = 2, SET_OPERATION_HEIGHT = 1 };

typedef enum { IN_EXPRESSION, IN_CASE, IN_CAST, IN_FROM, IN_LIMIT, IN_WINDOWS, IN_FRAME } clause;

/* What is known within one pair of parentheses, or one CASE. */
typedef struct {
    clause clause;
    bool is_table;      /* a subquery in FROM */
    bool expects_table; /* in FROM, before a table */
    bool awaits_on;
    bool natural;
    size_t links;   /* the height of its joins and set operations */
    size_t chain;   /* of the operators since the last separator */
    size_t longest; /* of its chains */
    size_t tallest; /* of the levels within it */
} level;

typedef struct {
    patsql_job *job;
    parsed_query *query;
    buffer out;
    VECTOR(level) levels;
    size_t next;
    bool after_operand;
    bool needs_alias;
    bool *dropped; /* by token */
} writer;

static level *current(const writer *state)
{
    return &state->levels.items[state->levels.count - 1];
}

/* The token at `offset` from the next one, or the end token. */
static token *ahead(const writer *state, ptrdiff_t offset)
{
    const size_t index = state->next + (size_t)offset;
    const size_t last = state->query->token_count - 1;
    return &state->query->tokens[index < last ? index : last];
}

static bool sees(const writer *state, ptrdiff_t offset, const char *spelling)
{
    return lexeme_is(ahead(state, offset)->source, spelling);
}

#define SEES_WORD(state, offset, ...)                   \
    (ahead(state, offset)->source.kind == TOKEN_WORD && \
     SPAN_AMONG(ahead(state, offset)->source.text, __VA_ARGS__))

static void insert(writer *state, const char *text)
{
    append(&state->out, text);
    append(&state->out, " ");
}

static void drop(writer *state)
{
    state->query->tokens[state->next++].position = state->out.length;
}

/* Puts `text` in place of the next token. */
static void respell(writer *state, const char *text, bool is_operand)
{
    drop(state);
    insert(state, text);
    state->after_operand = is_operand;
}

static void keep(writer *state, bool is_operand)
{
    const pat_string text = ahead(state, 0)->source.text;
    drop(state);
    append_span(&state->out, text);
    append(&state->out, " ");
    state->after_operand = is_operand;
}

static void write_name(writer *state)
{
    const lexeme name = ahead(state, 0)->source;
    if (SPAN_AMONG(name.text, "rowid", "oid", "_rowid_", "\"rowid\"", "`rowid`", "[rowid]"))
        state->query->mentions_rowid = true;
    drop(state);
    append_format(&state->out, "_%zu ", state->next - 1);
    state->after_operand = true;
    current(state)->expects_table = false;
}

static size_t height_of(const level *group)
{
    return GROUP_HEIGHT + group->links + group->longest + group->tallest;
}

static void check_height(writer *state)
{
    if (height_of(current(state)) + state->levels.count * GROUP_HEIGHT > MAX_HEIGHT)
        fail_at(state->job, ahead(state, 0)->source.text,
                "the query nests too deep: it may have about 400 levels of parentheses, a chain "
                "of 2,400 operators or joins, or 4,900 set operations");
}

static void count_operator(writer *state)
{
    level *group = current(state);
    group->chain += OPERATOR_HEIGHT;
    group->longest = group->chain > group->longest ? group->chain : group->longest;
}

static void open_level(writer *state, level group)
{
    PUSH(state->job->arena, state->levels, group);
}

static void close_level(writer *state)
{
    const size_t height = height_of(current(state));
    state->levels.count--;
    if (height > current(state)->tallest)
        current(state)->tallest = height;
}

/* SQLite lets a join go without a condition. */
static void end_join(writer *state)
{
    if (current(state)->awaits_on)
        insert(state, "ON DEFAULT");
    current(state)->awaits_on = false;
}

static void end_item(writer *state)
{
    end_join(state);
    ahead(state, 0)->ends_item = true;
    current(state)->chain = 0;
}

static void write_join(writer *state)
{
    level *group = current(state);
    end_item(state);
    while (SEES_WORD(state, 0, "NATURAL", "LEFT", "RIGHT", "FULL", "OUTER", "INNER", "CROSS")) {
        group->natural = group->natural || sees(state, 0, "NATURAL");
        respell(state,
                sees(state, 0, "CROSS") ? "" : unquoted(state->job->arena, ahead(state, 0)->source),
                false);
    }
    if (sees(state, 0, "JOIN") || sees(state, 0, ","))
        respell(state, "JOIN", false);
    group->awaits_on = !group->natural;
    group->natural = false;
    group->expects_table = true;
    group->links += OPERATOR_HEIGHT;
}

/* Whether one of the two stands between token `start` and the end of its parentheses. */
static bool level_has(const writer *state, size_t start, const char *first, const char *second)
{
    const token *tokens = state->query->tokens;
    for (size_t i = start; tokens[i].source.kind != TOKEN_END && !lexeme_is(tokens[i].source, ")");
         i = tokens[i].partner ? tokens[i].partner + 1 : i + 1)
        if (lexeme_is(tokens[i].source, first) || lexeme_is(tokens[i].source, second))
            return true;
    return false;
}

static clause clause_opened(const writer *state)
{
    if (sees(state, -1, "CAST"))
        return IN_CAST;
    const bool names_window = current(state)->clause == IN_WINDOWS && sees(state, -1, "AS");
    return names_window || (sees(state, -1, "OVER") && sees(state, -2, ")")) ? IN_FRAME
                                                                             : IN_EXPRESSION;
}

static void write_opening(writer *state)
{
    const bool is_query = SEES_WORD(state, 1, "SELECT", "VALUES", "WITH");
    const bool is_table = current(state)->expects_table;
    if (is_table && !is_query && !level_has(state, state->next + 1, ",", "JOIN")) {
        state->dropped[ahead(state, 0)->partner] = true; /* around a single table */
        drop(state);
        return;
    }
    level group = {.clause = clause_opened(state), .is_table = is_table && is_query};
    if (is_table && !is_query)
        group = (level){.clause = IN_FROM, .expects_table = true};
    const bool is_empty_list = sees(state, -1, "IN") && sees(state, 1, ")");
    current(state)->expects_table = false;
    respell(state, is_empty_list ? "( DEFAULT" : "(", false);
    open_level(state, group);
}

static void write_closing(writer *state)
{
    end_item(state);
    state->needs_alias = current(state)->is_table;
    if (state->levels.count > 1)
        close_level(state);
    keep(state, true);
}

static void write_operator(writer *state, const char *text, bool is_postfix)
{
    count_operator(state);
    respell(state, text, is_postfix);
}

static void write_symbol(writer *state)
{
    const clause within = current(state)->clause;
    if (sees(state, 0, "(")) {
        write_opening(state);
    } else if (sees(state, 0, ")")) {
        write_closing(state);
    } else if (sees(state, 0, ",") && within == IN_FROM) {
        write_join(state);
    } else if (sees(state, 0, ",")) {
        end_item(state);
        respell(state, within == IN_LIMIT ? "LIMIT" : ",", false);
    } else if (sees(state, 0, ".") || sees(state, 0, ";")) {
        keep(state, false);
    } else if (sees(state, 0, "*")) {
        write_operator(state, "*", !state->after_operand);
    } else {
        const bool is_sign = sees(state, 0, "+") || sees(state, 0, "-") || sees(state, 0, "~");
        if (state->after_operand ? sees(state, 0, "~") : !is_sign)
            fail_at(state->job, ahead(state, 0)->source.text, "syntax error at `%.*s`",
                    SPAN(ahead(state, 0)->source.text));
        write_operator(state, is_sign ? "+" : "#", false);
    }
}

static void write_is(writer *state)
{
    token *is = ahead(state, 0);
    write_operator(state, "#", false);
    if (sees(state, 0, "NOT")) {
        is->negated = true;
        drop(state);
    }
    if (sees(state, 0, "DISTINCT") && sees(state, 1, "FROM")) {
        is->negated = !is->negated;
        drop(state);
        drop(state);
    }
}

static void write_in(writer *state)
{
    write_operator(state, "IN", false);
    const token_kind next = ahead(state, 0)->source.kind;
    if (next == TOKEN_WORD || next == TOKEN_QUOTED_NAME) {
        insert(state, "( TABLE");
        write_name(state);
        insert(state, ")");
    }
}

/* The words that are operators after an operand. Returns false for any other. */
static bool write_infix_word(writer *state)
{
    if (sees(state, 0, "NOT") &&
        SEES_WORD(state, 1, "IN", "BETWEEN", "LIKE", "GLOB", "REGEXP", "MATCH", "NULL")) {
        drop(state);
        ahead(state, 0)->negated = true;
    }
    if (sees(state, 0, "IS"))
        write_is(state);
    else if (sees(state, 0, "IN"))
        write_in(state);
    else if (SEES_WORD(state, 0, "LIKE", "GLOB", "REGEXP", "MATCH", "ESCAPE"))
        write_operator(state, "#", false);
    else if (SEES_WORD(state, 0, "ISNULL", "NOTNULL") || ahead(state, 0)->negated)
        write_operator(state, sees(state, 0, "BETWEEN") ? "BETWEEN" : "# NULL",
                       !sees(state, 0, "BETWEEN"));
    else
        return false;
    return true;
}

static void write_set_operator(writer *state)
{
    current(state)->links += SET_OPERATION_HEIGHT;
    if (sees(state, sees(state, 1, "ALL") ? 2 : 1, "("))
        fail_at(state->job, ahead(state, 0)->source.text,
                "SQLite's SQL has no parentheses around the operands of %.*s",
                SPAN(ahead(state, 0)->source.text));
    if (!sees(state, 0, "UNION") && sees(state, 1, "ALL"))
        fail_at(state->job, ahead(state, 0)->source.text, "SQLite's SQL has no %.*s ALL",
                SPAN(ahead(state, 0)->source.text));
    keep(state, false);
}

/* The words that begin a clause. Returns false for any other. */
static bool write_clause_word(writer *state)
{
    const bool is_windows = sees(state, 0, "WINDOW") && sees(state, 2, "AS");
    const bool is_set_operator = SEES_WORD(state, 0, "UNION", "INTERSECT", "EXCEPT");
    if (!is_windows && !is_set_operator &&
        !SEES_WORD(state, 0, "SELECT", "FROM", "WHERE", "GROUP", "HAVING", "ORDER", "LIMIT"))
        return false;
    level *group = current(state);
    end_item(state);
    group->expects_table = sees(state, 0, "FROM");
    if (group->clause != IN_FRAME)
        group->clause = group->expects_table ? IN_FROM : is_windows ? IN_WINDOWS : IN_EXPRESSION;
    if (is_set_operator) {
        write_set_operator(state);
    } else if (sees(state, 0, "LIMIT")) {
        group->clause = IN_LIMIT;
        respell(state, level_has(state, state->next, ",", ",") ? "OFFSET" : "LIMIT", false);
    } else {
        keep(state, false);
    }
    return true;
}

/* The words that mean something in FROM. Returns false for any other. */
static bool write_from_word(writer *state)
{
    if (SEES_WORD(state, 0, "JOIN", "NATURAL", "LEFT", "RIGHT", "FULL", "INNER", "CROSS")) {
        write_join(state);
    } else if (SEES_WORD(state, 0, "ON", "USING")) {
        current(state)->awaits_on = false;
        keep(state, false);
    } else if (sees(state, 1, "INDEXED") ? sees(state, 0, "NOT")
                                         : sees(state, 0, "INDEXED") && sees(state, 1, "BY") &&
                                               ahead(state, 2)->source.kind != TOKEN_END) {
        for (int words = sees(state, 0, "NOT") ? 2 : 3; words > 0; words--)
            drop(state); /* a hint, which does not change the rows */
    } else {
        return false;
    }
    return true;
}

/* A type is any run of words and numbers; the binder reads it from the tokens. */
static void write_cast_type(writer *state)
{
    const size_t depth = ahead(state, 0)->depth;
    keep(state, false);
    if (ahead(state, 0)->depth < depth)
        return;
    write_name(state);
    while (ahead(state, 0)->depth >= depth && ahead(state, 0)->source.kind != TOKEN_END)
        drop(state);
}

/* Most of SQLite's keywords are names wherever the keyword would make no sense. */
static bool is_keyword_here(const writer *state)
{
    const clause within = current(state)->clause;
    if (SEES_WORD(state, 0, "AS", "ALL", "DISTINCT", "VALUES", "EXISTS", "ON", "IN"))
        return true;
    if (within == IN_FRAME &&
        SEES_WORD(state, 0, "PARTITION", "ROWS", "RANGE", "GROUPS", "UNBOUNDED", "PRECEDING",
                  "FOLLOWING", "CURRENT", "ROW", "EXCLUDE", "NO", "OTHERS", "TIES"))
        return true;
    if (state->after_operand)
        return SEES_WORD(state, 0, "ASC", "DESC") ||
               (within == IN_LIMIT && sees(state, 0, "OFFSET")) ||
               (sees(state, 0, "NULLS") && SEES_WORD(state, 1, "FIRST", "LAST")) ||
               (sees(state, -1, ")") && sees(state, 0, "FILTER") && sees(state, 1, "(")) ||
               (sees(state, -1, ")") && sees(state, 0, "OVER") && !sees(state, 1, ",") &&
                !sees(state, 1, "FROM"));
    return sees(state, 0, "WITH") || (sees(state, 0, "CAST") && sees(state, 1, "(")) ||
           (sees(state, 0, "BY") && SEES_WORD(state, -1, "GROUP", "ORDER", "PARTITION")) ||
           (sees(state, 0, "RECURSIVE") && sees(state, -1, "WITH")) ||
           (sees(state, 0, "MATERIALIZED") && sees(state, 1, "(")) ||
           (SEES_WORD(state, 0, "FIRST", "LAST") && sees(state, -1, "NULLS"));
}

/* The words that give an expression its shape. Returns false for any other. */
static bool write_expression_word(writer *state)
{
    if (sees(state, 0, "CASE")) {
        keep(state, false);
        open_level(state, (level){.clause = IN_CASE});
    } else if (sees(state, 0, "END") && state->after_operand && current(state)->clause == IN_CASE) {
        close_level(state);
        keep(state, true);
    } else if (SEES_WORD(state, 0, "AND", "OR", "WHEN", "THEN", "ELSE")) {
        current(state)->chain = 0;
        keep(state, false);
    } else if (SEES_WORD(state, 0, "NOT", "BETWEEN", "COLLATE")) {
        count_operator(state);
        keep(state, false);
    } else if (sees(state, 0, "AS") && current(state)->clause == IN_CAST) {
        write_cast_type(state);
    } else if (sees(state, 0, "NULL") || is_keyword_here(state)) {
        keep(state, SEES_WORD(state, 0, "NULL", "ASC", "DESC"));
    } else {
        return false;
    }
    return true;
}

static void write_word(writer *state)
{
    const bool is_name = sees(state, -1, ".") ||
                         (sees(state, -1, "AS") && !SEES_WORD(state, 0, "NOT", "MATERIALIZED") &&
                          !SEES_WORD(state, 0, "FROM", "SELECT", "WHERE"));
    const bool in_from = current(state)->clause == IN_FROM;
    if (is_name || !((state->after_operand && in_from && write_from_word(state)) ||
                     (state->after_operand && write_infix_word(state)) ||
                     write_clause_word(state) || write_expression_word(state)))
        write_name(state);
}

static bool sees_alias(const writer *state)
{
    const token_kind kind = ahead(state, 0)->source.kind;
    if (kind != TOKEN_WORD)
        return kind == TOKEN_QUOTED_NAME || kind == TOKEN_STRING;
    return !SEES_WORD(state, 0, "WHERE", "GROUP", "HAVING", "ORDER", "LIMIT", "UNION", "INTERSECT",
                      "EXCEPT", "JOIN", "NATURAL", "LEFT", "RIGHT", "FULL", "INNER", "CROSS", "ON",
                      "USING") &&
           !(sees(state, 0, "WINDOW") && sees(state, 2, "AS"));
}

static void write_token(writer *state)
{
    if (state->needs_alias && !sees_alias(state))
        insert(state, "unnamed");
    state->needs_alias = false;
    switch (ahead(state, 0)->source.kind) {
    case TOKEN_WORD:
        write_word(state);
        break;
    case TOKEN_SYMBOL:
        write_symbol(state);
        break;
    case TOKEN_QUOTED_NAME:
        write_name(state);
        break;
    case TOKEN_STRING:
        if (state->after_operand || sees(state, -1, "AS") || current(state)->expects_table)
            write_name(state);
        else
            respell(state, "0", true);
        break;
    case TOKEN_END:
        end_item(state);
        drop(state);
        break;
    default:
        respell(state, "0", true);
    }
}

const char *write_skeleton(patsql_job *job, parsed_query *query)
{
    writer state = {job, query, .out = {.arena = job->arena},
                    .dropped = NEW(job->arena, bool, query->token_count)};
    open_level(&state, (level){0});
    while (state.next < query->token_count) {
        if (state.dropped[state.next])
            drop(&state);
        else
            write_token(&state);
        check_height(&state);
    }
    return buffer_text(&state.out);
}
