# pre-commit never passes deleted files, so both hooks always run and find the packs themselves.
# They name no stage, because pre-commit 3.0 knows only `commit`, and 4 warns about that name.
- id: vpfx-lint
  name: vpfx-lint
  description: Checks VPFX shader packs and resource packs' post effects. Downloads or builds vpfx-lint once, into your cache.
  entry: scripts/pre-commit-hook
  language: script
  pass_filenames: false
  always_run: true
- id: vpfx-lint-system
  name: vpfx-lint
  description: Checks VPFX shader packs and resource packs' post effects with the vpfx-lint that is on PATH.
  entry: vpfx-lint
  language: system
  pass_filenames: false
  always_run: true
