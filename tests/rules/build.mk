TESTS += test-rules-sql

test-rules-sql: $(PATSQL)
	tests/rules/every_rule_fires.sh $(PATSQL) $(sort $(wildcard tests/rules/*.slt))
