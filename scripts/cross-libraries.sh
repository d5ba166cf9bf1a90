#!/usr/bin/env bash
# cross-libraries.sh SOURCES PREFIX NAME...: builds libraries for another system with $CC and $AR, from Debian's source
# packages, which are kept in SOURCES. Each is installed under PREFIX, with a pkg-config file and its copyright file.
# LIBRARY_OPTIMISATION takes the place of -O2.
#
# To add a library, write a function that is named after its pkg-config file. The lists of files take the place of each
# library's own build system, whose checks take longer than the compiling.
set -euo pipefail
shopt -s extglob
scripts=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1" "$2"/{include,lib/pkgconfig,licences}
sources=$(cd "$1" && pwd)
prefix=$(cd "$2" && pwd)
read -ra compiler <<<"$CC"

lib_zlib() {
    enter zlib
    headers zlib.h zconf.h
    compile adler32.c compress.c crc32.c deflate.c inf{fast,late,trees}.c trees.c zutil.c
}

lib_libpng() {
    enter libpng1.6
    cp scripts/pnglibconf.h.prebuilt "$prefix/include/pnglibconf.h"
    headers png.h pngconf.h
    requires=zlib
    compile png{,error,get,mem,pread,read,rio,rtran,rutil,set,trans,wio,write,wtran,wutil}.c
}

lib_libdeflate() {
    enter libdeflate
    headers libdeflate.h
    compile lib/{adler32,crc32,deflate_*compress,zlib_*compress,utils,x86/cpu_features}.c
}

lib_jansson() {
    enter jansson
    sed 's/@json_inline@/inline/; s/@json_have_[a-z_]*@/1/' src/jansson_config.h.in >"$prefix/include/jansson_config.h"
    headers src/jansson.h
    printf '#define HAVE_%s 1\n' STDINT_H ATOMIC_BUILTINS SYNC_BUILTINS >src/jansson_private_config.h
    options=(-DHAVE_CONFIG_H -Isrc)
    compile src/*.c
}

lib_libutf8proc() {
    enter utf8proc
    headers utf8proc.h
    cflags=-DUTF8PROC_STATIC
    compile utf8proc.c
}

# Its files for other processors would compile to nothing.
lib_libwebp() {
    enter libwebp
    mkdir -p "$prefix/include/webp"
    cp src/webp/{decode,encode,types}.h "$prefix/include/webp"
    options=(-I.)
    compile {src/{dec,enc,dsp,utils},sharpyuv}/!(*_mips*|*_msa|*_neon|*_sse41).c
}

# The decoders alone, which need no C++ library.
lib_meshoptimizer() {
    enter meshoptimizer
    headers src/meshoptimizer.h
    options=(-fno-exceptions -DMESHOPTIMIZER_NO_SIMD)
    compile src/{index,vertex}codec.cpp
}

lib_cmocka() {
    enter cmocka
    headers include/cmocka.h
    options=(-Iinclude -DHAVE_{SIGNAL_H,STRINGS_H,INTTYPES_H,MALLOC_H,SNPRINTF,VSNPRINTF,STRUCT_TIMESPEC})
    compile src/cmocka.c
}

# These are headers alone, and the same for every system.
lib_cglm() { installed libcglm-dev cglm; }
lib_libxxhash() { installed libxxhash-dev xxhash.h; }
lib_stb() { installed libstb-dev stb/stb_{image,image_write,easy_font}.h; }

# enter SOURCE_PACKAGE
enter() {
    "$scripts/debian-source.sh" "$sources" "$1"
    cd "$sources/$1"
    cp debian/copyright "$prefix/licences/$name"
}

# installed PACKAGE HEADER...
installed() {
    cp "/usr/share/doc/$1/copyright" "$prefix/licences/$name"
    cd /usr/include
    headers "${@:2}"
}

headers() { cp -r "$@" "$prefix/include"; }

# compile FILE...: with $options for the library's own files, and $cflags for those that use it too.
compile() {
    local objects=$prefix/objects/$name archive=$prefix/lib/lib${name#lib}.a file
    rm -rf "$objects" "$archive"
    mkdir -p "$objects"
    for file in "$@"; do printf '%s\0' "$file" -o "$objects/${file//\//-}.o"; done |
        xargs -0 -n 3 -P "$(nproc)" "${compiler[@]}" "${LIBRARY_OPTIMISATION:--O2}" -w -ffp-contract=off -fwrapv -D__USE_MINGW_ANSI_STDIO=1 \
            -I"$prefix/include" ${cflags:+"$cflags"} "${options[@]}" -c
    $AR qcs "$archive" "$objects"/*.o
    libs="-L\${prefix}/lib -l${name#lib}"
}

for name in "${@:3}"; do
    description=$prefix/lib/pkgconfig/$name.pc
    [ "$description" -ot "$0" ] || continue
    if ! declare -F "lib_$name" >/dev/null; then
        echo "$0 does not know how to build $name" >&2
        exit 2
    fi
    echo "library $name"
    options=() cflags='' libs='' requires=''
    "lib_$name"
    cat >"$description" <<END
prefix=\${pcfiledir}/../..
Name: $name
Description: built from Debian's source
Version: 0
Requires: $requires
Cflags: -I\${prefix}/include $cflags
Libs: $libs
END
    cd "$scripts/.."
done
