RUNTIME_TESTS := $(wildcard tests/runtime/*_test.c)
RUNTIME_FIXTURE = $(call objects_of,tests/runtime/fixture.c) $(call pat_archive,runtime)

$(call pat_library,runtime,tests/runtime/sample.pat tests/runtime/hosted.pat,\
    $(wildcard tests/runtime/*.c tests/fuzz/term_fuzzer.c),,-Itests)

$(RUNTIME_TESTS:%.c=$(BUILD)/%) $(BUILD)/tests/fuzz/term_fuzzer: $(RUNTIME_FIXTURE)
$(BUILD)/tests/runtime/threads_test $(BUILD)/tests/runtime/scale_test: private LDLIBS += -pthread

FUZZ_SEEDS_term := tests/fuzz/term_seeds

# The tests of threads again, under ThreadSanitizer.
.PHONY: sanitize-threads
sanitize-threads:
	@$(MAKE) BUILD=$(BUILD)/threads CFLAGS="-O1 -g -fsanitize=thread" PATC=$(PATC) \
	    $(BUILD)/threads/tests/runtime/threads_test
	TSAN_OPTIONS=halt_on_error=1 $(BUILD)/threads/tests/runtime/threads_test

TESTS += test-runtime-manual
UNINSTRUMENTED_TESTS += test-runtime-manual
test-runtime-manual: $(PATC)
	$(TRANSCRIPT) docs/runtime.md
