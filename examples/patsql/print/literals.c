/* Takes a name or a literal, and yields SQL. */
#include "print/literals.h"

#include <ctype.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

void write_name(buffer *out, const char *name)
{
    const pat_string text = span_of(name);
    bool is_plain = text.length && !isdigit((unsigned char)name[0]) &&
                    !sqlite3_keyword_check(name, (int)text.length);
    for (size_t i = 0; is_plain && i < text.length; i++)
        is_plain = isalnum((unsigned char)name[i]) || name[i] == '_';
    if (is_plain)
        append_span(out, text);
    else
        append_quoted(out, text, '"');
}

/* An integer scaled by powers of two, for the rare value that SQLite reads from no decimal. */
static void write_exact_real(buffer *out, double value)
{
    enum { STEP = 62 };
    int exponent = 0;
    const double mantissa = ldexp(frexp(value, &exponent), DBL_MANT_DIG);
    append_format(out, "(CAST(%" PRId64 " AS REAL)", (int64_t)mantissa);
    exponent -= DBL_MANT_DIG;
    for (int left = exponent < 0 ? -exponent : exponent; left > 0; left -= STEP)
        append_format(out, " %c %" PRId64, exponent < 0 ? '/' : '*',
                      INT64_C(1) << (left < STEP ? left : STEP));
    append(out, ")");
}

static void write_real(patsql_job *job, buffer *out, double value)
{
    enum { MOST_DIGITS = 20 };
    if (!isfinite(value)) {
        append(out, isnan(value) ? "NULL" : value < 0 ? "-9e999" : "9e999");
        return;
    }
    for (int digits = DBL_DIG; digits <= MOST_DIGITS; digits++) {
        const char *text = formatted(job->arena, "%.*g", digits, value);
        if (read_real(job->catalog, text) == value) {
            append_format(out, "%s%s", text, strpbrk(text, ".e") ? "" : ".0");
            return;
        }
    }
    write_exact_real(out, value);
}

static void write_blob(buffer *out, pat_string bytes)
{
    append(out, "x'");
    for (size_t i = 0; i < bytes.length; i++)
        append_format(out, "%02x", (unsigned char)bytes.data[i]);
    append(out, "'");
}

static void write_text(buffer *out, pat_string text)
{
    if (text.length == 0 || !memchr(text.data, '\0', text.length)) {
        append_quoted(out, text, '\'');
        return;
    }
    append(out, "('' || ");
    write_blob(out, text);
    append(out, ")");
}

void write_literal(patsql_job *job, buffer *out, const plan_expr *literal)
{
    switch (literal->kind) {
    case PLAN_INTEGER:
        append_format(out, "%" PRId64, plan_as_integer(literal)->value);
        break;
    case PLAN_REAL:
        write_real(job, out, plan_as_real(literal)->value);
        break;
    case PLAN_TEXT:
        write_text(out, plan_as_text(literal)->value);
        break;
    case PLAN_BLOB:
        write_blob(out, plan_as_blob(literal)->value);
        break;
    default:
        append(out, "NULL");
    }
}
