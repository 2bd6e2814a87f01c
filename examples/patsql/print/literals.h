/* Names and literals as text that SQLite reads back exactly. */
#ifndef PATSQL_PRINT_LITERALS_H
#define PATSQL_PRINT_LITERALS_H

#include "core/job.h"

/* Quoted unless it is a plain word. */
void write_name(buffer *out, const char *name);

void write_literal(patsql_job *job, buffer *out, const plan_expr *literal);

#endif
