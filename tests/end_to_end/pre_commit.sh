#!/usr/bin/env bash
# With the real pre-commit, Debian's and version 4, both hooks pass a clean commit and refuse a broken one.
# shellcheck source=tests/end_to_end/common.bash
source "$(dirname "$0")/common.bash"
# shellcheck source=tests/end_to_end/releases.bash
source "$root/tests/end_to_end/releases.bash"

git -C "$project" init -q
git -C "$project" add -A
git -C "$project" commit -qm release
git -C "$project" tag v1
publish
echo more >"$project/core/source.cpp"
git -C "$project" commit -qam "after the release"
git clone -q --bare "$project" served/someone/vpfx-lint.git
git -C served/someone/vpfx-lint.git update-server-info

# begin PRE-COMMIT HOOK REVISION: a new author's repository, with a first commit.
begin() {
    cd "$(mktemp -d -p "$scratch")"
    export PRE_COMMIT_HOME=$PWD/pre-commit XDG_CACHE_HOME=$PWD/cache
    git init -q author
    cd author
    cp -r "$root/fixtures/valid/two_pass" "my pack"
    echo "repos: [{repo: '$address/someone/vpfx-lint.git', rev: '$3', hooks: [{id: $2}]}]" >.pre-commit-config.yaml
    "$1" install >/dev/null
    git add -A
    exits 0 git commit -m clean
    said Passed
    [[ $output != *WARNING* ]]
}

refuses_faults() {
    sed -i s/0.9/nope/ "my pack/shaders/tint.fsh"
    exits 1 git commit -am "break a shader"
    said "error[S101]"
    git reset -q --hard

    git rm -q "my pack/textures/grain.png"
    exits 1 git commit -m "delete a texture"
    said "error[F008]"
}

released=$(git -C "$project" rev-parse v1)
for program in /usr/bin/pre-commit "$root/build-tools/pre-commit/bin/pre-commit"; do
    [[ -x $program ]] || { echo "Skipped pre-commit 4, which scripts/setup installs only where there is micromamba." && continue; }
    begin "$program" vpfx-lint "$released"
    refuses_faults
    came released
    begin "$program" vpfx-lint-system "$released"
    refuses_faults
    came ""
done

begin /usr/bin/pre-commit vpfx-lint "$(git -C "$project" rev-parse HEAD)"
came built
refuses_faults
came ""
