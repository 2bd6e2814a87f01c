# pat_explore on a small tree, then `patsql verify` on the rule library and on faulty copies of it.
$(call pat_library,explored,tests/explore/explored.pat,tests/explore/search_test.c,--why -Wno-all)
$(BUILD)/tests/explore/search_test: $(call pat_archive,explored)

$(call pat_library,explored_unions,tests/foreign/unions.pat,tests/explore/foreign_test.c,--why)
$(BUILD)/tests/explore/foreign_test: $(call pat_archive,explored_unions)
$(call objects_of,tests/explore/foreign_test.c): private INCLUDES += -iquote tests/foreign

TESTS += test-explore-library test-explore-planted test-explore-command
CONFORMANCE += verify-rules

test-explore-library: $(PATSQL)
	$(PATSQL) verify --firings 30

test-explore-command: $(PATSQL)
	$(TRANSCRIPT) tests/explore/command.md

# Here a rule that is not reached is a failure too.
verify-rules: $(PATSQL)
	$(PATSQL) verify | awk '{ print } END { exit !/ 0 failed, 0 skipped$$/ }'

PLANTED := $(BUILD)/tests/explore/faults/planted.pat

$(PLANTED): tests/explore/plant.awk tests/explore/faults.txt $(RULE_FILES)
	@mkdir -p $(@D)
	awk -f $^ > $@

# Only its own module is compiled: the rest is linked from the library.
$(PLANTED:.pat=.c): $(PLANTED) $(PATC)
	$(PATC) build $< -I rules -o $(@D) --why -Wno-all
	touch $@

$(call patsql_users,tests/explore/planted.c)
$(call pat_users,rules_why,tests/explore/planted.c)
$(call objects_of,tests/explore/planted.c): private INCLUDES += -iquote $(dir $(PLANTED))
$(call objects_of,tests/explore/planted.c): $(PLANTED:.pat=.c)

$(BUILD)/tests/explore/planted: $(call objects_of,tests/explore/planted.c) \
                                $(call pat_archive,rules_why) $(PATSQL_LIBS)
	$(LINK) -O0 -Iruntime/include -iquote generated -iquote $(call pat_folder,rules_why) \
	    $(dir $(PLANTED))*.c $^ $(PATSQL_LDLIBS) $(LDLIBS) -o $@

test-explore-planted: $(BUILD)/tests/explore/planted
	$< $(dir $(PLANTED))findings.pat
	$(PATC) check -I rules -Wno-all $(dir $(PLANTED))findings.pat
