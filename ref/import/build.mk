# The optional decoders. Each is built where its library links; OPTIONAL= leaves them all out.
links = $(shell echo 'int main(void) { return 0; }' | $(CC) $(CPPFLAGS) $(LDFLAGS) -o /dev/null $(1) 2>/dev/null && echo yes)
optional_libs_webp := -lwebp
optional_libs_meshopt := -lmeshoptimizer
optional_libs_draco := -ldraco -lstdc++
ifeq ($(origin OPTIONAL),undefined)
OPTIONAL := $(if $(call links,-include webp/decode.h -x c - $(optional_libs_webp)),webp) \
            $(if $(call links,-include meshoptimizer.h -x c - $(optional_libs_meshopt)),meshopt) \
            $(if $(call links,-include draco/draco_features.h -x c++ - $(optional_libs_draco)),draco)
endif
LIBS += $(foreach name,$(OPTIONAL),$(optional_libs_$(name)))
has_optional = $(if $(filter $(1),$(OPTIONAL)),1,0)

# A header, and not a flag, so that installing one of them rebuilds only the files that ask.
EMBEDDED += $(BUILD)/embedded/optional.h
$(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard tests/test_*.c)): | $(BUILD)/embedded/optional.h
$(BUILD)/embedded/optional.h: FORCE
	@mkdir -p $(@D)
	@printf '#define GH_HAS_%s %s\n' WEBP $(call has_optional,webp) MESHOPT $(call has_optional,meshopt) \
	    DRACO $(call has_optional,draco) >$@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

# Draco has no C interface.
OBJECTS += $(if $(filter draco,$(OPTIONAL)),$(BUILD)/obj/ref/import/model/draco.o)
$(BUILD)/obj/ref/import/model/draco.o: ref/import/model/draco.cpp $(BUILD)/flags
	@mkdir -p $(@D)
	$(call say,c++ $<)$(filter-out -std=c11 %-prototypes,$(COMPILE)) -std=c++17 -MMD -MP -c -o $@ $<
