#!/bin/sh
# man-page.sh PROGRAM DATADIR: prints goldenhour(1), made from the program's own help so that the two cannot differ.
set -eu
program=$1
roff() { sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/'/\\\\(aq/g" -e 's/^\./\\\&./'; }
data=$(printf '%s\n' "$2" | roff)
overview=$("$program" --help)

cat <<END
.TH GOLDENHOUR 1 "" "$("$program" --version)" "User Commands"
.nh
.ad l
.SH NAME
goldenhour \\- draw game skies, nights and weather, and judge a GPU's pictures of them
.SH SYNOPSIS
.B goldenhour
.IR COMMAND " [" ARGUMENT ...]
.br
.B goldenhour
.BR \\-\\-help " | " \\-\\-version
.SH DESCRIPTION
.B goldenhour
is a reference renderer and a golden-image tool. It needs no GPU, and draws the same bits on every machine.
.PP
An option's value follows it or an equals sign. Options cannot be abbreviated. Results go to standard output; errors,
warnings and progress go to standard error.
.SH COMMANDS
END
for command in $(echo "$overview" | awk '/^  [a-z]/ { print $1 }'); do
    echo ".SS $command"
    "$program" "$command" --help | roff | awk '
        /^Usage: / { print ".PP\n.B " substr($0, 8); next }
        /^  \\-/ { sub(/^  /, ""); split_at = index($0, "  "); help = substr($0, split_at); sub(/^ +/, "", help)
                   print ".TP\n.B " substr($0, 1, split_at - 1) "\n\\&" help; next }
        /^Example: / { print ".PP\nExample:\n.B " substr($0, 10); next }
        NF { print }'
done
cat <<END
.SH EXIT STATUS
.TP
.B 0
All is well.
.TP
.B 1
Images or states differ, the oracle fails an image, or a golden is missing.
.TP
.B 2
Bad input or usage. The message gives the file, the place and the cause.
.SH FILES
.TP
.I "$data/goldenhour/scenes"
The shipped scenes, with their sky and art.
.TP
.I "$data/doc/goldenhour"
The manual, and example programs.
END
