# The decision tree: how fast it finds a rule, and how it grows with the rules.
RULE_WRITER := $(BUILD)/tests/bench/rule_writer
DISPATCH := $(BUILD)/bench/dispatch

$(RULE_WRITER): $(call objects_of,tests/bench/rule_writer.c)
	@mkdir -p $(@D)
	$(LINK) $^ -o $@

$(DISPATCH)/dispatch.pat: $(RULE_WRITER)
	@mkdir -p $(@D)
	$< dispatch >$@

$(DISPATCH)/in_turn.c: $(RULE_WRITER)
	@mkdir -p $(@D)
	$< baseline >$@

$(DISPATCH)/.: | $(DISPATCH)/dispatch.pat $(DISPATCH)/in_turn.c ;

$(call pat_library,dispatch,$(DISPATCH)/dispatch.pat,tests/bench/dispatch_bench.c $(DISPATCH)/in_turn.c)
$(call objects_of,$(DISPATCH)/in_turn.c): private INCLUDES += -Itests
$(BUILD)/tests/bench/dispatch_bench: $(call objects_of,$(DISPATCH)/in_turn.c) $(call pat_archive,dispatch)

BENCHMARKS += bench-dispatch bench-compile

bench-dispatch: $(BUILD)/tests/bench/dispatch_bench
	@$<

bench-compile: $(PATC) $(RULE_WRITER)
	@tests/bench/compile_bench.sh $(PATC) $(RULE_WRITER) $(BUILD)/bench/compile '$(CC)'
