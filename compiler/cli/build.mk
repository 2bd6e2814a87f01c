# patc, and what it needs beside it to run generated code: libpat, its headers, and the driver.
PATC_SOURCES := $(sort $(wildcard compiler/cli/*.c compiler/harness/*.c))
DRIVER_FILES := $(BUILD)/lib/patc/libdriver.a $(BUILD)/lib/patc/patc_driver.h
PUBLIC_HEADERS := $(patsubst runtime/%,$(BUILD)/%,$(RUNTIME_HEADERS))
PRODUCTS += $(PATC)

$(PATC): $(call objects_of,$(PATC_SOURCES)) $(LIBPATC) $(LIBPAT) | $(DRIVER_FILES) $(PUBLIC_HEADERS)
	@mkdir -p $(@D)
	$(LINK) $^ $(LDLIBS) -o $@

# A libpat.a built with these flags links only with them.
$(BUILD)/obj/compiler/harness/toolchain.o: private INCLUDES += \
    -DPATC_RUNTIME_FLAGS='"$(filter -fsanitize% -fno-sanitize% -m32,$(CFLAGS))"' \
    -DPATC_RUNTIME_LINK_FLAGS='"$(filter --coverage -flto%,$(CFLAGS))"'

$(BUILD)/lib/patc/libdriver.a: $(call objects_of,$(sort $(wildcard compiler/harness/driver/*.c)))
	@mkdir -p $(@D)
	rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/lib/patc/patc_driver.h: compiler/harness/driver/patc_driver.h
	@mkdir -p $(@D) && cp $< $@

$(PUBLIC_HEADERS): $(BUILD)/%: runtime/%
	@mkdir -p $(@D) && cp $< $@
