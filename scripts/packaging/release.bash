#!/usr/bin/env bash
# What the script that makes a release and the script that takes a program from one agree on. The caller sets $root.

version=$(sed -n 's/^project(vpfx-lint VERSION \([0-9.]*\).*/\1/p' "${root:?}/CMakeLists.txt")
# shellcheck disable=SC2034 # for the caller
linux_archive=vpfx-lint-$version-linux-x64.tar.gz windows_archive=vpfx-lint-$version-windows-x64.zip

# A hash of all that the program is built from. A release has it in SOURCES.txt, and serves any revision with the same.
fingerprint() {
    (cd "$root" && find CMakeLists.txt cli core rules -name vscode -prune -o -type f -print0 | LC_ALL=C sort -z | xargs -0 sha256sum --binary) |
        sha256sum | cut -d ' ' -f 1
}

# seal FOLDER: adds the fingerprint, and then a checksum of each file.
seal() {
    fingerprint >"$1/SOURCES.txt"
    rm -f "$1/SHA256SUMS"
    local sums
    sums=$(cd "$1" && sha256sum -- *)
    echo "$sums" >"$1/SHA256SUMS"
}
