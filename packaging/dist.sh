#!/bin/sh
# dist.sh VERSION DIR: archives the files that Git tracks, as they are now.
set -eu
name=goldenhour-$1
if [ ! -e .git ]; then
    echo "make dist needs a Git checkout" >&2
    exit 2
fi
mkdir -p "$2"
changed=$(git stash create)
git archive --format=tar.gz --prefix="$name/" -o "$2/$name.new" "${changed:-HEAD}"
mv -f "$2/$name.new" "$2/$name.tar.gz"
echo "$2/$name.tar.gz"
