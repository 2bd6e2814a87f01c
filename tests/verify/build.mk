TESTS += test-verify-proofs test-verify-library
UNINSTRUMENTED_TESTS += test-verify-library

test-verify-proofs: $(PATC)
	$(TRANSCRIPT) tests/verify/proofs.md

test-verify-library: $(PATC)
	$(TRANSCRIPT) tests/verify/library.md
