# Every .pat file here tests itself. What no `test` can say is in errors_test.c.
TESTS += test-language-programs test-language-cpp
LANGUAGE_PROGRAMS := $(sort $(wildcard tests/language/*.pat))

test-language-programs: $(PATC)
	$(PATC) test $(LANGUAGE_PROGRAMS)

test-language-cpp: $(PATC)
	$(PATC) test --c++ $(LANGUAGE_PROGRAMS)

$(call pat_library,stops,tests/language/hosted/stops.pat,tests/language/errors_test.c)
$(BUILD)/tests/language/errors_test: $(call pat_archive,stops)

# patc compiles the harness itself; this lets `make lint` find the header that it includes.
$(call pat_library,language_externs,tests/language/externs.pat,tests/language/externs_harness.c)
$(BUILD)/obj/tests/language/externs_harness.o $(BUILD)/obj/tests/language/externs_harness.tidy: \
    private INCLUDES += -iquote tests/language
