# The built-in skies are compiled into the library, each file as a row of a table.
BUILTIN_FILES := $(sort $(wildcard scenes/art/sky/*))

$(BUILD)/obj/ref/import/model/assets.o: $(BUILD)/embedded/builtin_files.inc
$(BUILD)/embedded/builtin_files.inc: $(BUILTIN_FILES) scenes/art/sky
	@mkdir -p $(@D)
	@for file in $(BUILTIN_FILES); do \
	    echo "{\"$${file##*/}\", $$(wc -c < $$file), (const unsigned char *)"; \
	    od -An -v -to1 $$file | sed 's/ *$$//; s/  */\\/g; s/.*/"&"/'; echo "},"; \
	done > $@.tmp && mv $@.tmp $@
