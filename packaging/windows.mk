# make windows, and the rules of any build for Windows, which may also be a native one under MSYS2.

MINGW ?= x86_64-w64-mingw32
WINDOWS := $(BUILD)/windows
WINDOWS_TOOLS := CC=$(MINGW)-gcc AR=$(MINGW)-ar
WINDOWS_NAME := goldenhour-$(VERSION)-windows-$(firstword $(subst -, ,$(MINGW)))

.PHONY: windows windows-zip

# GOALS names other targets of that build, such as run-tests.
windows: GOALS ?= windows-zip
windows:
	@$(NEED) cross windows
	@$(WINDOWS_TOOLS) scripts/cross-libraries.sh $(BUILD)/sources $(WINDOWS)/libraries $(CROSS_LIBRARIES) \
	    $(if $(findstring test,$(GOALS)),cmocka)
	@+$(call cross_make,$(WINDOWS)) $(WINDOWS_TOOLS) LDFLAGS='-static -s $(LDFLAGS)' $(GOALS)

ifeq ($(SYSTEM),windows)
# gcc keeps AVX registers on a stack that Windows aligns to only 16 bytes.
ifeq ($(findstring clang,$(shell $(CC) --version)),)
simd_avx2 += -Wa,-muse-unaligned-vector-move
simd_avx512 += -Wa,-muse-unaligned-vector-move
endif

$(BUILD)/goldenhour.def: $(PUBLIC_HEADERS)
	@mkdir -p $(@D)
	@{ echo EXPORTS; $(PUBLIC_FUNCTIONS); } >$@

$(BUILD)/goldenhour.dll: $(BUILD)/goldenhour.def
	$(call say,link $@)$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,--out-implib,$(BUILD)/libgoldenhour.dll.a -o $@ $^ $(LIBS)

# It has no static library, which would be of no use without the libraries that are linked into these two.
windows-zip: STAGE = $(BUILD)/zip/$(WINDOWS_NAME)
windows-zip: $(BUILD)/goldenhour.exe $(BUILD)/goldenhour.dll
	@rm -rf $(BUILD)/zip $(BUILD)/../$(WINDOWS_NAME).zip
	@DESTDIR=$(STAGE) PREFIX=/ BINDIR=/bin LIBDIR=/lib INCLUDEDIR=/include DATADIR=/share ARCHIVES= $(INSTALLER) install >/dev/null
	@cp $(BUILD)/libgoldenhour.dll.a $(STAGE)/lib/goldenhour.lib
	@cp -r $(BUILD)/libraries/licences $(STAGE)/share/doc/goldenhour
	@cp /usr/share/doc/mingw-w64-common/copyright $(STAGE)/share/doc/goldenhour/licences/mingw-w64
	@cd $(BUILD)/zip && zip -qrX ../../$(WINDOWS_NAME).zip $(WINDOWS_NAME)
	@echo $(patsubst %/,%,$(dir $(BUILD)))/$(WINDOWS_NAME).zip
endif
