RE2C ?= re2c
LEMON ?= lemon
SYNTAX_OUTPUT := $(BUILD)/gen/syntax
TOKEN_HEADER := $(SYNTAX_OUTPUT)/parser.h
COMPILER_FLAGS += -I$(BUILD)/gen
COMPILER_OBJECTS += $(BUILD)/obj/gen/lexer.o $(BUILD)/obj/gen/parser.o

$(SYNTAX_OUTPUT)/lexer.c: compiler/syntax/lexer.re
	@mkdir -p $(@D)
	$(RE2C) -W -Werror --no-generation-date -o $@ $<

# lemon fails on a conflict. It would leave an unchanged header with its old time, hence the rm.
$(SYNTAX_OUTPUT)/parser.c: compiler/syntax/parser.y
	@mkdir -p $(@D)
	@rm -f $(TOKEN_HEADER)
	$(LEMON) -d$(@D) $<

$(TOKEN_HEADER): $(SYNTAX_OUTPUT)/parser.c
	@touch $@

# lemon's template leaves parameters unused and narrows integers without casts.
$(BUILD)/obj/gen/parser.o: private TEMPLATE_FLAGS := \
    -Wno-unused-parameter -Wno-unused-variable -Wno-conversion -Wno-sign-conversion \
    -Wno-missing-prototypes -Wno-type-limits

$(BUILD)/obj/gen/%.o: $(SYNTAX_OUTPUT)/%.c $(TOKEN_HEADER)
	@mkdir -p $(@D)
	$(COMPILE) $(COMPILER_FLAGS) $(TEMPLATE_FLAGS) -c $< -o $@

$(call objects_of,$(wildcard compiler/syntax/*.c compiler/format/*.c compiler/lsp/*.c)): \
    $(TOKEN_HEADER)
