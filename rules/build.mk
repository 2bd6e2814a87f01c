# The rule library: rules/*.pat become generated/, which with any C helpers becomes $(LIBRULES).
# A NAME_harness.c is the host that `patc test` gives to NAME.pat, and is no part of the library.
RULE_FILES := $(sort $(wildcard rules/*.pat))
RULE_HELPERS := $(filter-out %_harness.c,$(sort $(wildcard rules/*.c)))
PAT_FOLDER_rules := generated
RULES_STAMP := $(call pat_stamp,rules)
LIBRULES := $(BUILD)/lib/librules.a
PRODUCTS += $(LIBRULES)

$(call pat_library,rules,$(RULE_FILES),$(wildcard rules/*.c),$(WERROR))

# For hosts that call pat_why. It is linked before $(LIBRULES).
$(call pat_library,rules_why,$(RULE_FILES),,--why-only -Wno-all,-iquote generated -O0)
$(call pat_archive,rules_why): $(RULES_STAMP)

$(LIBRULES): $(call pat_archive,rules) $(call objects_of,$(RULE_HELPERS))
	@mkdir -p $(@D)
	cp $< $@ && $(AR) rs $@ $(filter %.o,$^)

TESTS += test-rules-files
test-rules-files: $(PATC)
	CFLAGS= $(PATC) test $(RULE_FILES)
