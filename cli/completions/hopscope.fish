hopscope --completion fish | source
