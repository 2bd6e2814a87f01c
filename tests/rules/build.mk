# The rule library on SQL. The tests beside the rules are run by rules/build.mk.
$(call patsql_users,tests/rules/split_test.c)
$(BUILD)/tests/rules/split_test: $(PATSQL_LIBS)
$(BUILD)/tests/rules/split_test: private LDLIBS += $(PATSQL_LDLIBS)

TESTS += test-rules-sql test-rules-warnings

test-rules-sql: $(PATSQL)
	tests/rules/every_rule_fires.sh $(PATSQL) $(sort $(wildcard tests/rules/*.slt))

test-rules-warnings: $(PATC)
	$(PATC) check -Werror -Wuntested_rule $(RULE_FILES)
	@echo '1 passed, 0 failed'
