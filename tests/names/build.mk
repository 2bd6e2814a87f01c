TESTS += test-names-compile
test-names-compile: $(PATC)
	@sh tests/names/compile.sh $(PATC) $(BUILD)/tests/names/generated '$(WARNINGS)' \
	    tests/names/hostile.pat $(wildcard tests/foreign/*.pat)
