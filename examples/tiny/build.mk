TINY := $(BUILD)/bin/tiny
TINY_TERM := add(multiply(variable("x"), number(3)), multiply(number(-2), variable("x")))
PRODUCTS += $(TINY)

$(call pat_library,tiny,examples/tiny/arithmetic.pat,examples/tiny/main.c)

$(TINY): $(call objects_of,examples/tiny/main.c) $(call pat_archive,tiny) $(LIBPAT)
	@mkdir -p $(@D)
	$(LINK) $^ $(LDLIBS) -o $@

.PHONY: demo-tiny
demo-tiny: $(TINY)
	@echo '== A tiny engine: examples/tiny/arithmetic.pat simplifies 3x - 2x =='
	@echo 'before: $(TINY_TERM)'
	@printf 'after:  ' && $(TINY) '$(TINY_TERM)' && echo
