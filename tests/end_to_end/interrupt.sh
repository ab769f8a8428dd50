#!/usr/bin/env bash
# A run that is interrupted or killed while its workers are busy leaves no process and no file.
# shellcheck source=tests/end_to_end/common.bash
source "$(dirname "$0")/common.bash"
set -m # or a background job would ignore Ctrl-C

alive() { [[ -e /proc/$1/stat && $(cut -d' ' -f3 "/proc/$1/stat" 2>/dev/null) == [RSD] ]]; }

for signal in INT TERM KILL; do
    mkdir $signal
    vpfx-lint render "$root/fixtures/invalid/R101/pack" --device lavapipe --timeout 600 --output $signal/out.png &
    parent=$!
    workers=()
    while ((${#workers[@]} < 2)); do # a compiler and a renderer
        sleep 0.2
        alive $parent
        mapfile -t workers < <(grep -ls "^PPid:[[:space:]]*$parent\$" /proc/[0-9]*/status | cut -d/ -f3)
    done
    kill -$signal $parent
    wait $parent && exit 1
    for worker in "${workers[@]}"; do
        for ((tries = 0; tries < 300; ++tries)); do alive "$worker" && sleep 0.1; done
        alive "$worker" && echo "worker $worker outlived $signal" >&2 && exit 1
    done
    rmdir $signal
done
