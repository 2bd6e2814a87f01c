# patsql's Check programs, its queries against SQLite's own rows, its transcripts, and the outside
# data.
PATSQL_CHECKS := $(wildcard tests/patsql/*_test.c)
PATSQL_CHECK_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(PATSQL_CHECKS))
PATSQL_FUZZER := $(BUILD)/tests/fuzz/slt_fuzzer
$(call patsql_users,$(PATSQL_CHECKS) tests/patsql/fixture.c tests/fuzz/slt_fuzzer.c)
$(PATSQL_CHECK_PROGRAMS): $(call objects_of,tests/patsql/fixture.c)
$(PATSQL_CHECK_PROGRAMS) $(PATSQL_FUZZER): $(PATSQL_LIBS)
$(PATSQL_CHECK_PROGRAMS) $(PATSQL_FUZZER): private LDLIBS += $(PATSQL_LDLIBS)
FUZZ_SEEDS_slt := tests/fuzz/slt_seeds

TESTS += test-patsql-queries test-patsql-unoptimized test-patsql-commands
PATSQL_COMPARE = $(PATSQL) --check --schema tests/patsql/schema.sql compare tests/patsql/queries/*.sql

test-patsql-queries: $(PATSQL)
	$(PATSQL_COMPARE)

test-patsql-unoptimized: $(PATSQL)
	$(PATSQL_COMPARE) --no-rules

test-patsql-commands: $(PATSQL)
	sh tests/support/transcript.sh $(BUILD) docs/patsql.md $(wildcard tests/patsql/*.md)

# --check tests the plan's invariants after every firing, and that a second run changes nothing.
CONFORMANCE += $(addprefix conformance-sql-,tpcds slt traps tpch job)

conformance-sql-traps: $(PATSQL)
	$(PATSQL) --check slt $(DATA)/traps.slt

conformance-sql-slt: $(PATSQL)
	$(PATSQL) --check slt $$(find $(DATA)/slt -name '*.test' | sort)

conformance-sql-tpch conformance-sql-tpcds: conformance-sql-%: $(PATSQL)
	$(PATSQL) --check --schema $(DATA)/$*/schema.sql --data $(DATA)/$*/data.sql \
	    compare $(DATA)/$*/queries/*.sql

# JOB comes without rows, so this shows only that SQLite takes and runs each rewrite.
conformance-sql-job: $(PATSQL)
	$(PATSQL) --check --schema $(DATA)/job/schema.sql compare $(DATA)/job/queries/*.sql
	$(PATSQL) --check --schema $(DATA)/job/schema.sql --schema $(DATA)/job/fkindexes.sql \
	    compare $(DATA)/job/queries/*.sql
