/* The records of a sqllogictest file. */
#ifndef PATSQL_SLT_RECORDS_H
#define PATSQL_SLT_RECORDS_H

#include "core/memory.h"

typedef enum {
    RECORD_NONE, /* the file has ended */
    RECORD_STATEMENT,
    RECORD_QUERY,
    RECORD_SETTING,
    RECORD_HALT,
    RECORD_MALFORMED
} record_kind;

typedef enum { SORT_NOTHING, SORT_ROWS, SORT_VALUES } sort_mode;

/* Its strings lie within the file's text. */
typedef struct {
    record_kind kind;
    pat_string head; /* the line that says what it is */
    bool excludes_sqlite;
    bool excludes_postgresql;
    bool must_fail;
    pat_string types; /* a letter for each column */
    sort_mode sort;
    pat_string sql;
    pat_string expected; /* lines */
    const char *trouble; /* of a malformed record */
} record;

/* Takes one record from the front of `*rest`. */
record next_record(pat_string *rest);

/* Takes one line from the front of `*rest`, without its line ending. */
pat_string next_line(pat_string *rest);

/* Without spaces and tabs at its end. */
pat_string without_padding(pat_string line);

#endif
