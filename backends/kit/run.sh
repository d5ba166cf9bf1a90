#!/bin/sh
# Draws the shots of sets.txt on this machine's GPU, through OpenGL ES and Vulkan, and judges them.
#
#     ./run.sh RESULTS [OPTION...]      the options are those of "goldenhour check", such as --gpu-class mobile
#
# RESULTS is a new folder for the pictures, the reports and each device's limits.
# It exits with 0 if all pass, with 1 if any fails, and with 2 if there is no device or something could not be drawn.
set -u
case ${1:--} in -*)
    sed -n '2,7s/^# \{0,1\}//p' "$0" >&2
    exit 2
    ;;
esac
mkdir -- "$1" || exit 2
results=$(CDPATH='' cd -- "$1" && pwd)
shift
cd "$(dirname "$0")" || exit 2
PATH=$PWD/bin:$PATH
libraries=$PWD/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
worst=0
judged=0

say() {
    printf '%s\n' "$1" | tee -a "$results/summary.txt"
}

# The system's own loaders know its drivers best, so ours serve only where it has none.
open_device() {
    export LD_LIBRARY_PATH="$libraries"
    if ldd "bin/goldenhour-$api" 2>&1 | grep -q 'not found'; then
        LD_LIBRARY_PATH=$libraries:$PWD/lib/loaders
    fi
    mkdir "$results/$api"
    "goldenhour-$api" --limits >"$results/$api/limits.txt" 2>&1
}

check_set() {
    draw=goldenhour-$api
    if [ "$anisotropy" -gt 1 ]; then
        draw="$draw-faults --anisotropy $anisotropy"
        set -- "$@" --profile anisotropic.json
    fi
    for scene in $(for shot in $shots; do dirname "$shot"; done | sort -u); do
        set -- "$@" "scenes/$scene.json"
    done
    for shot in $shots; do
        set -- "$@" --shot "$(basename "$(dirname "$shot")")/$(basename "$shot")"
    done
    out=$results/$api/$name
    goldenhour check "$@" --samples "$samples" --output "$out" --report "$out-report" \
        --run "$draw {scene} --shot {shot} --size {size} --samples {samples} -o {out}" >"$out.txt" 2>&1 </dev/null
    status=$?
    worst=$((status > worst ? status : worst))
    judged=$((judged + 1))
    say "$(sed -n "/^report: /!s|^|  $name: |p" "$out.txt")"
}

for api in gl vk; do
    [ -x "bin/goldenhour-$api" ] || continue
    limits=$results/$api/limits.txt
    if ! open_device; then
        say "$api: skipped: $(cat "$limits")"
        continue
    fi
    say "$api: $(sed -n 's/^device: //p' "$limits")"
    if grep -qiE '^device: .*(llvmpipe|softpipe|swiftshader)' "$limits"; then
        say "  This is a software driver, so it proves nothing about a GPU."
    fi
    while read -r name samples anisotropy shots; do
        case $name in '#'* | '') continue ;; esac
        if grep -qE "^samples:.* $samples( |\$)" "$limits"; then
            check_set "$@"
        else
            say "  $name: skipped: the device cannot draw with $samples samples"
        fi
    done <sets.txt
done

if [ $judged -eq 0 ]; then
    say "Nothing was drawn."
    exit 2
fi
[ $worst -ne 0 ] || say "All passed."
[ $worst -eq 0 ] || say "Not all passed. Each set has a report: $results/*/*-report/index.html"
exit $worst
