#!/usr/bin/env bash
# shellcheck source=tests/end_to_end/common.bash
source "$(dirname "$0")/common.bash"

exits 0 node "$root/tests/end_to_end/extension.mjs"
