#!/bin/sh
# packages.sh check|install GROUP...
# Finds the Debian packages that the groups need and this machine lacks; then names them, or installs them.
set -eu

mode=$1
shift
missing=

need() {
    package=$1
    shift
    "$@" >/dev/null 2>&1 || missing="$missing $package"
}
program() { need "$1" command -v "$2"; }
library() { need "$1" "${PKG_CONFIG:-pkg-config}" --exists "$2"; }
installed() { dpkg-query -W -f '${Status}' "$1" | grep -q 'ok installed'; }
debian() { for package in "$@"; do need "$package" installed "$package"; done; }
compiles() { echo '#include <stdio.h>' | ${CC:-cc} -E -; }

for group in "$@"; do
    case $group in
    build)
        need "gcc libc6-dev" compiles
        program pkgconf "${PKG_CONFIG:-pkg-config}"
        library libcglm-dev cglm
        library libdeflate-dev libdeflate
        library libjansson-dev jansson
        library libpng-dev libpng
        library libstb-dev stb
        library libutf8proc-dev libutf8proc
        library libxxhash-dev libxxhash
        ;;
    optional)
        library libwebp-dev libwebp
        library libdraco-dev draco
        debian g++ libmeshoptimizer-dev
        ;;
    test)
        library libcmocka-dev cmocka
        [ -n "${MSYSTEM:-}" ] || library libsleef-dev sleef
        ;;
    deb)
        debian dpkg-dev
        ;;
    cross)
        program pkgconf pkg-config
        debian dpkg-dev libcglm-dev libstb-dev libxxhash-dev
        ;;
    windows)
        program gcc-mingw-w64-x86-64-win32 x86_64-w64-mingw32-gcc
        program g++-mingw-w64-x86-64-win32 x86_64-w64-mingw32-g++
        program zip zip
        ;;
    wine)
        debian wine wine64 unzip
        ;;
    npm)
        program emscripten emcc
        program python3 python3
        program npm npm
        ;;
    ci)
        program python3 python3
        program npm npm
        debian clang clang-format clang-tidy libclang-rt-dev shellcheck mypy black python3-jsonschema libsimde-dev \
            gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user imagemagick pngcheck \
            astcenc etc1tool libnvtt-bin draco gltfpack webp \
            chromium cmark-gfm strace locales git g++ groff-base fish zsh cmake
        ;;
    backends)
        library libegl-dev egl
        library libgles-dev glesv2
        library libvulkan-dev vulkan
        program glslang-tools glslangValidator
        debian libgl1-mesa-dri mesa-vulkan-drivers vulkan-validationlayers
        ;;
    bench)
        program python3 python3
        program npm npm
        debian time libegl-dev libgles-dev libgl1-mesa-dri imagemagick
        ;;
    *)
        echo "packages.sh: unknown group $group" >&2
        exit 2
        ;;
    esac
done
[ -n "$missing" ] || exit 0

if ! command -v apt-get >/dev/null; then
    echo "Missing packages. Install your system's equivalents of these Debian ones:$missing" >&2
    exit 1
fi
sudo=
[ "$(id -u)" -eq 0 ] || sudo="sudo "
if [ "$mode" = check ] || { [ -n "$sudo" ] && ! command -v sudo >/dev/null; }; then
    echo "Missing packages:$missing" >&2
    echo "Install them with: ${sudo}apt-get install$missing" >&2
    exit 1
fi

echo "Installing missing packages (INSTALL_DEPS=0 turns this off):"
for command in "apt-get update" "env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends$missing"; do
    echo "+ $sudo$command"
    # shellcheck disable=SC2086 # the words are meant to split
    $sudo$command
done
