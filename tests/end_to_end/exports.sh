#!/usr/bin/env bash
# glslc takes what is exported, the pictures agree at the game's own size, and the check notices when they do not.
# shellcheck source=tests/end_to_end/common.bash
source "$(dirname "$0")/common.bash"

exits 0 "$root/scripts/check-exports" vpfx-lint "$root"/fixtures/valid/{two_pass,bloom_chain,depth_atmosphere} "$root"/docs/cookbook/{half_blur,lut}
said "3 with status 0, and the same pictures"
said "2 with status 1"

cat >careless <<'SCRIPT'
#!/bin/sh
vpfx-lint "$@" || exit
[ "$1" != export ] || sed -i "$MISTAKE" "$3"/assets/demo/shaders/finish.fsh
SCRIPT
chmod +x careless
MISTAKE='s/vpfx_InCorner(0.5)/vpfx_AsItIs/' exits 1 "$root/scripts/check-exports" ./careless "$root/fixtures/valid/two_pass"
said "another picture on builtin"
MISTAKE='s/layout(location = 0) in/in/' exits 1 "$root/scripts/check-exports" ./careless "$root/fixtures/valid/two_pass"
said "a shader that glslc refuses"
