#!/usr/bin/env bash
# With the real pre-commit, both hooks pass a clean commit and refuse a broken one.
# shellcheck source=tests/end_to_end/common.bash
source "$(dirname "$0")/common.bash"
export PRE_COMMIT_HOME=$scratch/pre-commit XDG_CACHE_HOME=$scratch/cache

git init -q hooks
cp -r "$root/.pre-commit-hooks.yaml" "$root/scripts" hooks/
git -C hooks add -A
git -C hooks commit -qm hooks
revision=$(git -C hooks rev-parse HEAD)
# As if the first run had built it. Without the sources here, a second build would fail.
install -D "$build/vpfx-lint" "cache/vpfx-lint/$revision/vpfx-lint"

for hook in vpfx-lint vpfx-lint-system; do
    git init -q "$scratch/$hook"
    cd "$scratch/$hook"
    cp -r "$root/fixtures/valid/two_pass" "my pack"
    echo "repos: [{repo: 'file://$scratch/hooks', rev: '$revision', hooks: [{id: $hook}]}]" >.pre-commit-config.yaml
    pre-commit install >/dev/null
    git add -A
    exits 0 git commit -m clean
    said Passed

    sed -i s/0.9/nope/ "my pack/shaders/tint.fsh"
    exits 1 git commit -am "break a shader"
    said "error[S101]"
    git reset -q --hard

    git rm -q "my pack/textures/grain.png"
    exits 1 git commit -m "delete a texture"
    said "error[F008]"
done
