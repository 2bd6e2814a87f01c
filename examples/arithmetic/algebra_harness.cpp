// The pool in which `patc test algebra.pat` builds each test's expressions.
#include "expr.hpp"

#include <pat/harness.h>

void *pat_host_new(pat_arena * /*arena*/)
{
    return new calc::Pool;
}

void pat_host_free(void *host)
{
    delete static_cast<calc::Pool *>(host);
}
