/* The formatter's style by example, and its promises on random files. */
#include "format/promises.h"
#include "support/random.h"
#include "support/suite.h"
#include "syntax/grammar.h"

static pool *memory;

static void set_up(void)
{
    memory = pool_new();
}

static void tear_down(void)
{
    pool_free(memory);
}

static const syntax_file *parse(const char *words)
{
    diagnostics found = {.memory = memory};
    const syntax_file *parsed =
        parse_file(memory, source_from_buffer(memory, "t.pat", words, strlen(words)), &found);
    ck_assert_msg(!parsed->has_errors, "%s in %.1500s", found.all.items[0]->message, words);
    return parsed;
}

static const struct {
    const char *before, *after;
} examples[] = {
    {"", ""},
    {"\n\n// only this  \n\n", "// only this\n"},
    {"\xEF\xBB\xBFmodule\tm ;\r\n\r\n\r\n/* a\r\n b */\r\nimport\"x\";",
     "module m;\n\n/* a\n b */\nimport \"x\";\n"},
    {"tree t{\n\na();b(x:[int]?=null);\n\n}", "tree t {\n    a();\n    b(x: [int]? = null);\n}\n"},
    {"tree t{}enum e{}fn f():int{}", "tree t {}\nenum e {}\nfn f(): int {}\n"},
    {"rule r:\n  a( X ,_ )\n  where X> - 1\n  =>X{f:A -1};",
     "rule r: a(X, _) where X > -1 => X { f: A - 1 };\n"},
    {"enum e { a, b, }", "enum e {\n    a,\n    b,\n}\n"},
    {"rule r: a // why\n => b;", "rule r:\n    a // why\n    => b;\n"},
    {"tree t { // opens\n a();\n// closes\n}", "tree t { // opens\n    a();\n    // closes\n}\n"},
    {"test t: f(/*a*/1/*b*/,2) unchanged;", "test t: f(/*a*/ 1 /*b*/, 2) unchanged;\n"},
    {"test t: 1 . f unchanged;", "test t: 1 .f unchanged;\n"},
};

START_TEST(gives_the_style)
{
    ck_assert_str_eq(format_file(memory, parse(examples[_i].before)), examples[_i].after);
}
END_TEST

START_TEST(leaves_the_style_alone)
{
    const char *problem = NULL;
    const source *file = source_from_file(memory, "tests/syntax/everything.pat", &problem);
    ck_assert(strcmp(format_file(memory, parse(file->text)), file->text) == 0);
}
END_TEST

static void add_random_gap(random_source *random, size_t comment_percent, text *out)
{
    static const char *const spaces[] = {" ", " ", "\t", "\n", "\r\n", "\n\n\n"};
    static const char *const comments[] = {"// line \n", "/// doc\n", "/* block */",
                                           "/* two\r\n lines */"};
    text_add(out, spaces[random_below(random, COUNT_OF(spaces))]);
    while (random_percent(random, comment_percent)) {
        text_add(out, comments[random_below(random, COUNT_OF(comments))]);
        text_add(out, spaces[random_below(random, COUNT_OF(spaces))]);
    }
}

static int random_token(random_source *random, const recognizer *state)
{
    for (;;) {
        const int code = 1 + (int)random_below(random, 100);
        /* Keywords outnumber the rest, and as names they are all alike. */
        const bool is_idle =
            token_example(code) && token_is_name(code) && recognizer_allows(state, TOKEN_NAME);
        if (token_example(code) && recognizer_allows(state, code) &&
            (!is_idle || random_percent(random, 10)))
            return code;
    }
}

/* A random walk through the grammar, so it also shows that recognizer and parser agree. */
static const char *random_file(random_source *random)
{
    const size_t comment_percent = random_below(random, 4) * random_below(random, 15);
    text out = {.memory = memory};
    recognizer state;
    recognizer_start(&state);
    for (size_t left = random_below(random, 200);; left -= left > 0) {
        add_random_gap(random, comment_percent, &out);
        const int code = left > 0 ? random_token(random, &state) : finishing_token(&state);
        if (code == TOKEN_END)
            return text_string(&out);
        recognizer_take(&state, code);
        text_add(&out, token_example(code));
    }
}

START_TEST(keeps_its_promises)
{
    random_source random = {(uint64_t)_i};
    for (int i = 0; i < 300; i++) {
        const char *words = random_file(&random);
        const char *broken = broken_promise(memory, parse(words));
        ck_assert_msg(!broken, "%s: %.2000s", broken, words);
    }
}
END_TEST

START_TEST(bounds_the_indentation)
{
    text words = {.memory = memory};
    text_add(&words, "test t: ");
    for (int i = 1; i < SYNTAX_DEPTH_LIMIT; i++)
        text_add(&words, "f(1, ");
    for (int i = 1; i < SYNTAX_DEPTH_LIMIT; i++)
        text_add(&words, ")");
    text_add(&words, " unchanged;");
    const syntax_file *parsed = parse(text_string(&words));
    ck_assert_pstr_eq(broken_promise(memory, parsed), NULL);
    ck_assert_uint_lt(strlen(format_file(memory, parsed)), parsed->tokens.count * 100);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("format");
    TCase *tests = tcase_create("format");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, gives_the_style, 0, ROWS(examples));
    tcase_add_test(tests, leaves_the_style_alone);
    tcase_add_loop_test(tests, keeps_its_promises, 0, 10);
    tcase_add_test(tests, bounds_the_indentation);
    suite_add_tcase(suite, tests);
    return suite;
}
