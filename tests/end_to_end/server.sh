#!/usr/bin/env bash
# shellcheck source=tests/end_to_end/common.bash
source "$(dirname "$0")/common.bash"

PYTHONPATH=$root/scripts python3 -B "$root/tests/end_to_end/server_test.py"
