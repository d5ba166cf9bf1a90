# make          builds build/goldenhour, and never installs anything
# make demo     draws the shipped scenes and checks them against their goldens
# make test     runs the tests
# make bench    measures against llvmpipe and odiff
# make mutations  puts bugs into the GPU back ends, and scores the oracle on them
# make hardware-kit  packs a folder that judges whatever GPU it is run on
# make fuzz     fuzzes the parsers; and make bench-scale measures how costs grow with a scene
# make art      writes the shipped scenes again from their generator
# make windows  cross-builds the program, the DLL and a zip; and make npm packs the WebAssembly build
# make install  honours PREFIX and DESTDIR; packaging/build.mk also has uninstall, dist and deb
#
# demo, test, bench, deb, windows and npm first install any missing Debian packages; INSTALL_DEPS=0 turns that off.

BUILD ?= build
CFLAGS ?= -O3$(if $(filter posix,$(SYSTEM)), -g)
PKG_CONFIG ?= pkg-config
INSTALL_DEPS ?= 1
export CC PKG_CONFIG

# The side of base/os/ that this compiler builds for.
MACHINE := $(shell $(CC) -dumpmachine 2>/dev/null)
SYSTEM := $(if $(filter %-mingw32 %-windows-gnu,$(MACHINE)),windows,$(if $(filter wasm%,$(MACHINE)),node,posix))
EXE := $(if $(filter windows,$(SYSTEM)),.exe)
THREADS := $(if $(filter windows,$(SYSTEM)),,-pthread)

PACKAGES := libpng stb libdeflate jansson libutf8proc
HEADER_PACKAGES := cglm libxxhash
TEST_PACKAGES := cmocka$(if $(filter posix,$(SYSTEM)), sleef)

# These come after CFLAGS, since the pixels depend on them. gcc 12's SLP vectoriser fuses multiplies and adds even
# with contraction off.
EXACT := -std=c11 -fno-fast-math -ffp-contract=off -fno-math-errno -fno-tree-slp-vectorize
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 \
            -Wundef -Wvla -Wwrite-strings -Wcast-qual -Wno-format-nonliteral -Wno-psabi $(if $(WERROR),-Werror)
SYSTEM_HEADERS := $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags-only-I $(PACKAGES) $(HEADER_PACKAGES) 2>/dev/null))
INCLUDES := -I. -Iinclude -I$(BUILD)/embedded $(SYSTEM_HEADERS)
# gcc for Windows checks formats against a printf of Microsoft's, which we do not call, and warns in its own isfinite.
WARNINGS += $(if $(filter windows,$(SYSTEM)),-Wno-format -Wno-float-conversion)
# One set of objects serves the static and the shared library.
SHARABLE := $(if $(filter posix,$(SYSTEM)),-fPIC -fvisibility=hidden -fno-semantic-interposition)
COMPILE = $(CC) $(INCLUDES) $(CPPFLAGS) $(CFLAGS) $(EXACT) $(WARNINGS) $(THREADS) $(SHARABLE)
LIBS := $(shell $(PKG_CONFIG) --libs $(PACKAGES) 2>/dev/null) $(THREADS) -lm

# Every file in a kernel/ folder is built once for each of these. base/cpu.h has the same lists.
SIMDS := scalar $(if $(filter x86_64% amd64%,$(MACHINE)),sse2 avx2 avx512) \
                $(if $(filter aarch64% arm64%,$(MACHINE)),neon) $(if $(filter wasm%,$(MACHINE)),wasm128)
# ONLY_SIMD=avx2 builds just that and the scalar kernels, in about half the time.
ifdef ONLY_SIMD
SIMDS := scalar $(ONLY_SIMD)
override CPPFLAGS += -DGH_ONLY_SIMD=$(ONLY_SIMD)
endif
# -mprfchw asks for cache lines to write to. Processors with AVX2 either have that instruction or ignore it.
simd_sse2 := -DGH_SIMD_SSE2
simd_avx2 := -DGH_SIMD_AVX2 -mavx2 -mno-fma -mprfchw
simd_avx512 := -DGH_SIMD_AVX512 $(if $(findstring GH_EMULATE_AVX512,$(CPPFLAGS)),,-mavx512f -mavx512dq -mprfchw)
simd_neon := -DGH_SIMD_NEON
simd_wasm128 := -DGH_SIMD_WASM128

OS_SOURCES := $(wildcard base/os/*.c base/os/$(SYSTEM)/*.c) \
              $(if $(filter node,$(SYSTEM)),$(patsubst %,base/os/posix/%.c,clock errors memory threads))
SOURCES := $(sort $(shell find base image raster ref golden -name '*.c' ! -path 'base/os/*') $(OS_SOURCES))
KERNELS := $(foreach source,$(SOURCES),$(if $(findstring /kernel/,$(source)),$(source)))
OBJECTS := $(patsubst %.c,$(BUILD)/obj/%.o,$(filter-out $(KERNELS),$(SOURCES))) \
           $(foreach simd,$(SIMDS),$(KERNELS:%.c=$(BUILD)/obj/%.$(simd).o))
# Debian has stb as a library. Elsewhere it is headers, which hold the code too.
OBJECTS += $(if $(filter -lstb,$(LIBS)),,$(BUILD)/obj/stb.o)
CLI_OBJECTS := $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard cli/*.c))
TEST_SUPPORT := $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard tests/support/*.c))
TESTS := $(patsubst %.c,$(BUILD)/%$(EXE),$(wildcard tests/test_*.c))
EMBEDDED := $(patsubst %,$(BUILD)/embedded/%.inc,$(wildcard golden/*/page/* cli/project/*.* cli/project/*/*))
EXAMPLES := $(patsubst %.c,$(BUILD)/%$(EXE),$(wildcard examples/*.c))
# All that the world model needs: no rasteriser, no file format, no other library.
WORLD_OBJECTS := $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard ref/world/*.c) $(patsubst %,base/%.c,arena error maths names number sort version) \
                     $(filter %/errors.c %/memory.c,$(OS_SOURCES)))
SCENES := $(filter-out scenes/art/%,$(wildcard scenes/*.json scenes/*/*.json))

