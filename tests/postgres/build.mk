# The PostgreSQL extension, each time in a server of its own.
HOST_PACKAGES += python3-psycopg2 sqlsmith

# Debian's packages are for Debian's Python, which may not be the first on PATH.
PYTHON ?= /usr/bin/python3
IN_POSTGRES = sh tests/support/with-postgres.sh -l $(PAT_POSTGRES) $(PYTHON) -B

POSTGRES_RULE_TESTS := $(BUILD)/tests/postgres/rule_tests.so
$(call pat_library,postgres-tests,examples/postgres/optimizer.pat,tests/postgres/rule_tests.c,\
    --tests --why,$$(POSTGRES_FLAGS) -O0)
$(BUILD)/obj/tests/postgres/rule_tests.o: private INCLUDES += $(POSTGRES_FLAGS)

$(POSTGRES_RULE_TESTS): $(call pat_archive,postgres-tests) $(LIBPAT) \
    $(call objects_of,tests/postgres/rule_tests.c $(filter-out %/hook.c,$(POSTGRES_SOURCES)))
	@mkdir -p $(@D)
	$(LINK) -shared -Wl,-Bsymbolic $(filter %.o,$^) $(filter %.a,$^) -o $@

HOST_TESTS += $(addprefix test-hosts-postgres-,rules cases interruptions random pgxs)
.PHONY: test-hosts-postgres regress-postgres sqlsmith-postgres bench-postgres
test-hosts-postgres: $(addprefix test-hosts-postgres-,rules cases interruptions random pgxs)

test-hosts-postgres-rules: $(POSTGRES_RULE_TESTS)
	sh tests/support/with-postgres.sh -l $< psql -XAqt -v ON_ERROR_STOP=1 -f tests/postgres/rule_tests.sql

test-hosts-postgres-cases: $(PAT_POSTGRES)
	$(IN_POSTGRES) tests/postgres/cases.py examples/postgres $(wildcard tests/postgres/cases/*.sql)

test-hosts-postgres-interruptions: $(PAT_POSTGRES)
	$(IN_POSTGRES) tests/postgres/interruptions.py

# `make test-hosts-postgres-random QUERIES=100000 SEED=2` is a longer search.
test-hosts-postgres-random: $(PAT_POSTGRES)
	$(IN_POSTGRES) tests/postgres/random_queries.py $(or $(QUERIES),2000) $(or $(SEED),1)

test-hosts-postgres-pgxs: $(PATC) $(LIBPAT) $(BUILD)/tests/docs/pat.pc
	PKG_CONFIG_PATH=$(abspath $(BUILD))/tests/docs sh tests/postgres/pgxs.sh

CONFORMANCE += conformance-postgres
LACKS_POSTGRES = $(shell { test -f "$$(pg_config --includedir-server)/postgres.h" && \
    test -x "$$(pg_config --bindir)/postgres" && $(PYTHON) -c 'import psycopg2'; } 2>/dev/null || echo yes)
ifneq ($(and $(filter conformance-postgres,$(MAKECMDGOALS)),$(LACKS_POSTGRES)),)
conformance-postgres:
	@echo 'Skipped the comparison in PostgreSQL for want of packages. `make deps-hosts` installs them.'
	@echo '0 passed, 0 failed, 1 skipped'
else
conformance-postgres: $(PAT_POSTGRES)
	$(IN_POSTGRES) tests/postgres/outside.py workload '$(DATA)/tpch' '$(DATA)/tpcds'
	$(IN_POSTGRES) tests/postgres/outside.py logic '$(DATA)/traps.slt' \
	    $$(find '$(DATA)/slt' -name '*.test' | sort)
endif

# REGRESS is the folder src/test/regress/sql of PostgreSQL 15's source.
regress-postgres: $(PAT_POSTGRES)
	$(IN_POSTGRES) tests/postgres/outside.py regress '$(REGRESS)'

sqlsmith-postgres: $(PAT_POSTGRES)
	$(IN_POSTGRES) tests/postgres/outside.py sqlsmith $(or $(QUERIES),5000)

# PARTS picks some of "rules tpch planning".
bench-postgres: $(PAT_POSTGRES)
	$(IN_POSTGRES) tests/postgres/bench.py '$(DATA)/tpch' $(PARTS)
