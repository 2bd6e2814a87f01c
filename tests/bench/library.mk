BENCHMARKS += bench-library bench-large-sql

LIBRARY_BENCHES := $(BUILD)/tests/bench/library_bench $(BUILD)/tests/bench/large_sql_bench
$(call patsql_users,$(addprefix tests/bench/,library_bench.c large_sql_bench.c timed_rewrite.c))
$(LIBRARY_BENCHES): $(call objects_of,tests/bench/timed_rewrite.c) $(PATSQL_LIBS)
$(LIBRARY_BENCHES): private LDLIBS += $(PATSQL_LDLIBS)

CORPORA := tpch tpcds job
LIBRARY_FIGURES := $(BUILD)/bench/library

# Both sides are measured afresh, since only figures of one run can be compared. They take turns,
# so that a busy moment on the machine cannot spoil one side alone.
bench-library: $(BUILD)/tests/bench/library_bench
	@rm -rf $(LIBRARY_FIGURES) && mkdir -p $(LIBRARY_FIGURES)
	@for turn in 1 2 3 4 5; do for corpus in $(CORPORA); do \
	    figures=$(LIBRARY_FIGURES)/$$corpus; \
	    $< time '$(DATA)'/$$corpus >>$$figures.pat.tsv || exit; \
	    '$(PEERS)/duckdb-plan-time' '$(DATA)'/$$corpus >>$$figures.duckdb.tsv 2>$$figures.log || :; \
	done; done
	@for corpus in $(CORPORA); do test -s $(LIBRARY_FIGURES)/$$corpus.duckdb.tsv || \
	    echo "DuckDB was not measured on $$corpus: it needs the folders PEERS ($(PEERS)) and" \
	         "DATA ($(DATA)), and DUCKDB or duckdb on the PATH. See $(LIBRARY_FIGURES)/$$corpus.log."; \
	done
	@$< compare $(LIBRARY_FIGURES) $(addprefix '$(DATA)'/,$(CORPORA))

bench-large-sql: $(BUILD)/tests/bench/large_sql_bench
	@$<