# The README's commands build in parallel without being asked to.
JOBS = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell getconf _NPROCESSORS_ONLN))
AGAIN = $(MAKE) --no-print-directory $(JOBS)
NEED = scripts/packages.sh $(if $(filter 0 no off false,$(INSTALL_DEPS)),check,install)

# VERBOSE=1 shows the commands themselves.
say = $(if $(VERBOSE),,@echo "$(1)" && )

define compile
@mkdir -p $(@D)
$(call say,cc $(@:$(BUILD)/obj/%=%))$(COMPILE) $(1) -MMD -MP -c -o $@ $<
endef

.PHONY: all demo test run-tests art clean print-% FORCE
.SECONDARY:

all: $(BUILD)/goldenhour$(EXE) $(BUILD)/libgoldenhour-world.a $(EXAMPLES)

# Parts with rules of their own. They may add to OBJECTS, EMBEDDED and TESTS.
include $(wildcard */build.mk */*/build.mk)

demo:
	@$(NEED) build
	@+$(AGAIN) $(BUILD)/goldenhour
	$(BUILD)/goldenhour render $(SCENES) --size 1280x720 -o $(BUILD)/demo
	$(BUILD)/goldenhour check $(SCENES)
	@echo "The pictures are in $(BUILD)/demo."

test:
	@$(NEED) build test
	@+$(AGAIN) --keep-going run-tests

# The programs run side by side, and each one's output is shown when it ends. A build for another system runs them
# through LAUNCHER, and names a COMMAND that this system can start.
COMMAND ?= $(BUILD)/goldenhour
run-tests: $(TESTS:%$(EXE)=%.log)
$(BUILD)/tests/%.log: $(BUILD)/tests/%$(EXE) all
	@GOLDENHOUR=$(abspath $(COMMAND)) $(LAUNCHER) $< >$@ 2>&1; status=$$?; cat $@; exit $$status

art:
	python3 scenes/generator/generate.py scenes

clean:
	rm -rf $(BUILD)

# Lets scripts ask for a variable.
print-%:
	@echo $($*)

$(BUILD)/goldenhour$(EXE): $(CLI_OBJECTS) $(BUILD)/libgoldenhour.a
	$(call say,link $@)$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

$(BUILD)/examples/%$(EXE): $(BUILD)/obj/examples/%.o $(BUILD)/libgoldenhour.a
	@mkdir -p $(@D)
	$(call say,link $@)$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

$(BUILD)/libgoldenhour.a $(SHARED_LIBRARY): $(OBJECTS)
$(BUILD)/libgoldenhour-world.a: $(WORLD_OBJECTS)
$(BUILD)/libgoldenhour.a $(BUILD)/libgoldenhour-world.a:
	@rm -f $@ && $(AR) qcs $@ $^

$(BUILD)/tests/%$(EXE): $(BUILD)/obj/tests/%.o $(TEST_SUPPORT) $(BUILD)/libgoldenhour.a
	@mkdir -p $(@D)
	$(call say,link $@)$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(shell $(PKG_CONFIG) --libs $(TEST_PACKAGES)) $(LIBS) -pthread

$(BUILD)/obj/%.o: %.c $(BUILD)/flags
	$(call compile)

$(BUILD)/obj/stb.o: $(BUILD)/flags
	@mkdir -p $(@D)
	$(call say,cc stb.o)printf '#include <stb_image%s.h>\n' '' _write | \
	    $(COMPILE) -w -fwrapv -DSTB_IMAGE_IMPLEMENTATION -DSTB_IMAGE_WRITE_IMPLEMENTATION -xc -c -o $@ -

# Only the tests may call POSIX as they please.
$(BUILD)/obj/tests/%.o: private INCLUDES += -D_XOPEN_SOURCE=700

# Files such as the report's page are compiled in, each as a list of bytes.
$(OBJECTS) $(CLI_OBJECTS): | $(EMBEDDED)
$(BUILD)/embedded/%.inc: %
	@mkdir -p $(@D)
	@{ od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g'; echo 0; } > $@

define kernel_rule
$(BUILD)/obj/%.$(1).o: %.c $(BUILD)/flags
	$$(call compile,$$(simd_$(1)))
endef
$(foreach simd,$(SIMDS),$(eval $(call kernel_rule,$(simd))))

# Reading <immintrin.h> takes much of a kernel's time. PRECOMPILE=1 reads it once; it is off as it defeats ccache.
define precompile_rule
$(BUILD)/intrinsics-$(1).h.gch: $(BUILD)/flags
	@echo '#include <immintrin.h>' >$$(basename $$@)
	@$$(COMPILE) $$(simd_$(1)) -x c-header -o $$@ $$(basename $$@)
$(filter %.$(1).o,$(OBJECTS)): | $(BUILD)/intrinsics-$(1).h.gch
$(filter %.$(1).o,$(OBJECTS)): private INCLUDES += -include $(BUILD)/intrinsics-$(1).h
endef
$(foreach simd,$(if $(PRECOMPILE),$(filter avx%,$(SIMDS))),$(eval $(call precompile_rule,$(simd))))

# Names what is missing before any compiler error can, and rebuilds everything when the flags change.
$(BUILD)/flags: FORCE
	@scripts/packages.sh check build
	@mkdir -p $(@D)
	@echo '$(COMPILE)' | cmp -s - $@ || echo '$(COMPILE)' > $@

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
