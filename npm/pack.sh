#!/bin/sh
# pack.sh VERSION BUILD: gathers the npm package in BUILD/package, and packs it beside BUILD.
set -eu
version=$1
build=$2
package=$build/package
rm -rf "$package"
mkdir -p "$package/wasm"

npm/node_modules/.bin/tsc --project npm --outDir "$package/dist"
chmod +x "$package/dist/command.js"
cp "$build"/goldenhour*.js "$build/goldenhour.wasm" "$package/wasm"
echo '{"type": "commonjs"}' >"$package/wasm/package.json"

cp -r LICENSE scenes "$build/libraries/licences" "$package"
rm -r "$package/scenes/generator"
cp npm/README.md "$package"
mkdir "$package/docs"
cp docs/*.md docs/*.json "$package/docs"
# The C library and the runtime that emscripten links in.
for notice in /usr/share/doc/emscripten/copyright "${EMSDK:-}/upstream/emscripten/LICENSE"; do
    [ ! -f "$notice" ] || cp "$notice" "$package/licences/emscripten"
done

cp npm/package.json "$package"
cd "$package"
npm pkg set "version=$version"
npm pkg delete devDependencies
echo "${build%/*}/$(npm pack --silent --pack-destination ../..)"
