# make test-windows runs the tests of the Windows build under Wine. .ci/ports runs the rest of this folder.
.PHONY: test-windows
test-windows:
	@$(NEED) cross windows wine
	@mkdir -p $(BUILD)/windows
	@+tests/portable/wine/session $(BUILD)/windows $(MAKE) --no-print-directory --keep-going windows GOALS='windows-zip run-tests' \
	    LAUNCHER=tests/portable/wine/run COMMAND=tests/portable/wine/goldenhour

$(BUILD)/stand-in-engine$(EXE): $(BUILD)/obj/tests/portable/engine.o $(BUILD)/libgoldenhour.a
	$(call say,link $@)$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS) -pthread
run-tests: $(BUILD)/stand-in-engine$(EXE)
