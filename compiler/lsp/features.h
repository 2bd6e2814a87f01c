/* What the server can tell an editor about a document. Each returns the protocol's result. */
#ifndef PATC_LSP_FEATURES_H
#define PATC_LSP_FEATURES_H

#include "lsp/protocol.h"
#include "lsp/workspace.h"

typedef struct {
    pool *memory; /* lasts until the answer is sent */
    workspace *open;
    document *subject;
    uint32_t offset; /* of the cursor, where the request has one */
} request;

json_t *list_diagnostics(const request *asked);
json_t *describe_name(const request *asked);
json_t *find_definition(const request *asked);
json_t *list_completions(const request *asked);
json_t *format_document(const request *asked);

/* The references whose use covers or ends at `offset`; those that cover it, if there are any. */
reference_list references_at(pool *memory, const checked_program *checked, const source *file,
                             uint32_t offset);

#endif
