/* The one header that generated code includes. `make amalgamation` writes another of this name,
 * which can stand in for all of libpat's. */
#ifndef PAT_H
#define PAT_H

#include "pat/pat.h"

#include "pat/domain_builtins.h"
#include "pat/generated_trees.h"
#include "pat/generated_why.h"
#include "pat/harness.h"

#endif
