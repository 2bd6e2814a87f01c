/* Feeds any text to the formatter, and through the checker and the analyses to the emitter. */
#include "analysis/analysis.h"
#include "emit/emit.h"
#include "emit/names.h"
#include "format/promises.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

/* Keeps the fuzzer off the disk: every import is this one file. */
static const source *open_import(void *host, pool *memory, const char *path)
{
    static const char imported[] =
        "enum side { left, right }\n"
        "tree base { leaf(value: int); pair(left: base, right: base?); }\n"
        "ruleset first; rule unpair: pair(X, null) => X;\n";
    (void)host;
    return source_from_buffer(memory, path, imported, sizeof imported - 1);
}

static void format_text(pool *memory, const source *file)
{
    diagnostics found = {.memory = memory};
    const syntax_file *parsed = parse_file(memory, file, &found);
    const char *broken = parsed->has_errors ? NULL : broken_promise(memory, parsed);
    if (broken) {
        fprintf(stderr, "formatter: %s\n", broken);
        abort();
    }
}

static void compile_text(pool *memory, const source *file, diagnostics *found)
{
    const check_options options = {.open_buffer = open_import, .record_references = true};
    const checked_program *checked = check_program(memory, file, &options, found);
    const program *whole = &checked->program;
    check_allowed_names(checked, found);
    if (found->error_count > 0)
        return;
    analyse_program(whole, (analysis_options){.overlap = true, .untested_rule = true}, found);
    c_names *names = assign_names(memory, whole, found);
    if (found->error_count > 0)
        return;
    emit_module(new_emitter(memory, whole, whole->root, names));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    pool *memory = pool_new();
    const source *file = source_from_buffer(memory, "fuzz.pat", (const char *)bytes, length);
    format_text(memory, file);
    diagnostics found = {.memory = memory};
    compile_text(memory, file, &found);
    text shown = {.memory = memory};
    render_diagnostics(&found, false, &shown);
    pool_free(memory);
    return 0;
}
