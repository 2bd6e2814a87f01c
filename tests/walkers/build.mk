$(call pat_library,walkers,$(wildcard tests/walkers/*.pat),$(wildcard tests/walkers/*_test.c))
$(patsubst %.c,$(BUILD)/%,$(wildcard tests/walkers/*_test.c)): $(call pat_archive,walkers)
$(BUILD)/tests/walkers/streams_test: private LDLIBS += -pthread
