BENCHMARKS += bench-driver

$(call pat_library,bench_driver,tests/bench/arithmetic.pat,tests/bench/driver_bench.c)
$(BUILD)/tests/bench/driver_bench: $(call pat_archive,bench_driver)

bench-driver: $(BUILD)/tests/bench/driver_bench
	@$<
