# make npm, and the rules of the WebAssembly build that it packs.

EMCC ?= emcc
EMAR ?= emar
WASM := $(BUILD)/wasm
# Starting emcc takes as long as compiling a small file, so it is asked once for the command that it would run.
WASM_CLANG = $(firstword $(shell EM_COMPILER_WRAPPER=echo $(EMCC) -c base/version.c -o /dev/null))
WASM_FEATURES := -pthread -msimd128 -mnontrapping-fptoint -msign-ext
WASM_TOOLS = CC='$(WASM_CLANG) $(shell $(EMCC) $(WASM_FEATURES) --cflags)' AR=$(EMAR)

.PHONY: npm npm-sources npm-tarball

# GOALS names other targets of that build.
npm: GOALS ?= npm-tarball
npm:
	@$(NEED) cross npm
	@+$(MAKE) --no-print-directory npm-with-tools GOALS='$(GOALS)'

.PHONY: npm-with-tools
npm-with-tools:
	@$(WASM_TOOLS) scripts/cross-libraries.sh $(BUILD)/sources $(WASM)/libraries $(CROSS_LIBRARIES)
	@+$(call cross_make,$(WASM)) $(WASM_TOOLS) ONLY_SIMD= CLANG=$(WASM_CLANG) $(GOALS)

# All that the TypeScript needs to be checked or compiled.
CLANG ?= clang
npm-sources: npm/node_modules/.package-lock.json npm/src/generated.ts

npm/node_modules/.package-lock.json: npm/package-lock.json
	$(call say,npm ci)npm ci --silent --ignore-scripts --prefix npm

npm/src/generated.ts: npm/declarations.py $(wildcard include/goldenhour/*.h)
	$(call say,write $@)python3 $< $(CLANG) >$@ || { rm $@; false; }

ifeq ($(SYSTEM),node)
# The memory cannot grow, since Node.js tells other threads of a new size only after a while. Pages that are never
# touched cost nothing. main has a thread of its own, which leaves Node.js free to start workers and watch an engine.
WASM_SETTINGS := ENVIRONMENT=node MODULARIZE EXPORT_NAME=createProgram FILESYSTEM=0 INITIAL_MEMORY=2147418112 \
    ABORTING_MALLOC=0 DEFAULT_PTHREAD_STACK_SIZE=8MB TOTAL_STACK=8MB PROXY_TO_PTHREAD INVOKE_RUN=0 \
    PTHREAD_POOL_SIZE=Module.spareThreads PTHREAD_POOL_SIZE_STRICT=0 NODEJS_CATCH_EXIT=0 NODEJS_CATCH_REJECTION=0 \
    EXPORTED_RUNTIME_METHODS=callMain,HEAPU8 EXPORTED_FUNCTIONS=@$(BUILD)/exports.txt

$(BUILD)/exports.txt: $(wildcard include/goldenhour/*.h)
	@mkdir -p $(@D)
	@{ $(PUBLIC_FUNCTIONS); printf '%s\n' main malloc calloc free gh_os_processors; } | sed 's/^/_/' >$@

# Debian's emscripten needs a module of Debian's, where another Node.js would not look.
$(BUILD)/%.js: $(BUILD)/libgoldenhour.a $(BUILD)/exports.txt $(wildcard base/os/node/*.js) npm/build.mk
	$(call say,link $@)NODE_PATH=/usr/share/nodejs $(EMCC) -O1 $(WASM_FEATURES) $(WASM_SETTINGS:%=-s%) --js-library base/os/node/library.js \
	    --pre-js base/os/node/workers.js $(LDFLAGS) -o $@ $(filter %.o,$^) $(filter %.a,$^) $(LIBS)

$(BUILD)/goldenhour.js: $(CLI_OBJECTS)

npm-tarball: $(BUILD)/goldenhour.js npm-sources
	@npm/pack.sh $(VERSION) $(BUILD)
endif
