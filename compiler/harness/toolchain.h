/* Takes the environment, and yields the C compiler's command lines and the libraries to link. */
#ifndef PATC_HARNESS_TOOLCHAIN_H
#define PATC_HARNESS_TOOLCHAIN_H

#include "harness/cache.h"

typedef enum { LANGUAGE_C, LANGUAGE_CXX, LANGUAGE_COUNT } language;

typedef struct {
    string_list compile[LANGUAGE_COUNT]; /* up to the file names */
    string_list link[LANGUAGE_COUNT];    /* up to the objects */
    string_list libraries[LANGUAGE_COUNT];
    string_list archives; /* the driver and libpat */
    bool has_own_link_flags;
    digest identity; /* of the compilers and of the runtime's headers */
} toolchain;

/* Returns NULL, or what is missing. */
const char *find_toolchain(pool *memory, toolchain *found);

#endif
