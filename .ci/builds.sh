# What the steps that build the program in other ways share. Source it at the top of the checkout, after "make".
# shellcheck shell=bash disable=SC2034,SC2016 # the variables are for those steps, and one for make to expand
jobs=$(getconf _NPROCESSORS_ONLN)
samples=$PWD/build/same-bits

native=
for width in $(make -s print-SIMDS); do
    if build/goldenhour bench tests/scenes/every-kernel.json --frames 1 --simd "$width" >/dev/null 2>&1; then native+=" $width"; fi
done

# A pattern for the objects that this processor cannot run.
unrunnable=$(for width in $(make -s print-SIMDS); do [[ $native == *$width* ]] || printf '\\.%s\\.o$|' "$width"; done)'^$'

# For CFLAGS. Tests spend no time in these folders, which compile three times as fast without optimisation.
cold_code_unoptimised='$(if $(filter tests/% cli/% examples/% backends/% ref/export/% ref/world/% ref/scene/read_% '
cold_code_unoptimised+='golden/gallery/% golden/report/% golden/run/% golden/set/% golden/state/%,$<),-O0)'

# borrow NAME PATTERN VARIABLE=VALUE...: a build that would learn nothing from compiling some objects takes the usual ones.
borrow() {
    local to=build/$1
    make -s BUILD="$to" "${@:3}" "$to/flags"
    mkdir -p "$to/obj"
    (cd build/obj && find . -name '*.o' | grep -E "$2" | xargs -r cp --parents -t "../../$to/obj")
}

# Small, for the slow builds; and at 16 bits, which show what 8 would round away.
draw_samples() {
    local to=$1
    shift
    rm -rf "$to"
    "$@" scenes/avenue.json --shot lightning -o "$to/lightning.png" --size 161x90 --depth 16
    "$@" scenes/avenue.json --shot gloaming -o "$to/gloaming.png" --size 161x90 --samples 1 --depth 16
    "$@" scenes/highlands.json --shot mist -o "$to/mist.png" --size 161x90 --depth 16
    "$@" tests/scenes/every-*.json -o "$to" --depth 16
}

# compare NAME "WIDTH..." PROGRAM...: holds a build's pixels against the usual build's.
compare() {
    local name=$1 widths=$2 threads=1
    shift 2
    draw_samples "$samples/$name" build/goldenhour render >/dev/null
    for width in $widths; do
        draw_samples "$samples/$name-$width" "$@" render --simd "$width" --threads $threads >/dev/null
        printf '%s, %s, %d threads: ' "$name" "$width" $threads
        build/goldenhour diff "$samples/$name" "$samples/$name-$width" | tail -1
        threads=$((threads + 2))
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
