/* All of libpat that a host uses. */
#ifndef PAT_PAT_H
#define PAT_PAT_H

#include "pat/arena.h"
#include "pat/base.h"
#include "pat/builtins.h"
#include "pat/context.h"
#include "pat/domain_scan.h"
#include "pat/domain_text.h"
#include "pat/explore.h"
#include "pat/pattern.h"
#include "pat/rewrite.h"
#include "pat/term.h"
#include "pat/trace.h"
#include "pat/type.h"
#include "pat/walk.h"

#endif
