#compdef hopscope
eval "$(hopscope --completion zsh)"
_hopscope "$@"
