# Takes OUTPUTS, a list of files that patc wrote, and brings ARCHIVE up to date. See generate.mk.
.DELETE_ON_ERROR:
.SUFFIXES:
.PHONY: up-to-date FORCE

SOURCES := $(filter %.c,$(shell cat $(OUTPUTS) 2>/dev/null))
OBJECTS := $(addprefix $(OBJECT_FOLDER)/,$(notdir $(SOURCES:.c=.o)))
OBSOLETE := $(filter-out $(OBJECTS),$(wildcard $(OBJECT_FOLDER)/*.o))

# The empty recipe keeps make quiet when there is nothing to do.
up-to-date: $(ARCHIVE)
	+@:

$(ARCHIVE): $(OBJECTS) $(if $(OBSOLETE),FORCE)
	rm -f $@ $(OBSOLETE) && $(AR) rcs $@ $(OBJECTS)

$(OBJECT_FOLDER)/%.o: $(dir $(firstword $(SOURCES)))%.c
	@mkdir -p $(@D)
	$(COMPILE) -c $< -o $@

-include $(wildcard $(OBJECTS:.o=.d))
