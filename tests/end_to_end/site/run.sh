#!/usr/bin/env bash
# dist/web in Chromium, beside the native program. Further arguments go to node, such as --test-name-pattern.
# shellcheck source=tests/end_to_end/common.bash
source "$(dirname "$0")/../common.bash"

PATH=$root/build-tools/node/bin:$PATH node --test-reporter=spec "${@:2}" "$root/tests/end_to_end/site/all.mjs"
