#!/bin/sh
# deb.sh VERSION DIR: packs what "make deb" has installed under DIR/deb.
set -eu
version=$1
architecture=$(dpkg --print-architecture)
package=goldenhour_${version}_$architecture.deb
root=debian/goldenhour
umask 022
cd "$2/deb"

strip --remove-section=.comment --strip-unneeded $root/usr/bin/* $root/usr/lib/*/libgoldenhour.so."$version"
strip --strip-debug --enable-deterministic-archives $root/usr/lib/*/*.a
gzip -9n $root/usr/share/man/man1/goldenhour.1
mv $root/usr/share/zsh/site-functions $root/usr/share/zsh/vendor-completions

# Debian's name for the MIT licence is Expat. Its format indents the text, and marks an empty line with a dot.
doc=$root/usr/share/doc/goldenhour
cat >$doc/copyright <<END
Format: https://www.debian.org/doc/packaging-manuals/copyright-format/1.0/
Upstream-Name: goldenhour
Comment: The programs and libraries hold inline code from the headers of cglm
 (Expat) and xxHash (BSD-2-clause). The packages libcglm-dev and libxxhash-dev
 have their notices.

Files: *
Copyright: $(sed -n 's/^Copyright (c) //p' $doc/LICENSE)
License: Expat
$(sed -n '/^Permission/,$ { s/^$/./; s/^/ /; p; }' $doc/LICENSE)
END

mkdir $root/DEBIAN
echo 'activate-noawait ldconfig' >$root/DEBIAN/triggers
echo "libgoldenhour 0 goldenhour (>= $version)" >$root/DEBIAN/shlibs
(cd $root && find usr -type f -exec md5sum {} + | sort -k 2) >$root/DEBIAN/md5sums

# Only the back ends use graphics libraries, so those are merely recommended.
printf 'Source: goldenhour\n\nPackage: goldenhour\nArchitecture: any\n' >debian/control
needs=$(dpkg-shlibdeps -O -dDepends $root/usr/bin/goldenhour $root/usr/lib/*/libgoldenhour.so."$version" \
    -dRecommends $root/usr/bin/*)

cat >$root/DEBIAN/control <<END
Package: goldenhour
Version: $version
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-goldenhour maintainers}${DEBEMAIL:+ <$DEBEMAIL>}
Installed-Size: $(du -sk $root/usr | cut -f 1)
$(echo "$needs" | sed 's/^shlibs:\([A-Za-z]*\)=/\1: /')
Section: graphics
Priority: optional
Description: reference renderer for game sky, night and weather
 It draws the same bits on every machine without a GPU, keeps golden images,
 and judges whether a GPU's picture of a scene is correct. This package has
 the program, the C library with its headers, and the shipped scenes.
END
dpkg-deb --root-owner-group -Zgzip --build $root "$package" >/dev/null
mv -f "$package" ..
echo "$2/$package"
