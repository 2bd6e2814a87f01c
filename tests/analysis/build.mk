# For a longer run: make test-analysis-alarms ALARM_SEEDS="$(seq 100)"
ALARM_SEEDS ?= 1 2
RANDOM_RULES := $(BUILD)/tests/analysis/random_rules

$(RANDOM_RULES): $(call objects_of,tests/analysis/random_rules.c)
	@mkdir -p $(@D)
	$(LINK) $^ -o $@

TESTS += test-analysis-alarms
test-analysis-alarms: $(PATC) $(RANDOM_RULES)
	sh tests/analysis/alarms.sh $^ $(BUILD)/tests/analysis/seeds $(strip $(ALARM_SEEDS))
