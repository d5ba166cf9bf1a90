$(BUILD)/profile: $(BUILD)/obj/tests/bench/profile.o $(BUILD)/libgoldenhour.a
	$(call say,link $@)$(CC) $(CFLAGS) $(LDFLAGS) -Wl,--wrap=gh_pool_run -o $@ $^ $(LIBS)
