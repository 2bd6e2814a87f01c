SQLLINT := $(BUILD)/bin/sqllint
SQLLINT_SOURCES := $(sort $(wildcard examples/sqllint/*.c))
PRODUCTS += $(SQLLINT)

$(call pat_library,sqllint,examples/sqllint/checks.pat,examples/sqllint/lint.c)

$(SQLLINT): $(call objects_of,$(SQLLINT_SOURCES)) $(call pat_archive,sqllint) $(LIBPAT)
	@mkdir -p $(@D)
	$(LINK) $^ -lpg_query -lprotobuf-c $(LDLIBS) -o $@
