#!/usr/bin/env bash
# The preview's page in Chromium, against the real program.
# shellcheck source=tests/end_to_end/common.bash
source "$(dirname "$0")/common.bash"

cp -r "$root/fixtures/valid/two_pass" pack
cp "$root/fixtures/version_1/cave.png" screenshot.png
PATH=$root/build-tools/node/bin:$PATH node "$root/tests/end_to_end/page.mjs"
