#!/usr/bin/env bash
# Imported presets draw what real RetroArch draws, and the comparison notices one that does not.
# shellcheck source=tests/end_to_end/common.bash
source "$(dirname "$0")/common.bash"

exits 0 "$root/scripts/check-imports" vpfx-lint "$root/fixtures/import/libretro"
said $'1 with status 0, the same picture\n'
said "1 with status 0, the same picture with the values that RetroArch 1.14 takes"

cat >forgetful <<'SCRIPT'
#!/bin/sh
if [ "$1" = render ] && [ "$3" = --no-config ]; then exec vpfx-lint "$@" --set REACH=0.0; fi
exec vpfx-lint "$@"
SCRIPT
chmod +x forgetful
exits 1 "$root/scripts/check-imports" ./forgetful "$root/fixtures/import/libretro"
said "2 with status 0, another picture"
