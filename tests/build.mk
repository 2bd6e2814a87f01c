# Each tests/AREA/NAME_test.c is one Check program, run by `make test-AREA-NAME`.
# An area adds other tests, benchmarks and outside data in its own build.mk.
CHECK_LIBS = $(shell pkg-config --libs check)

$(BUILD)/obj/tests/%.o: private INCLUDES += -Itests $(COMPILER_FLAGS)

$(BUILD)/tests/%_test: $(BUILD)/obj/tests/%_test.o $(BUILD)/obj/tests/support/main.o
	@mkdir -p $(@D)
	$(LINK) $(filter %.o,$^) $(filter $(LIBPATC),$^) $(LIBPAT) $(CHECK_LIBS) $(LDLIBS) -o $@

define check_program
TESTS += test-$(subst /,-,$(1))
$(BUILD)/tests/$(1)_test: $(LIBPAT) $(if $(filter runtime/% domain/%,$(1)),,$(LIBPATC))
test-$(subst /,-,$(1)): $(BUILD)/tests/$(1)_test
	$$<
endef
$(foreach name,$(patsubst tests/%_test.c,%,$(wildcard tests/*/*_test.c)),\
    $(eval $(call check_program,$(name))))

include $(wildcard tests/*/build.mk)

.SECONDARY:
.PHONY: test bench conformance $(TESTS) $(BENCHMARKS) $(CONFORMANCE)
test: $(TESTS)
bench: $(BENCHMARKS)
conformance: $(CONFORMANCE)
