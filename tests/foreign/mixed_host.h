/* A host whose nodes hold generated ones. The generated header includes this one, so the generated
 * struct is declared here by its tag. */
#ifndef TESTS_FOREIGN_MIXED_HOST_H
#define TESTS_FOREIGN_MIXED_HOST_H

#include <pat/context.h>

struct mixed_term;

typedef enum { CARGO_EMPTY, CARGO_LOADED } CargoTag;

typedef struct {
    CargoTag tag;
    const struct mixed_term *load;
} Cargo;

static inline Cargo *make_cargo(pat_context *context, const struct mixed_term *load)
{
    Cargo *cargo = (Cargo *)pat_arena_allocate(pat_context_arena(context), sizeof *cargo);
    const Cargo made = {load ? CARGO_LOADED : CARGO_EMPTY, load};
    if (cargo)
        *cargo = made;
    return cargo;
}

#endif
