# The rule library: rules/*.pat become generated/, which with the C helpers becomes $(LIBRULES).
# A NAME_harness.c is the host that `patc test` gives to NAME.pat, and is no part of the library.
RULE_FILES := $(sort $(wildcard rules/*.pat))
RULE_HELPERS := $(filter-out %_harness.c,$(sort $(wildcard rules/*.c)))
PAT_FOLDER_rules := generated
RULES_STAMP := $(call pat_stamp,rules)
LIBRULES := $(BUILD)/lib/librules.a
PRODUCTS += $(LIBRULES)

$(call pat_library,rules,$(RULE_FILES),$(wildcard rules/*.c))

$(LIBRULES): $(call pat_archive,rules) $(call objects_of,$(RULE_HELPERS))
	@mkdir -p $(@D)
	cp $< $@ && $(AR) rs $@ $(filter %.o,$^)

TESTS += test-rules-files
test-rules-files: $(PATC)
	$(PATC) test $(RULE_FILES)
