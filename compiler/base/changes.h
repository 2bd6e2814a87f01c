/* Changes to a set of files that happen all together or not at all. */
#ifndef PATC_BASE_CHANGES_H
#define PATC_BASE_CHANGES_H

#include "base/text.h"

typedef struct {
    const char *path;
    pat_string content;
} file_content;
typedef VECTOR(file_content) file_contents;

/* Gives each of `written` its content and removes each of `removed`, or on a failure leaves them
 * all as they were; a signal waits until that is settled. A file that has its content already is
 * not touched, and the others keep their permissions and the links that lead to them. A device or
 * pipe is written to first, which cannot be undone. Returns NULL, or what went wrong. */
const char *change_files(pool *memory, file_contents written, string_list removed);
const char *replace_file(pool *memory, const char *path, pat_string content);

#endif
