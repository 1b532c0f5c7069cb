# shellcheck shell=bash
# Tab completion for clinic. The words come from the program, so they are never out of date.
_clinic() {
    local program=${COMP_WORDS[0]} word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} candidate
    COMPREPLY=()
    while IFS= read -r candidate; do
        if [[ $candidate == "$word"* ]]; then COMPREPLY+=("$candidate"); fi
    done < <(
        if [[ $word == -* ]]; then
            "$program" "${COMP_WORDS[1]}" --help | grep -oE -- '--[a-z][a-z0-9-]+' | sort -u
        elif ((COMP_CWORD == 1)); then
            "$program" completion --after clinic
        else
            "$program" completion "--after=$previous"
        fi 2>/dev/null
    )
}
complete -o default -F _clinic clinic ./clinic
