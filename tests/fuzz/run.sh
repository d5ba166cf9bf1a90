#!/usr/bin/env bash
# run.sh FOLDER SECONDS PARSER...: runs FOLDER/fuzzer on each parser, starting from our own inputs.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
folder=$(cd "$1" && pwd)
seconds=$2
shift 2

# An allocation that is too large fails, as it would on a small machine, and must be reported.
export ASAN_OPTIONS=allocator_may_return_null=1:max_allocation_size_mb=32 UBSAN_OPTIONS=print_stacktrace=1
# Old runtimes cannot cope with as much address randomisation as new kernels use.
launcher=(setarch -R)
"${launcher[@]}" true 2>/dev/null || launcher=(env)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for parser in "$@"; do
    work=$folder/$parser
    mkdir -p "$work/corpus"
    [ "$parser" != scene ] || cp "$root"/tests/scenes/*.json "$work/corpus"
    # Jansson looks keys up by their hashes, which the fuzzer cannot see through.
    case $parser in
    scene) sources=("$root"/ref/{scene,world}/*.c) ;;
    gltf) sources=("$root"/ref/import/model/gltf*.c "$root/ref/scene/roles.c") ;;
    obj) sources=("$root"/ref/import/model/{obj,mtl}.c "$root/ref/scene/roles.c") ;;
    *) sources=("$root/golden/set/manifest.c") ;;
    esac
    grep -ohE '"[A-Za-z_0-9-]{2,40}"' "${sources[@]}" | sort -u >"$work/words"
    if ! (cd "$scratch" && PARSER=$parser "${launcher[@]}" "$folder/fuzzer" -max_total_time="$seconds" -timeout=120 \
        -max_len=16384 -malloc_limit_mb=1000000 -dict="$work/words" -artifact_prefix="$work/" \
        "$work/corpus" "$root/tests/fuzz/inputs/$parser" >"$work/log" 2>&1); then
        tail -n 60 "$work/log"
        exit 1
    fi
    echo "$parser: $(grep -E '^#[0-9]+\s+DONE' "$work/log")"
done
