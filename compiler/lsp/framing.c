/* Takes a stream of bytes and yields the bodies of its messages, and the reverse. */
#include "lsp/framing.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* SIZE_MAX unless the text is a number within the limit, with spaces around it or not. */
static size_t read_length(const char *at, const char *end)
{
    while (at < end && *at == ' ')
        at++;
    const char *digits = at;
    size_t length = 0;
    while (at < end && *at >= '0' && *at <= '9' && length <= MESSAGE_SIZE_LIMIT)
        length = length * 10 + (size_t)(*at++ - '0');
    const bool has_digits = at > digits;
    while (at < end && *at == ' ')
        at++;
    return has_digits && at == end && length <= MESSAGE_SIZE_LIMIT ? length : SIZE_MAX;
}

frame_status find_frame(pat_string bytes, pat_string *body)
{
    static const char field[] = "Content-Length:";
    const size_t field_length = sizeof field - 1;
    const char *limit =
        bytes.data + (bytes.length < HEADER_SIZE_LIMIT ? bytes.length : HEADER_SIZE_LIMIT);
    size_t length = SIZE_MAX;
    for (const char *line = bytes.data;;) {
        const char *newline = memchr(line, '\n', (size_t)(limit - line));
        if (!newline)
            return bytes.length < HEADER_SIZE_LIMIT ? FRAME_PARTIAL : FRAME_MALFORMED;
        const char *end = newline > line && newline[-1] == '\r' ? newline - 1 : newline;
        if (end == line) {
            *body = pat_string_of(newline + 1, length);
            if (length == SIZE_MAX)
                return FRAME_MALFORMED;
            return length <= bytes.length - (size_t)(body->data - bytes.data) ? FRAME_WHOLE
                                                                              : FRAME_PARTIAL;
        }
        if ((size_t)(end - line) >= field_length && strncasecmp(line, field, field_length) == 0)
            length = read_length(line + field_length, end);
        line = newline + 1;
    }
}

bool send_frame(pat_writer output, json_t *message)
{
    char *body = json_dumps(message, JSON_COMPACT);
    json_decref(message);
    if (!body)
        return false;
    char header[64];
    snprintf(header, sizeof header, "Content-Length: %zu\r\n\r\n", strlen(body));
    const bool sent = output.write(header, strlen(header), output.state) &&
                      output.write(body, strlen(body), output.state);
    free(body);
    return sent;
}
