#!/usr/bin/env bash
# Sourced by the scripts that build a program which needs nothing installed. Debian has no static libzip or simdjson, no
# libraries for Windows or WebAssembly, and an old glslang, so all of those are built from its source packages.
#
# The caller sets $root and $work, a folder of its own, and then adds its system's CMake options to the array `common`.

prefix=${work:?}/prefix
common=(-G Ninja -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF -DCMAKE_INSTALL_LIBDIR=lib "-DCMAKE_PREFIX_PATH=$prefix")

# fetch_source RELEASE PACKAGE FOLDER: downloads a source package of that release of Debian. It keeps lists of its own,
# so that the system's are left alone.
fetch_source() {
    local apt=$work/apt-$1 mirror version
    local options=(-qq -o "Dir::Etc::SourceList=$apt/sources.list" -o Dir::Etc::SourceParts=/dev/null -o "Dir::State::Lists=$apt/lists"
        -o "Dir::Cache=$apt" -o APT::Sandbox::User="$(id -un)")
    if [[ ! -f $apt/ready ]]; then
        # shellcheck disable=SC2016 # the format is apt's
        mirror=$(apt-get indextargets --no-release-info --format '$(RELEASE) $(COMPONENT) $(REPO_URI)' | sed -n 's/^bookworm main //p' | sed -n 1p)
        [[ -n $mirror ]] || { echo "This build takes its libraries from Debian's sources. Run it on Debian 12." >&2 && exit 2; }
        mkdir -p "$apt/lists/partial"
        echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $1 main" >"$apt/sources.list"
        apt-get "${options[@]}" update
        touch "$apt/ready"
    fi
    for version in $(apt-cache "${options[@]}" showsrc --only-source "$2" | sed -n 's/^Version: //p' | sort -Vru); do
        (cd "$3" && apt-get "${options[@]}" source --download-only "$2=$version") && return 0
        rm -f "$3"/*.dsc
    done
    echo "The source of $2 could not be fetched. Remove $apt, and try again." >&2
    exit 2
}

# unpack_source RELEASE PACKAGE: into $work/PACKAGE/source.
unpack_source() {
    local folder=$work/$2 options=(--no-check) # apt has checked the files against its signed lists
    echo "Building $2" >&2
    rm -rf "$folder"
    mkdir -p "$folder"
    fetch_source "$1" "$2" "$folder"
    [[ $2 != glslang ]] || options+=(--skip-patches) # Debian's make it need SPIRV-Tools
    dpkg-source -q "${options[@]}" -x "$folder"/*.dsc "$folder/source"
}

# library RELEASE PACKAGE [CMAKE-OPTION...]: builds it into $prefix, once.
library() {
    local folder=$work/$2
    [[ ! -f $folder/installed-$1 ]] || return 0
    unpack_source "$1" "$2"
    quietly "$folder/log" cmake -S "$folder/source" -B "$folder/build" -Wno-dev "${common[@]}" "-DCMAKE_INSTALL_PREFIX=$prefix" "${@:3}"
    quietly "$folder/log" cmake --build "$folder/build" --target install
    touch "$folder/installed-$1"
}

# quietly LOG COMMAND...: shows the command's output only if it fails.
quietly() {
    "${@:2}" >"$1" 2>&1 || { tail -n 40 "$1" >&2 && exit 2; }
}

# Debian 13's glslang 15.1 is the newest whose source can be had.
libraries_for_every_system() {
    library bookworm libzip -DENABLE_{BZIP2,LZMA,ZSTD,GNUTLS,MBEDTLS,OPENSSL,WINDOWS_CRYPTO}=OFF -DBUILD_{TOOLS,REGRESS,EXAMPLES,DOC}=OFF
    library bookworm simdjson -DSIMDJSON_ENABLE_THREADS=OFF
    library trixie fmtlib -DFMT_TEST=OFF -DFMT_DOC=OFF
    # It uses no exceptions, and does not compile with WebAssembly's switched on.
    library trixie glslang -DENABLE_{OPT,HLSL,SPVREMAPPER,GLSLANG_BINARIES}=OFF -DBUILD_EXTERNAL=OFF -DGLSLANG_TESTS=OFF -DCMAKE_CXX_FLAGS=
}

# What a build for Linux takes from Debian's own packages.
libraries_for_other_systems() {
    library bookworm libpng1.6 -DPNG_SHARED=OFF -DPNG_TESTS=OFF -DPNG_EXECUTABLES=OFF
    library bookworm spirv-cross -DSPIRV_CROSS_{CLI,ENABLE_{TESTS,GLSL,HLSL,MSL,CPP,REFLECT,C_API,UTIL}}=OFF
    # These are only headers, and the same for every system.
    cp -rp /usr/include/{vulkan,vk_video,toml++,CLI,nlohmann,stb} "$prefix/include/"
    mkdir -p "$prefix/share/cmake"
    cp -rp /usr/share/cmake/CLI11 "$prefix/share/cmake/"
}

# write_notices FILE [NOTICE...]: the libraries' licences ask that their notices travel with them.
write_notices() {
    local notice owner
    for notice in "${root:?}/LICENSE" "$work"/*/source/debian/copyright /usr/share/doc/{libtomlplusplus-dev,libstb-dev}/copyright "${@:2}"; do
        owner=$(basename "$(dirname "${notice/\/source\/debian/}")")
        [[ $notice != "$root/LICENSE" ]] || owner=vpfx-lint
        printf '==> %s <==\n\n%s\n\n' "$owner" "$(cat "$notice")"
    done >"$1"
}
