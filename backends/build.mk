# goldenhour-gl and goldenhour-vk, and their twins that draw faults. Each API is built only where its libraries are.

has_libraries = $(shell $(PKG_CONFIG) --exists $(1) 2>/dev/null && echo yes)
GLSLANG ?= glslangValidator
BACKENDS ?= $(if $(call has_libraries,egl glesv2),gl) \
            $(if $(and $(call has_libraries,vulkan),$(shell command -v $(GLSLANG))),vk)
backend_packages_gl := egl glesv2
backend_packages_vk := vulkan

SHADER_STAGES := scene.vert scene.frag depth.frag tone.vert tone.frag
backend_objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard $(addprefix backends/,$(1))))

define backend_rules
$(BUILD)/goldenhour-$(1): $(BUILD)/obj/backends/main-$(1).o
$(BUILD)/goldenhour-$(1)-faults: $(BUILD)/obj/backends/faults/main-$(1).o \
    $(filter-out %/main.o,$(call backend_objects,faults/*.c faults/compile/$(1).c))
$(BUILD)/goldenhour-$(1) $(BUILD)/goldenhour-$(1)-faults: $(call backend_objects,common/*.c $(1)/*.c) \
    $(patsubst %,$(BUILD)/obj/cli/%.o,arguments messages shared_options) $(BUILD)/libgoldenhour.a
	$$(call say,link $$@)$$(CC) $$(CFLAGS) $$(LDFLAGS) -o $$@ $$(filter %.o,$$^) $$(filter %.a,$$^) \
	    $$(shell $$(PKG_CONFIG) --libs $(backend_packages_$(1))) $$(LIBS)
$(BUILD)/obj/backends/main-$(1).o: backends/main.c $(BUILD)/flags
	$$(call compile,-DPROGRAM_NAME='"goldenhour-$(1)"')
$(BUILD)/obj/backends/faults/main-$(1).o: backends/faults/main.c $(BUILD)/flags
	$$(call compile,-DPROGRAM_NAME='"goldenhour-$(1)-faults"')
all: $(BUILD)/goldenhour-$(1) $(BUILD)/goldenhour-$(1)-faults $(BUILD)/mutate/measure
endef
$(foreach api,$(BACKENDS),$(eval $(call backend_rules,$(api))))

# ARGS goes to the suite: "make mutations ARGS=--help".
.PHONY: mutations
mutations:
	@$(NEED) build backends
	@+$(AGAIN) all
	backends/mutate/run.py $(ARGS)

.PHONY: hardware-kit
hardware-kit:
	@$(NEED) build backends
	@+$(AGAIN) all
	@backends/kit/pack.sh $(BUILD) $$($(MAKE) -s --no-print-directory print-BACKENDS)

$(BUILD)/mutate/measure: $(call backend_objects,mutate/measure.c common/support.c) $(BUILD)/libgoldenhour.a
	@mkdir -p $(@D)
	$(call say,link $@)$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

# Shaders are compiled into the programs: as text for OpenGL ES, and as SPIR-V for Vulkan.
shader_parts = backends/shaders/common.glsl $(BUILD)/embedded/material.glsl \
               $(addprefix backends/shaders/,$(if $(filter tone.%,$(1)),,draw.glsl) \
                   $(if $(filter scene.frag,$(1)),lighting.glsl) $(if $(filter scene.frag depth.frag,$(1)),maps.glsl) \
                   $(if $(filter scene.frag,$(1)),shadows.glsl weathering.glsl lights.glsl pbr.glsl) $(1))
$(BUILD)/embedded/backends/%.glsl.inc: backends/shaders/% $(wildcard backends/shaders/*.glsl) $(BUILD)/embedded/material.glsl
	@mkdir -p $(@D)
	@cat $(call shader_parts,$*) | od -An -v -tu1 | sed 's/[0-9][0-9]*/&,/g' > $@
$(call backend_objects,gl/programs.c faults/patches.c): $(SHADER_STAGES:%=$(BUILD)/embedded/backends/%.glsl.inc)
$(BUILD)/embedded/backends/%.spv.inc: backends/shaders/% $(wildcard backends/shaders/*.glsl) $(BUILD)/embedded/material.glsl
	@mkdir -p $(@D)
	$(call say,glslang $*){ echo '#version 450'; cat $(call shader_parts,$*); } | \
	    $(GLSLANG) --quiet -V -x --stdin -S $(subst .,,$(suffix $*)) -o $@
$(BUILD)/obj/backends/vk/pipelines.o: $(SHADER_STAGES:%=$(BUILD)/embedded/backends/%.spv.inc)
$(BUILD)/embedded/material.glsl: include/goldenhour/material.h
	@mkdir -p $(@D)
	@{ echo 'struct Material {'; \
	   sed -nE 's/^    float ([a-z_0-9]+)\[([234])\];.*/    vec\2 \1;/p; s/^(    float [a-z_0-9]+;).*/\1/p' $<; echo '};'; } > $@

# This example needs OpenGL ES too.
ifneq ($(filter gl,$(BACKENDS)),)
all: $(BUILD)/examples/gl/judge_draw
$(BUILD)/examples/gl/judge_draw: LIBS += $(shell $(PKG_CONFIG) --libs $(backend_packages_gl))
endif
