#!/bin/sh
# pack.sh BUILD API...: makes BUILD/hardware-kit, which needs neither the checkout nor its libraries.
set -eu
build=$1
shift
if [ $# -eq 0 ]; then
    echo "the kit needs a GPU back end: run scripts/packages.sh install backends" >&2
    exit 2
fi
kit=$build/hardware-kit
# Any results that are in the folder stay.
rm -rf "${kit:?}/bin" "${kit:?}/lib" "$kit/scenes" "$kit/licences"
mkdir -p "$kit/bin" "$kit/lib/loaders" "$kit/licences"
cp "$build/goldenhour" "$kit/bin"
for api; do
    cp "$build/goldenhour-$api" "$build/goldenhour-$api-faults" "$kit/bin"
done

ldd "$kit"/bin/* | sed -n 's/.* => \(\/.*\) (0x.*/\1/p' | sort -u | while read -r library; do
    name=$(basename "$library")
    case $name in
    # A driver loads these too, and may need newer ones than ours.
    libc.* | libm.* | libpthread.* | libdl.* | librt.* | libstdc++.* | libgcc_s.* | libz.*) continue ;;
    libEGL.* | libGL* | libvulkan.*) cp -L "$library" "$kit/lib/loaders" ;;
    *) cp -L "$library" "$kit/lib" ;;
    esac
    notice=/usr/share/doc/$(dpkg -S "*/$name" 2>/dev/null | sed 's/:.*//;q')/copyright
    [ ! -e "$notice" ] || cp "$notice" "$kit/licences/$name.txt"
done

cp LICENSE "$kit/licences/goldenhour.txt"
cp -R scenes "$kit/scenes"
rm -rf "$kit/scenes/generator"
python3 -B backends/mutate/courtyard.py "$kit/scenes"
cp backends/kit/run.sh backends/kit/sets.txt "$kit"
echo '{"format": 2, "anisotropy": "on"}' >"$kit/anisotropic.json"
echo "Copy $kit to the machine with the GPU, and there run: hardware-kit/run.sh results"
