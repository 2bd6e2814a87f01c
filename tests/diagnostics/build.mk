TESTS += test-diagnostics

test-diagnostics: $(PATC)
	sh tests/diagnostics/run.sh $(PATC)

# After a deliberate change of wording. Read the difference before committing it.
.PHONY: accept-diagnostics
accept-diagnostics: $(PATC)
	sh tests/diagnostics/run.sh $(PATC) --accept
