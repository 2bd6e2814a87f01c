/* The language server: takes the bytes that an editor sends, yields the bytes to send back. */
#ifndef PATC_LSP_SERVER_H
#define PATC_LSP_SERVER_H

#include "base/text.h"

typedef struct server server;

typedef struct {
    pat_writer output;
    string_list import_paths; /* absolute; borrowed */
    bool ignores_disk;        /* an import that is not open is then an empty file */
} server_options;

typedef enum {
    SERVER_RUNNING,
    SERVER_FINISHED, /* `shutdown`, then `exit` */
    SERVER_ABORTED,  /* `exit` alone, or the output failed */
    SERVER_LOST,     /* a header that leaves no way to find the next message */
} server_state;

server *server_new(server_options options);
void server_free(server *self);

/* `bytes` may start and end anywhere in a message. Files are checked once, after the last whole
 * message, so a burst of edits costs one check. */
server_state server_receive(server *self, const char *bytes, size_t length);

#endif
