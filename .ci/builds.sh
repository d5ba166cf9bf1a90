# What the steps that build the program in other ways share. Source it at the top of the checkout, after "make test".
# shellcheck shell=bash disable=SC2034,SC2016 # the variables are for those steps, and one for make to expand
jobs=$(getconf _NPROCESSORS_ONLN)
samples=$PWD/build/samples/${0##*/}

native=
for width in $(make -s print-SIMDS); do
    if build/goldenhour bench tests/scenes/every-kernel.json --frames 1 --simd "$width" >/dev/null 2>&1; then native+=" $width"; fi
done

# A pattern for the objects that this processor cannot run.
unrunnable=$(for width in $(make -s print-SIMDS); do [[ $native == *$width* ]] || printf '\\.%s\\.o$|' "$width"; done)'^$'

# unoptimised PATTERN...: for CFLAGS. These sources then compile three times as fast.
unoptimised() { printf '$(if $(filter %s,$<),-O0)' "$*"; }

# These only move text and files about. No pixel and no verdict comes from their arithmetic.
clerical=(cli/% examples/% tests/% golden/gallery/% golden/report/% golden/run/% golden/set/% golden/state/% ref/import/export/% ref/import/dat/%)

# These only put a name to a failure.
naming=(golden/diagnose/%)

# borrow NAME PATTERN VARIABLE=VALUE...: a build that would learn nothing from compiling some objects takes the usual ones.
borrow() {
    local to=build/$1
    make -s BUILD="$to" "${@:3}" "$to/flags"
    mkdir -p "$to/obj"
    (cd build/obj && find . -name '*.o' | grep -E "$2" | xargs -r cp --parents -t "../../$to/obj")
}

# draw_reference: the usual build's pictures, at its widest. Each step has its own, since they run side by side.
draw_reference() {
    rm -rf "$samples"
    build/draw-samples "$samples/reference" "${native##* }"
}

# compare NAME "WIDTH..." DRAW_SAMPLES...: holds a build's pixels against those.
compare() {
    local name=$1 widths
    read -ra widths <<<"$2"
    "${@:3}" "$samples/$name" "${widths[@]}"
    for width in "${widths[@]}"; do
        printf '%s, %s: ' "$name" "$width"
        build/goldenhour diff "$samples"/reference/* "$samples/$name/$width" | tail -1
    done
}

# unfused OBJDUMP LIBRARY
unfused() {
    local found
    found=$("$1" -d --no-show-raw-insn "$2" |
        { grep -E '\s(v?fn?m(add|sub)|fml[as]\s|v?r(cp|sqrt)(14)?[ps]s|fr(ecp|sqrt)e\s)' || true; })
    if [ -n "$found" ]; then
        printf '%s\n%s has fused or approximate instructions, whose results differ between processors\n' "$found" "$2" >&2
        exit 1
    fi
}
