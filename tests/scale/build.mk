# make bench-scale measures how time and memory grow with the size of a scene.
.PHONY: bench-scale
bench-scale:
	@+$(AGAIN) $(BUILD)/goldenhour
	python3 tests/scale/run.py $(BUILD)/goldenhour
