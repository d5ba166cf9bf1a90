# Completion for bash. Commands, options and their choices come from the program's own help.
# shellcheck shell=bash
_goldenhour() {
    local program=${1/#\~/$HOME} word=$2 previous=$3 command=${COMP_WORDS[1]} offers offer
    [[ $word != = ]] || word=
    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
    if ((COMP_CWORD == 1)) || [[ $command == help ]]; then
        offers="$("$program" --help | awk '/^  [a-z]/ { print $1 }') --help --version"
    elif [[ $word == -* ]]; then
        offers="$("$program" "$command" --help 2>/dev/null | sed -n 's/^  \(-o, \)\{0,1\}\(--[a-z-]*\).*/\2/p') --help"
    else
        offers=$("$program" "$command" --help 2>/dev/null |
            awk -v option="$previous" '$1 == option && $2 ~ /^[a-z0-9]+(\|[a-z0-9]+)+$/ { gsub(/\|/, " ", $2); print $2 }')
    fi
    COMPREPLY=()
    while IFS= read -r offer; do COMPREPLY+=("$offer"); done < <(compgen -W "$offers" -- "$word")
}
complete -o default -F _goldenhour goldenhour
