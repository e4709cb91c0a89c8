# Completes drillbook in bash. Add to ~/.bashrc:  eval "$(drillbook completion bash)"
# The program answers with `paths` or `words`, and then a candidate on each line.
_drillbook() {
  local current=${COMP_WORDS[COMP_CWORD]} before=("${COMP_WORDS[@]:1:COMP_CWORD-1}") answer
  [[ $current == = ]] && current=
  current=${current#[\"\']}
  current=${current//\\/}
  mapfile -t answer < <("${COMP_WORDS[0]/#\~/$HOME}" completion --suggest -- "${before[@]}" "$current" 2>/dev/null)
  COMPREPLY=("${answer[@]:1}")
  if [[ ${answer[0]-} == paths ]]; then
    compopt -o filenames 2>/dev/null
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$current")
  fi
}
complete -F _drillbook drillbook
