BENCHMARKS += bench-domain bench-filter

bench-domain: $(BUILD)/tests/bench/domain_bench trino-figures
	@$< $(TRINO_FIGURES)

bench-filter: $(BUILD)/tests/bench/domain_filter_bench
	@$<
