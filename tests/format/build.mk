TESTS += test-format-command
test-format-command: $(PATC)
	@sh tests/format/command.sh $(PATC)
