# $(BUILD)/tests/bench/NAME_bench is built from tests/bench/NAME_bench.c, measure.c, and any objects
# and archives that it is given as prerequisites. Each .mk file here adds targets to BENCHMARKS.
PEERS ?= ../shared/peers
MEASURE := $(call objects_of,tests/bench/measure.c)

$(BUILD)/tests/bench/%_bench: $(BUILD)/obj/tests/bench/%_bench.o $(MEASURE) $(LIBPAT)
	@mkdir -p $(@D)
	$(LINK) $(filter %.o,$^) $(filter-out $(LIBPAT),$(filter %.a,$^)) $(LIBPAT) $(LDLIBS) -o $@

# A benchmark that depends on trino-figures reads $(TRINO_FIGURES) with peer_figure(). Trino is
# measured afresh once in each run of make, since only figures of one run can be compared.
TRINO_FIGURES := $(BUILD)/bench/trino.tsv

.PHONY: trino-figures
trino-figures:
	@mkdir -p $(dir $(TRINO_FIGURES))
	@'$(PEERS)/run' bench >$(TRINO_FIGURES) 2>$(TRINO_FIGURES).log || { : >$(TRINO_FIGURES); \
	    echo 'Trino was not measured: it needs the folder PEERS ($(PEERS)) and TRINO_HOME.' \
	         'See $(TRINO_FIGURES).log.'; }

include $(filter-out tests/bench/build.mk,$(wildcard tests/bench/*.mk))
