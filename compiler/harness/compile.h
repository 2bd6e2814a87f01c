/* Takes generated files and the user's own, and yields an executable, compiling only what the cache
 * does not hold. */
#ifndef PATC_HARNESS_COMPILE_H
#define PATC_HARNESS_COMPILE_H

#include "emit/emit.h"
#include "harness/cache.h"

typedef struct {
    output_files generated;
    bool generated_is_cxx;
    string_list host_files;     /* C and C++ sources, objects and libraries */
    string_list header_folders; /* searched for `#include "..."` */
    string_list include_paths;  /* searched for either form */
} executable_parts;

bool is_cxx_source(const char *path);
bool is_host_file(const char *path);

/* The executable's path, which is good until the cache is closed; or NULL and a `*problem`. */
const char *make_executable(cache *kept, const executable_parts *parts, const char **problem);

#endif
