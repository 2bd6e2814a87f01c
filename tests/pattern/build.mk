$(call pat_library,pattern,tests/pattern/plans.pat,$(wildcard tests/pattern/*_test.c))
$(BUILD)/tests/pattern/match_test $(BUILD)/tests/pattern/captures_test: $(call pat_archive,pattern)
