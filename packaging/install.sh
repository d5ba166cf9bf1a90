#!/bin/sh
# install.sh install|uninstall: puts in place, or removes, the one list of files. build.mk sets the variables.
set -eu
mode=$1
root=${DESTDIR:-}
umask 022

case $PREFIX in
/*) ;;
*)
    echo "PREFIX is \"$PREFIX\"; expected an absolute path" >&2
    exit 2
    ;;
esac

# place PATH MODE COMMAND...: the command prints the file. A rename leaves a running program or library whole.
place() {
    path=$root$1 permissions=$2
    shift 2
    if [ "$mode" = uninstall ]; then
        rm -f "$path"
        return
    fi
    mkdir -p "${path%/*}"
    "$@" >"$path.new" || {
        rm -f "$path.new"
        exit 1
    }
    chmod "$permissions" "$path.new"
    mv -f "$path.new" "$path"
}

copy() { place "$2/${1##*/}" "${3:-644}" cat "$1"; }

link() {
    rm -f "$root$2"
    [ "$mode" = uninstall ] || ln -s "$1" "$root$2"
}

copy_tree() {
    find "$1" -type f ! -path '*/generator/*' | while IFS= read -r file; do
        place "$2/${file#"$1"/}" 644 cat "$file"
    done
}

escaped() { printf '%s' "$1" | sed 's/[ #"\\]/\\&/g'; }

# Folders under the prefix are given from it, so that the whole tree can be moved.
from_prefix() {
    case $1 in
    "$PREFIX"/*) printf '%s' "\${prefix}$(escaped "${1#"$PREFIX"}")" ;;
    *) escaped "$1" ;;
    esac
}

# Not Requires.private, which would make users of the shared library install those packages' headers.
pkg_config_file() {
    cat <<END
prefix=$(escaped "$PREFIX")
libdir=$(from_prefix "$LIBDIR")
includedir=$(from_prefix "$INCLUDEDIR")
scenesdir=$(from_prefix "$DATADIR/goldenhour/scenes")

Name: goldenhour
Description: A reference renderer for game sky, night and weather, and a golden-image oracle
Version: $VERSION
Cflags: -I\${includedir}
Libs: -L\${libdir} -lgoldenhour$([ -n "$SHARED" ] || echo " $LIBS")
Libs.private: $LIBS
END
}

# Fills in a template's @NAME@s.
cmake_file() {
    LIBS=$(echo "$LIBS" | xargs | tr ' ' ';') awk '{
        for (rest = $0; match(rest, /@[A-Z]+@/); rest = substr(rest, RSTART + RLENGTH))
            printf "%s%s", substr(rest, 1, RSTART - 1), ENVIRON[substr(rest, RSTART + 1, RLENGTH - 2)]
        print rest
    }' "$1"
}

for program in $PROGRAMS; do copy "$BUILD/$program$EXE" "$BINDIR" 755; done
archives=${ARCHIVES-libgoldenhour.a libgoldenhour-world.a}
for archive in $archives; do copy "$BUILD/$archive" "$LIBDIR"; done
case $SHARED in
*.dll)
    copy "$BUILD/$SHARED" "$BINDIR" 755
    copy "$BUILD/libgoldenhour.dll.a" "$LIBDIR"
    ;;
?*)
    copy "$BUILD/$SHARED" "$LIBDIR"
    link "$SHARED" "$LIBDIR/$SONAME"
    link "$SONAME" "$LIBDIR/$(echo "$SONAME" | sed 's/\.[0-9][0-9]*//')"
    ;;
esac
if [ -n "$archives" ]; then
    place "$LIBDIR/pkgconfig/goldenhour.pc" 644 pkg_config_file
else
    LIBS=
fi
for template in packaging/cmake/*.cmake; do
    place "$LIBDIR/cmake/goldenhour/${template##*/}" 644 cmake_file "$template"
done
copy_tree include/goldenhour "$INCLUDEDIR/goldenhour"
copy_tree scenes "$DATADIR/goldenhour/scenes"

# The manual keeps its place in the tree, with all that it links to.
manual=$DATADIR/doc/goldenhour
copy README.md "$manual"
copy LICENSE "$manual"
copy_tree docs "$manual/docs"
copy_tree examples "$manual/examples"
grep -ohE '\]\((\.\./|golden/)[^)#]*' README.md docs/*.md | sed -E 's|^..(\.\./)?||' | sort -u | while read -r linked; do
    place "$manual/$linked" 644 cat "$linked"
done

if [ -z "$EXE" ]; then
    place "$DATADIR/man/man1/goldenhour.1" 644 packaging/man-page.sh "$BUILD/goldenhour" "$DATADIR"
    place "$DATADIR/bash-completion/completions/goldenhour" 644 cat packaging/completion/goldenhour.bash
    copy packaging/completion/goldenhour.fish "$DATADIR/fish/vendor_completions.d"
    copy packaging/completion/_goldenhour "$DATADIR/zsh/site-functions"
fi

if [ "$mode" = uninstall ]; then
    for folder in "$LIBDIR/cmake/goldenhour" "$INCLUDEDIR/goldenhour" "$DATADIR/goldenhour" "$DATADIR/doc/goldenhour"; do
        [ ! -d "$root$folder" ] || find "$root$folder" -type d -empty -delete
    done
fi
if [ -z "$root" ] && [ "$(id -u)" -eq 0 ] && [ "$(uname)" = Linux ] && command -v ldconfig >/dev/null; then
    case $LIBDIR in /usr/*) ldconfig ;; esac
fi
echo "goldenhour $VERSION is ${mode}ed: $root$PREFIX"
