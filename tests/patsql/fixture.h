/* The database of schema.sql, for patsql's Check programs. */
#ifndef TESTS_PATSQL_FIXTURE_H
#define TESTS_PATSQL_FIXTURE_H

#include "run/pipeline.h"
#include "support/suite.h"

/* Both last for one test. */
extern patsql_catalog *catalog;
extern pat_arena *scratch;

/* A suite whose one test case opens and closes the database around each test. */
Suite *suite_with_database(const char *name, TCase **tests);

void run_setup(const char *sql);

/* As `a|b c|d`, or SQLite's error. */
const char *rows_of(const char *sql);

/* Fails the test unless the query, planned under `settings`, returns the original's rows. */
void assert_same_rows(const plan_settings *settings, const char *sql);

#endif
