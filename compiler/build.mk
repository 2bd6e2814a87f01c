# The stages form a library that patc, the language server and the tests all link.
COMPILER_SOURCES := $(filter-out compiler/cli/% compiler/lsp/% compiler/harness/%,\
                                 $(sort $(wildcard compiler/*/*.c)))
COMPILER_OBJECTS := $(call objects_of,$(COMPILER_SOURCES))
COMPILER_FLAGS := -Icompiler -D_XOPEN_SOURCE=700
LIBPATC := $(BUILD)/lib/libpatc.a
PATC := $(BUILD)/bin/patc

$(BUILD)/obj/compiler/%.o: private INCLUDES += $(COMPILER_FLAGS)

-include compiler/syntax/build.mk

$(LIBPATC): $(COMPILER_OBJECTS)
	@mkdir -p $(@D)
	rm -f $@ && $(AR) rcs $@ $^

-include compiler/cli/build.mk compiler/lsp/build.mk
