# shellcheck shell=bash
eval "$(hopscope --completion bash)"
