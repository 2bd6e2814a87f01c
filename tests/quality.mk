# Checks on the code itself: lint, sanitizers and coverage.
SOURCE_FOLDERS := compiler runtime rules examples tests
find_sources = $(sort $(shell find $(SOURCE_FOLDERS) $(1)))
.PHONY: format lint lint-format lint-pat sanitize coverage

lint:
	@$(MAKE) $(JOBS) --keep-going --output-sync=target lint-format lint-pat \
	    $(addprefix tidy-,$(SOURCE_FOLDERS))

# A .pat file under tests/ may be malformed on purpose.
FORMATTED_C = $(call find_sources,-name '*.[ch]' -o -name '*.[ch]pp')
FORMATTED_PAT = $(filter-out tests/%,$(call find_sources,-name '*.pat'))

lint-format:
	@clang-format --dry-run --Werror $(FORMATTED_C)

lint-pat: $(PATC)
	@$(PATC) fmt --check $(FORMATTED_PAT)

format: $(PATC)
	@clang-format -i $(FORMATTED_C)
	@$(PATC) fmt $(FORMATTED_PAT)

# `make tidy-compiler-cli` has clang-tidy check compiler/cli/, and clang's warnings are errors there
# too. A C file gets the flags of its object, and a C++ file the INCLUDES of its mark.
$(BUILD)/obj/%.tidy: %.c $(BUILD)/obj/%.o .clang-tidy
	@sh tests/support/tidy.sh $< $(BUILD)/obj/$*.o.flags -std=c11 $(WARNINGS) -Iruntime/include
	@touch $@

$(BUILD)/obj/%.tidy: %.cpp .clang-tidy
	@sh tests/support/tidy.sh $< /dev/null -std=c++17 -Wall -Wextra -Iruntime/include $(INCLUDES)
	@mkdir -p $(@D) && touch $@

tidy_marks = $(patsubst %,$(BUILD)/obj/%.tidy,$(basename $(filter $(subst -,/,$(1))/%,\
                 $(call find_sources,-name '*.c' -o -name '*.cpp'))))
$(foreach goal,$(filter tidy-%,$(MAKECMDGOALS)),\
    $(eval .PHONY: $(goal))$(eval $(goal): $(call tidy_marks,$(goal:tidy-%=%))))

# -Og -g1 compiles in half the time of -O1 -g, and reports still have lines.
SANITIZER_FLAGS := -Og -g1 -fsanitize=address,undefined -fno-sanitize-recover=all
sanitize:
	@UBSAN_OPTIONS=print_stacktrace=1 $(MAKE) BUILD=$(BUILD)/sanitize CFLAGS='$(SANITIZER_FLAGS)' \
	    WERROR= INSTRUMENTED=yes test

COVERAGE_FLOOR := 90
coverage:
	@find $(BUILD)/coverage -name '*.gcda' -delete 2>/dev/null || true
	@$(MAKE) BUILD=$(BUILD)/coverage CC=gcc CFLAGS='-O0 -g --coverage' INSTRUMENTED=yes test
	@sh tests/support/coverage.sh $(BUILD)/coverage/obj $(COVERAGE_FLOOR) compiler runtime
