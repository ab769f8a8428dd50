#!/usr/bin/env bash
# Sourced by each end-to-end test, whose one argument is the build folder. Leaves it in an empty scratch folder.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=$(cd "$1" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2' ERR
cd "$scratch"

export root PATH=$build:$PATH
export TSAN_OPTIONS=halt_on_error=1 # or a program that is stopped by a signal would hide its races
export GIT_{AUTHOR,COMMITTER}_NAME=test GIT_{AUTHOR,COMMITTER}_EMAIL=test@example.com

# exits STATUS COMMAND...: runs the command, which must end with that status. Its output is left in $output.
exits() {
    local status=0
    output=$("${@:2}" 2>&1) || status=$?
    ((status == $1)) || { echo "expected status $1, got $status from ${*:2}: $output" >&2 && exit 1; }
}

# said TEXT: the last command that `exits` ran printed this.
said() {
    [[ $output == *"$1"* ]] || { echo "expected '$1' in: $output" >&2 && exit 1; }
}
