RUNTIME_SOURCES := $(sort $(wildcard runtime/src/*/*.c))
LIBPAT := $(BUILD)/lib/libpat.a
PRODUCTS += $(LIBPAT)

$(LIBPAT): $(call objects_of,$(RUNTIME_SOURCES))
	@mkdir -p $(@D)
	rm -f $@ && $(AR) rcs $@ $^

TRACE_PAGE := $(BUILD)/runtime/debug/page.h
RUNTIME_INCLUDES := -Iruntime/src -I$(BUILD)/runtime
$(BUILD)/obj/runtime/%.o: private INCLUDES += $(RUNTIME_INCLUDES)
$(BUILD)/obj/runtime/src/debug/html.o: $(TRACE_PAGE)

$(TRACE_PAGE): $(wildcard runtime/src/debug/page/*) runtime/package/embed_page.awk
	@mkdir -p $(@D)
	awk -f runtime/package/embed_page.awk runtime/src/debug/page/page.html > $@

# Most hosts link these, and spend little of their time in them, so they are optimized for size.
SMALL_SOURCES := $(filter-out %/print.c,$(wildcard runtime/src/text/*.c)) \
    $(addprefix runtime/src/rewrite/,firing.c limits.c rewrite.c) \
    $(addprefix runtime/src/core/,arena.c budget.c context.c equal.c shape.c status.c)
$(call objects_of,$(SMALL_SOURCES)): private override CFLAGS := $(patsubst -O2,-Os,$(CFLAGS))
