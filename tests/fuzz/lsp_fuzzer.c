/* Feeds any bytes to the language server. Their first byte says how: `C`, as they are; `{`, each
 * line as the body of a message; any other, as a document with every request made at each `$`. */
#include "lsp/framing.h"
#include "lsp/protocol.h"
#include "lsp/server.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CURSORS = 3 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

/* The server writes a header and then a body, which must be a whole response or notification. */
static bool check_output(const char *bytes, size_t length, void *state)
{
    (void)state;
    if (bytes[0] == 'C')
        return true;
    json_t *message = json_loadb(bytes, length, JSON_ALLOW_NUL, NULL);
    if (!json_object_get(message, "result") && !json_object_get(message, "error") &&
        !json_object_get(message, "params"))
        abort();
    json_decref(message);
    return true;
}

static bool pass_to_server(const char *bytes, size_t length, void *tested)
{
    server_receive(tested, bytes, length);
    return true;
}

static server *new_session(void)
{
    server *tested =
        server_new((server_options){.output = {check_output, NULL}, .ignores_disk = true});
    send_frame((pat_writer){pass_to_server, tested},
               json_pack("{siss}", "id", 1, "method", "initialize"));
    return tested;
}

static void send_lines(server *tested, pool *memory, const source *input)
{
    for (size_t i = 0; i < input->line_starts.count; i++) {
        const span line = source_line(input, i);
        const char *header =
            pool_format(memory, "Content-Length: %u\r\n\r\n", line.end - line.start);
        server_receive(tested, header, strlen(header));
        server_receive(tested, input->text + line.start, line.end - line.start);
    }
}

static void ask_everything(pat_writer client, span cursor)
{
    static const char *const methods[] = {"textDocument/hover", "textDocument/definition",
                                          "textDocument/completion", "textDocument/formatting"};
    json_t *range = range_of_span(cursor);
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        send_frame(client, json_pack("{sisss{s{ss}sO}}", "id", 2, "method", methods[i], "params",
                                     "textDocument", "uri", "file:///fuzz.pat", "position",
                                     json_object_get(range, "start")));
    json_decref(range);
}

static void send_document(server *tested, pool *memory, const source *input)
{
    const pat_writer client = {pass_to_server, tested};
    char *content = pool_copy(memory, input->text, input->length);
    VECTOR(uint32_t) cursors = {0};
    for (char *mark = content; cursors.count < MOST_CURSORS && (mark = strchr(mark, '$'));) {
        *mark = ' ';
        PUSH(memory, cursors, (uint32_t)(mark - content));
    }
    PUSH(memory, cursors, (uint32_t)strlen(content));
    send_frame(client, json_pack("{sss{s{ssso}}}", "method", "textDocument/didOpen", "params",
                                 "textDocument", "uri", "file:///fuzz.pat", "text",
                                 string_of_text(memory, content)));
    EACH(offset, cursors)
        ask_everything(client, (span){input, *offset, *offset});
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    pool *memory = pool_new();
    const source *input = source_from_buffer(memory, "input", (const char *)bytes, length);
    server *tested = new_session();
    if (input->text[0] == '{')
        send_lines(tested, memory, input);
    else if (input->text[0] == 'C')
        server_receive(tested, input->text, input->length);
    else
        send_document(tested, memory, input);
    server_free(tested);
    pool_free(memory);
    return 0;
}
