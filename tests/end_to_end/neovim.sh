#!/usr/bin/env bash
# Real Neovim, set up with the manual's own lines.
# shellcheck source=tests/end_to_end/common.bash
source "$(dirname "$0")/common.bash"

cp -r "$root/fixtures/valid/two_pass" "my pack"
# shellcheck disable=SC2016 # the backticks are Markdown's
sed -n '/^```lua$/,/^```$/{/```/!p}' "$root/docs/editors.md" >init.lua
HOME=$scratch XDG_STATE_HOME=$scratch PATH=$root/build-tools/neovim/bin:$PATH \
    exits 0 nvim --headless --clean -u init.lua -l "$root/tests/end_to_end/neovim.lua"
exits 0 vpfx-lint "my pack" --fail-on note
grep -q '"sampler_name": "Small"' "my pack/post_effect/main.json"
grep -q 'texture(SmallSampler' "my pack/shaders/finish.fsh"
grep -q '"fragment_shader": "demo:sepia"' "my pack/post_effect/main.json"
grep -q 'const int STEPS = 4;' "my pack/shaders/finish.fsh"
grep -q 'float extra = 0.0;' "my pack/shaders/finish.fsh"
