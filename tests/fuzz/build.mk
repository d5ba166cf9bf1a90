# make fuzz runs each parser under libFuzzer, ASan and UBSan, one after another. It needs clang and its runtimes.
# What it learns stays in build/fuzz/PARSER/corpus, and an input that fails is left beside that.
FUZZ_SECONDS ?= 600
PARSERS ?= $(notdir $(wildcard tests/fuzz/inputs/*))
FUZZ_FLAGS := -O1 -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined,float-cast-overflow -fno-sanitize-recover=all

.PHONY: fuzz
fuzz:
	@+$(AGAIN) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(FUZZ_FLAGS)' SIMDS= $(BUILD)/fuzz/fuzzer
	tests/fuzz/run.sh $(BUILD)/fuzz $(FUZZ_SECONDS) $(PARSERS)

$(BUILD)/fuzzer: $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard tests/fuzz/*.c)) $(BUILD)/libgoldenhour.a
	$(call say,link $@)$(CC) $(CFLAGS) $(LDFLAGS) -fsanitize=fuzzer -o $@ $^ $(LIBS)

$(BUILD)/tests/test_fuzz_inputs$(EXE): $(BUILD)/obj/tests/fuzz/parsers.o
$(BUILD)/tests/test_fuzz_inputs$(EXE): LIBS := $(BUILD)/libgoldenhour.a $(LIBS)
