#!/usr/bin/env bash
# Sourced after common.bash: a copy of the project whose build only says that it was asked for, and a local server with
# its repository and its releases.

project=${scratch:?}/project
mkdir -p "$project"/{cli,core,rules} "$scratch/served/someone"
tar -C "${root:?}" --exclude node_modules -c .pre-commit-hooks.yaml action.yml CMakeLists.txt scripts | tar -C "$project" -x
touch "$project"/{cli,core,rules}/source.cpp
echo '#!/bin/sh' >"$project/scripts/setup"
cat >"$project/scripts/build" <<END
#!/bin/sh
echo built >>"$scratch/ways"
install -D "${build:?}/vpfx-lint" "\$1/vpfx-lint"
END

python3 -u -m http.server 0 --bind 127.0.0.1 --directory "$scratch/served" >"$scratch/server.log" 2>&1 &
server=$!
trap 'kill $server 2>/dev/null || true; rm -rf "$scratch"' EXIT
until grep -q 'port [0-9]* ' "$scratch/server.log"; do sleep 0.1; done
# shellcheck disable=SC2034 # for the test
address=http://127.0.0.1:$(sed -n 's/.*port \([0-9]*\) .*/\1/p' "$scratch/server.log")
export no_proxy=127.0.0.1

# Publishes the project as it is now, and leaves the release's folder in $release.
publish() {
    local root=$project
    # shellcheck source=scripts/packaging/release.bash
    source "$project/scripts/packaging/release.bash"
    release=$scratch/served/someone/vpfx-lint/releases/download/v$version
    mkdir -p "$release" "$scratch/archive/top/bin"
    printf '#!/bin/sh\necho released >>%q\nexec %q "$@"\n' "$scratch/ways" "$build/vpfx-lint" >"$scratch/archive/top/bin/vpfx-lint"
    chmod +x "$scratch/archive/top/bin/vpfx-lint"
    tar -czf "$release/$linux_archive" -C "$scratch/archive" top
    seal "$release"
}

# came WAY: since the last call, the program was only "released", only "built", or with "", neither.
came() {
    touch "$scratch/ways"
    [[ $(sort -u "$scratch/ways") == "$1" ]] || { echo "expected the program to be '$1', but: $(cat "$scratch/ways")" >&2 && exit 1; }
    rm "$scratch/ways"
}
