# What .ci/builds.sh compares builds with.
$(BUILD)/draw-samples: $(BUILD)/obj/tests/same_bits/draw_samples.o $(BUILD)/libgoldenhour.a
	$(call say,link $@)$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

run-tests: $(if $(filter posix,$(SYSTEM)),$(BUILD)/draw-samples)
