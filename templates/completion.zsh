# Completes drillbook in zsh. Add to ~/.zshrc, after compinit:  eval "$(drillbook completion zsh)"
# The program answers with `paths` or `words`, and then a candidate on each line.
_drillbook() {
  local -a before answer
  before=("${(@Q)words[2,CURRENT-1]}")
  if [[ $PREFIX == --*=* ]]; then
    before+=("${PREFIX%%=*}")
    compset -P 1 '*='
  fi
  answer=("${(@f)$(${(Q)words[1]} completion --suggest -- "${before[@]}" "${(Q)PREFIX}" 2>/dev/null)}")
  compadd -- "${(@)answer[2,-1]}"
  [[ $answer[1] == paths ]] && _files
  return 0
}
compdef _drillbook drillbook
