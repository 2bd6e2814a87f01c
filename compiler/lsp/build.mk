PAT_LSP := $(BUILD)/bin/pat-lsp
LSP_OBJECTS := $(call objects_of,$(filter-out %/main.c,$(sort $(wildcard compiler/lsp/*.c))))
PRODUCTS += $(PAT_LSP)

$(PAT_LSP): $(call objects_of,compiler/lsp/main.c) $(LSP_OBJECTS) $(LIBPATC) $(LIBPAT)
	@mkdir -p $(@D)
	$(LINK) $^ -ljansson -lm $(LDLIBS) -o $@
