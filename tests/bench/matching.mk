MATCHING_BENCH := $(BUILD)/tests/bench/matching_bench

$(call pat_library,matching,$(wildcard tests/bench/matching_*.pat),tests/bench/matching_bench.c)
$(MATCHING_BENCH): $(call pat_archive,matching)

# These loops take a few cycles each, so where one happens to start would outweigh what is in it.
$(BUILD)/obj/tests/bench/matching_bench.o: private INCLUDES += -iquote tests/bench \
    -falign-functions=64 -falign-loops=64

BENCHMARKS += bench-matching
bench-matching: $(MATCHING_BENCH) trino-figures
	@$< $(TRINO_FIGURES)
