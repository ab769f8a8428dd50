# pre-commit never passes deleted files, so both hooks always run and find the packs themselves.
- id: vpfx-lint
  name: vpfx-lint
  description: Checks VPFX shader packs. Builds vpfx-lint once, into your cache.
  entry: scripts/pre-commit-hook
  language: script
  pass_filenames: false
  always_run: true
  stages: [commit] # the older name, because pre-commit 3.0 does not know `pre-commit`
- id: vpfx-lint-system
  name: vpfx-lint
  description: Checks VPFX shader packs with the vpfx-lint that is on PATH.
  entry: vpfx-lint
  language: system
  pass_filenames: false
  always_run: true
  stages: [commit] # the older name, because pre-commit 3.0 does not know `pre-commit`
