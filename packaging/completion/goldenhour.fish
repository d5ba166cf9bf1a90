# Completion for fish. Commands and options come from the program's own help.
function __goldenhour_offers
    set -l words (commandline -opc)
    if test (count $words) -eq 1
        command $words[1] --help | string replace -rf '^  ([a-z]\S*) +(.*)' '$1\t$2'
    else
        command $words[1] $words[2] --help 2>/dev/null | string replace -rf '^  (?:-o, )?(--\S+).*?  +(.*)' '$1\t$2'
    end
end

complete -c goldenhour -n 'test (count (commandline -opc)) -eq 1' -f -a '(__goldenhour_offers)'
complete -c goldenhour -n 'string match -q -- "-*" (commandline -ct)' -f -a '(__goldenhour_offers)'
