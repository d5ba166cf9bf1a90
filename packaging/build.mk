# The shared library, and make install, uninstall, dist and deb. docs/install.md describes them.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share

VERSION := $(shell sed -n 's/.*GH_VERSION "\(.*\)"/\1/p' include/goldenhour/version.h)
# Raised only by a release that breaks programs built against an older one.
SONAME := libgoldenhour.so.0
# The shared library needs an ELF linker.
SHARED ?= $(if $(findstring apple,$(MACHINE)),0,1)
SHARED_LIBRARY := $(if $(filter 1,$(SHARED)),$(BUILD)/libgoldenhour.so.$(VERSION))
PUBLIC_HEADERS := $(wildcard include/goldenhour/*.h)

.PHONY: install uninstall dist deb

all: $(SHARED_LIBRARY)

# It gives a version to the functions that GH_API leaves visible.
$(BUILD)/exports.map:
	@mkdir -p $(@D)
	@echo 'GOLDENHOUR_0 { global: gh_*; local: *; };' >$@

$(BUILD)/libgoldenhour.so.$(VERSION): $(BUILD)/exports.map
	$(call say,link $@)$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SONAME) -Wl,--version-script,$< \
	    -o $@ $(filter %.o,$^) $(LIBS)

# Paths reach the script through the environment, so that they may hold any character.
$(foreach name,PREFIX BINDIR LIBDIR INCLUDEDIR DATADIR,$(eval install uninstall: export $(name) := $$($(name))))
INSTALLER = BUILD='$(BUILD)' VERSION=$(VERSION) SONAME=$(if $(SHARED_LIBRARY),$(SONAME)) PACKAGES='$(PACKAGES)' \
            PROGRAMS='goldenhour $(addprefix goldenhour-,$(BACKENDS))' packaging/install.sh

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
