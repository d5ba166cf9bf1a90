#!/bin/sh
# debian-source.sh FOLDER PACKAGE: unpacks a Debian source package, with Debian's patches, as FOLDER/PACKAGE.
# It uses the archives that this machine installs from, but needs no deb-src line and changes none of apt's files.
set -eu
package=$2
mkdir -p "$1/.apt"
cd "$1"
[ ! -d "$package" ] || exit 0

# in_suite SUITE ARGUMENT...: apt-get, with the sources of that suite alone.
in_suite() {
    state=$PWD/.apt/$1
    shift
    (cd "$state/work" && apt-get -qq -o "Dir::Etc::SourceList=$state/list" -o Dir::Etc::SourceParts=- \
        -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state" -o "APT::Sandbox::User=$(id -un)" "$@")
}

# Security fixes are tried first. The release itself has every package.
# shellcheck disable=SC2016 # apt expands these
archives=$(apt-get indextargets --no-release-info --format '$(RELEASE) $(REPO_URI)' 'Created-By: Packages' 'Component: main')
release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
for suite in "$release-security" "$release"; do
    archive=$(echo "$archives" | sed -n "s/^$suite //p" | head -1)
    [ -n "$archive" ] || continue
    rm -rf ".apt/$suite/work"
    mkdir -p ".apt/$suite/work" ".apt/$suite/lists/partial"
    echo "deb-src $archive $suite main" >".apt/$suite/list"
    [ -e ".apt/$suite/updated" ] || { in_suite "$suite" update && touch ".apt/$suite/updated"; }
    if in_suite "$suite" source "$package" >".apt/$suite/log" 2>&1; then
        unpacked=$(find ".apt/$suite/work" -mindepth 1 -maxdepth 1 -type d)
        mv "$unpacked" "$package"
        exit 0
    fi
    if grep -q 'Failed to fetch' ".apt/$suite/log"; then
        echo "warning: the source of $package could not be fetched from $suite" >&2
    fi
done
cat .apt/*/log >&2 || true
echo "cannot get the source of $package. Unpack it as $PWD/$package, or remove $PWD/.apt and try again." >&2
exit 1
