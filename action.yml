name: vpfx-lint
description: Checks VPFX shader packs and resource packs' post effects, and annotates the lines that would fail in the game.
inputs:
  path:
    description: A zip, a pack's folder, or a folder to search. One on each line for several.
    default: .
  fail-on:
    description: The least severity that fails the job (error, warning or note). Empty leaves it to vpfx-lint.toml.
    default: ""
  deep:
    description: Set to false to judge the text alone. Empty runs every pass in every scene, unless vpfx-lint.toml says not to.
    default: ""
  game:
    description: The one version of Minecraft to judge resource packs for, such as "26.3". Empty takes each that a pack claims.
    default: ""
  smoke:
    description: Set to true to also render one frame of each pack, on lavapipe.
    default: "false"
  sarif:
    description: Also write a SARIF report to this file.
    default: ""
runs:
  using: composite
  steps:
    - name: Take the program from its release
      id: release
      shell: bash
      env:
        SMOKE: ${{ inputs.smoke }}
        REPOSITORY: ${{ github.action_repository || github.repository }}
      run: |
        cd "$GITHUB_ACTION_PATH"
        if [[ $SMOKE == true ]]; then scripts/setup render; fi
        program=$(scripts/find-program --only-released "$RUNNER_TEMP/vpfx-lint-released" "$GITHUB_SERVER_URL/$REPOSITORY")
        echo "program=$program" >>"$GITHUB_OUTPUT"
    # The next four steps are for a revision that has no release.
    - name: Install the libraries
      id: setup
      if: steps.release.outputs.program == ''
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        scripts/setup build
        root=$PWD && source scripts/packaging/release.bash
        key=$(fingerprint | cat - /etc/os-release | sha256sum)
        echo "key=${key%% *}" >>"$GITHUB_OUTPUT"
    - uses: actions/cache/restore@v5
      id: cache
      if: steps.release.outputs.program == ''
      with:
        path: ${{ runner.temp }}/vpfx-lint/vpfx-lint
        key: vpfx-lint-${{ runner.arch }}-${{ steps.setup.outputs.key }}
    - name: Build vpfx-lint
      if: steps.release.outputs.program == ''
      shell: bash
      run: |
        if [[ ! -x $RUNNER_TEMP/vpfx-lint/vpfx-lint ]]; then "$GITHUB_ACTION_PATH/scripts/build" "$RUNNER_TEMP/vpfx-lint"; fi
    # Saved here, because a cache step that saves at the end does not do so when the lint fails.
    - uses: actions/cache/save@v5
      if: steps.release.outputs.program == '' && steps.cache.outputs.cache-hit != 'true'
      with:
        path: ${{ runner.temp }}/vpfx-lint/vpfx-lint
        key: ${{ steps.cache.outputs.cache-primary-key }}
    - name: Lint
      shell: bash
      env:
        RELEASED: ${{ steps.release.outputs.program }}
        PACKS: ${{ inputs.path }}
        FAIL_ON: ${{ inputs.fail-on }}
        SMOKE: ${{ inputs.smoke }}
        DEEP: ${{ inputs.deep }}
        GAME: ${{ inputs.game }}
        SARIF: ${{ inputs.sarif }}
      run: |
        mapfile -t packs < <(grep . <<<"$PACKS")
        lint=("${RELEASED:-$RUNNER_TEMP/vpfx-lint/vpfx-lint}")
        if [[ -n $FAIL_ON ]]; then lint+=(--fail-on "$FAIL_ON"); fi
        if [[ ${DEEP:-} == true ]]; then lint+=(--deep); elif [[ ${DEEP:-} == false ]]; then lint+=(--no-deep); fi
        if [[ -n ${GAME:-} ]]; then lint+=(--game "$GAME"); fi
        if [[ $SMOKE == true ]]; then lint+=(--smoke); fi
        if [[ -n $SARIF ]]; then "${lint[@]}" --format sarif --output "$SARIF" -- "${packs[@]}" || (($? == 1)); fi
        "${lint[@]}" --format github -- "${packs[@]}"
