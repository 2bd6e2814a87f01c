BENCHMARKS += bench-library bench-large-sql

LIBRARY_BENCHES := $(BUILD)/tests/bench/library_bench $(BUILD)/tests/bench/large_sql_bench
$(call patsql_users,$(addprefix tests/bench/,library_bench.c large_sql_bench.c timed_rewrite.c))
$(LIBRARY_BENCHES): $(call objects_of,tests/bench/timed_rewrite.c) $(PATSQL_LIBS)
$(LIBRARY_BENCHES): private LDLIBS += $(PATSQL_LDLIBS)

CORPORA := tpch tpcds job
DUCKDB_FIGURES := $(BUILD)/bench/duckdb

# DuckDB is measured afresh in each run of make, since only figures of one run can be compared.
.PHONY: duckdb-figures
duckdb-figures:
	@mkdir -p $(DUCKDB_FIGURES)
	@for corpus in $(CORPORA); do \
	    figures=$(DUCKDB_FIGURES)/$$corpus.tsv; \
	    '$(PEERS)/duckdb-plan-time' '$(DATA)'/$$corpus >$$figures 2>$$figures.log || \
	    test -s $$figures || \
	    echo "DuckDB was not measured on $$corpus: it needs the folders PEERS ($(PEERS)) and" \
	         "DATA ($(DATA)), and DUCKDB or duckdb on the PATH. See $$figures.log."; \
	done

bench-library: $(BUILD)/tests/bench/library_bench duckdb-figures
	@$< $(DUCKDB_FIGURES) $(addprefix '$(DATA)'/,$(CORPORA))

bench-large-sql: $(BUILD)/tests/bench/large_sql_bench
	@$<
