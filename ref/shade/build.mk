# The shading stages are built a second time, over intervals.
BOUNDED_STAGES := $(patsubst %,ref/shade/kernel/%.c,begin cubes interpolate light material_maps normals weathering shade resolve) \
                  $(wildcard ref/shade/kernel/models/*.c)
OBJECTS += $(foreach simd,$(SIMDS),$(BOUNDED_STAGES:%.c=$(BUILD)/obj/%.bounds.$(simd).o))

define bounds_rule
$(BUILD)/obj/%.bounds.$(1).o: %.c $(BUILD)/flags
	$$(call compile,-DGH_BOUNDS $$(simd_$(1)))
endef
$(foreach simd,$(SIMDS),$(eval $(call bounds_rule,$(simd))))
