TESTS += test-match
test-match: $(PATC)
	$(TRANSCRIPT) tests/match/decisions.md
