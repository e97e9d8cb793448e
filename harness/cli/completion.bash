# shellcheck shell=bash
# Bash completion for crosswire. Commands and options come from its --help, and targets and suites
# from the files installed beside it.

_crosswire_bundled() {
    local data file
    data=$(dirname "$(realpath "$(command -v "$1")")")/../share/crosswire
    if [[ $2 == targets ]]; then
        for file in "$data"/targets/arch/*.ini; do basename "$file" .ini; done
        echo all
    else
        for file in "$data"/vectors/*/crosswire.yaml; do basename "$(dirname "$file")"; done
    fi
}

_crosswire() {
    local program=$1 word=$2 previous=$3 before="" choices=""

    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
    if ((COMP_CWORD == 1)); then
        choices=$("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
    elif [[ $previous == -t || $previous == --target ]]; then
        [[ $word == *,* ]] && before=${word%,*},
        choices=$(_crosswire_bundled "$program" targets)
    elif [[ $previous == -s || $previous == --suite ]]; then
        choices=$(_crosswire_bundled "$program" suites)
    elif [[ $previous == --format ]]; then
        choices=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null |
            sed -n 's/,//g; s/ or / /; s/^ *--format.* Print //p')
    elif [[ $word == -* ]]; then
        choices=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null |
            sed -n 's/^  \(-., \)\{0,1\}\(--[a-z0-9-]*\).*/\2/p')
    fi
    mapfile -t COMPREPLY < <(compgen -P "$before" -W "$choices" -- "${word#"$before"}")
}

complete -o default -F _crosswire crosswire
