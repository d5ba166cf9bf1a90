# The shared library, and make install, uninstall, dist and deb. docs/install.md describes them.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share

VERSION := $(shell sed -n 's/.*GH_VERSION "\(.*\)"/\1/p' include/goldenhour/version.h)
# Raised only by a release that breaks programs built against an older one.
ABI := 0
SHARED ?= $(if $(filter node,$(SYSTEM)),0,1)
ifneq ($(SHARED),1)
else ifeq ($(SYSTEM),windows)
SHARED_LIBRARY := $(BUILD)/goldenhour.dll
else ifneq ($(findstring apple,$(MACHINE)),)
SONAME := libgoldenhour.$(ABI).dylib
SHARED_LIBRARY := $(BUILD)/libgoldenhour.$(VERSION).dylib
else
SONAME := libgoldenhour.so.$(ABI)
SHARED_LIBRARY := $(BUILD)/libgoldenhour.so.$(VERSION)
endif
PUBLIC_HEADERS := $(wildcard include/goldenhour/*.h)
PUBLIC_FUNCTIONS := sed -n 's/^GH_API [^(]*[ *]\(gh_[a-z0-9_]*\)(.*/\1/p' $(PUBLIC_HEADERS)

# What scripts/cross-libraries.sh builds for Windows and WebAssembly.
CROSS_LIBRARIES := zlib libpng stb libdeflate jansson libutf8proc cglm libxxhash libwebp meshoptimizer
# $(call cross_make,FOLDER) builds there, and sees only the libraries in it.
cross_make = PKG_CONFIG_PATH= PKG_CONFIG_LIBDIR=$(1)/libraries/lib/pkgconfig $(AGAIN) BUILD=$(1) BACKENDS= \
             OPTIONAL='webp meshopt'

.PHONY: install uninstall dist deb

all: $(SHARED_LIBRARY)

# It gives a version to the functions that GH_API leaves visible.
$(BUILD)/exports.map:
	@mkdir -p $(@D)
	@echo 'GOLDENHOUR_0 { global: gh_*; local: *; };' >$@

$(BUILD)/libgoldenhour.so.$(VERSION): $(BUILD)/exports.map
	$(call say,link $@)$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SONAME) -Wl,--version-script,$< \
	    -o $@ $(filter %.o,$^) $(LIBS)

$(BUILD)/libgoldenhour.$(VERSION).dylib:
	$(call say,link $@)$(CC) $(CFLAGS) $(LDFLAGS) -dynamiclib -Wl,-install_name,@rpath/$(SONAME) \
	    -Wl,-current_version,$(VERSION) -o $@ $^ $(LIBS)

# Paths reach the script through the environment, so that they may hold any character.
$(foreach name,PREFIX BINDIR LIBDIR INCLUDEDIR DATADIR,$(eval install uninstall: export $(name) := $$($(name))))
INSTALLER = BUILD='$(BUILD)' VERSION=$(VERSION) EXE=$(EXE) SHARED=$(notdir $(SHARED_LIBRARY)) SONAME=$(SONAME) \
            LIBS='$(LIBS)' PROGRAMS='goldenhour $(addprefix goldenhour-,$(BACKENDS))' packaging/install.sh

install:
	@+$(AGAIN) all
	@$(INSTALLER) install

uninstall:
	@$(INSTALLER) uninstall

dist:
	@packaging/dist.sh $(VERSION) $(BUILD)

deb:
	@$(NEED) build deb
	@rm -rf $(BUILD)/deb
	@+$(AGAIN) install DESTDIR=$(BUILD)/deb/debian/goldenhour PREFIX=/usr \
	    LIBDIR=/usr/lib/$$(dpkg-architecture -qDEB_HOST_MULTIARCH)
	@packaging/deb.sh $(VERSION) $(BUILD)

include packaging/windows.mk
