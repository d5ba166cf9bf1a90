$(BUILD)/profile: $(BUILD)/obj/tests/bench/profile.o $(BUILD)/libgoldenhour.a
	$(call say,link $@)$(CC) $(CFLAGS) $(LDFLAGS) -Wl,--wrap=gh_pool_run -o $@ $^ $(LIBS)

# ARGS names parts: "make bench ARGS='frames stages'".
.PHONY: bench
bench:
	@$(NEED) build backends bench
	@+$(AGAIN) all $(BUILD)/profile
	python3 tests/bench/run.py $(BUILD)/goldenhour $(ARGS)
