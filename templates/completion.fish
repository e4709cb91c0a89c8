# Completes drillbook in fish. Add to ~/.config/fish/config.fish:  drillbook completion fish | source
# The program answers with `paths` or `words`, and then a candidate on each line.
function __drillbook
    set -l before (commandline -opc)
    set -l current (commandline -ct)
    set -l answer ($before[1] completion --suggest -- $before[2..] "$current" 2>/dev/null)
    string join \n -- $answer[2..]
    if test "$answer[1]" = paths
        __fish_complete_path "$current"
    end
end
complete -c drillbook -f -a '(__drillbook)'
